"""Long work shows its progress, and Esc, Ctrl+C and SIGTERM stop it with nothing half done."""

import signal
import subprocess
import sys

import pytest

from tests.terminal.emulator import PATIENCE_SECONDS, environment
from tracker.store.files.read_write import locked
from tracker.store.roster.roster import Roster

SLOW_LUNGE = """
import os, signal, sys, time
from pkgutil import resolve_name
from screens.cli import main

owner, name, gate = resolve_name({owner!r}), {name!r}, {gate!r}
function = getattr(owner, name)

def slow(*arguments, **options):
    result = function(*arguments, **options)
    open(gate + ".reached", "w").close()
    while not os.path.exists(gate):
        time.sleep(0.01)
    return result

setattr(owner, name, slow)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(main())
"""
# The step is in the history by then, but not in the file.
A_STEP = "tracker.engine.history.steps:History.commit"
A_SAVE = "tracker.store.files.tinydb_storage:AtomicStorage.write_with"
A_FRAME = "screens.fight.screen:FightScreen.paint"
ESC, CTRL_C = "\x1b", "\x03"


class Gate:
    """Work that lasts until the test lets it end, however quick the machine."""

    def __init__(self, path):
        self.path = path

    def after(self, function):
        """A Lunge in which this function does not return until the gate is opened."""
        owner, _, name = function.rpartition(".")
        return [
            sys.executable,
            "-c",
            SLOW_LUNGE.format(owner=owner, name=name, gate=str(self.path)),
        ]

    def open(self):
        self.path.touch()

    def is_reached(self):
        return self.path.with_suffix(".reached").exists()


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path / "gate")


def notes(gm):
    gm.table.follow()
    steps = gm.table.encounter.history.back_from(gm.table.encounter.history.place.head)
    return [step.command for _, step in steps if step.command.startswith("note")][::-1]


def leftovers(home):
    return [path for path in home.data.rglob("*") if "tmp" in path.name or "reports" in path.name]


def test_esc_takes_the_step_back_with_the_keys_typed_ahead_of_it(play, gate, duel, home):
    window = play(program=gate.after(A_STEP))
    before = duel.table.file.path.read_bytes()
    window.press(":note one\r:note ahead\r", "Running note…")
    window.wait_for("esc stops")
    window.press(ESC, "Stopped. Nothing was changed")
    window.wait_until(lambda: "Running" not in window.text, "the progress to go")
    assert duel.table.file.path.read_bytes() == before

    gate.open()
    window.press("\x15note two\r", "? help")
    assert notes(duel) == ["note two"]
    assert not leftovers(home)


def test_keys_typed_ahead_wait_for_the_work_in_order(play, gate, duel):
    window = play(program=gate.after(A_STEP))
    window.press(f":note one\r:{ESC}[27u:note two\r", "Running note…")
    window.send(":note three\r:end\r")
    gate.open()
    window.wait_until(lambda: len(notes(duel)) == 3, "three notes")
    assert notes(duel) == ["note one", "note two", "note three"]
    window.wait_until(lambda: "Running" not in window.text, "the progress to go")


@pytest.mark.parametrize(("way", "status"), [("ctrl+c", 0), ("sigterm", 143)])
def test_ending_the_app_stops_the_work_first(play, gate, duel, way, status):
    window = play(program=gate.after(A_STEP))
    window.press(":note one\r", "Running note…")
    window.send("\r\r")
    if way == "ctrl+c":
        window.send(CTRL_C)
    else:
        window.process.terminate()
    assert window.status() == status
    assert window.is_restored()
    assert notes(duel) == []


def test_a_save_is_finished_whatever_is_pressed(play, gate, duel):
    window = play(program=gate.after(A_SAVE))
    window.press(":note one\r", "Running note…")
    assert "esc stops" not in window.text
    window.press(ESC, "… 1 s")
    gate.open()
    window.wait_for("too late to stop")
    window.send(":note two\r")
    window.wait_until(lambda: notes(duel) == ["note one", "note two"], "both notes")
    assert "Another window" not in window.text


def test_the_wait_for_another_window_can_be_stopped(play, duel):
    window = play()
    with locked(duel.table.file.path):
        window.press(":note one\r", "waiting for another window")
        window.press(ESC, "Stopped. Nothing was changed")
    window.press("\r", "? help")
    assert notes(duel) == ["note one"]


def test_the_first_frame_can_be_stopped_and_drawn_again(terminal, gate, duel):
    window = terminal([*gate.after(A_FRAME), "play", "Duel"])
    window.wait_for("Drawing the screen…")
    window.press(ESC, "Stopped drawing")
    gate.open()
    window.press(ESC, "Guard")


@pytest.mark.parametrize("function", [A_FRAME, "screens.fight.screen:FightScreen.__init__"])
def test_sigterm_is_heard_before_the_first_frame(terminal, gate, duel, function):
    window = terminal([*gate.after(function), "play", "Duel"])
    window.wait_for("esc stops")
    window.process.terminate()
    assert window.status() == 143
    assert window.is_restored()


def test_a_report_and_an_export_say_how_far_they_are(play, gate, tmp_path):
    window = play(program=gate.after("tracker.analysis.recording:LineOfPlay.entries"))
    window.press("E", "Working out the report… step 1 of")
    window.press(ESC, "Stopped")
    window.press(f"O22\x15{tmp_path}/fight.md\r", "Exporting… step 1 of")
    window.press(ESC, "Stopped")
    assert not list(tmp_path.glob("*fight.md*"))


def test_a_simulation_on_one_core_does_not_hold_up_the_exit(play, gate):
    window = play(program=gate.after("tracker.analysis.playout:Autopilot.play"))
    window.press("S", "fights")
    # Four fights are a single batch, which is work for a single core.
    window.press(f"{ESC}[27un\x154\r", "4 fights")
    window.send(CTRL_C)
    assert window.status() == 0


def test_a_call_shows_progress_on_a_terminal_and_clears_it(terminal, gate, duel, tmp_path):
    program = gate.after("tracker.analysis.recording:LineOfPlay.entries")
    window = terminal([*program, "export", "Duel", "-o", tmp_path / "fight.md"])
    window.wait_for("Exporting… step 1 of")
    window.send(CTRL_C)
    assert window.status() == 130
    assert window.text.strip() == ""
    assert not list(tmp_path.glob("*fight.md*"))


@pytest.fixture
def call():
    """Starts a program on pipes."""
    started = []

    def start(*words):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen(words, env=environment(), encoding="utf-8", **pipes))
        return started[-1]

    yield start
    for each in started:
        with each:
            each.kill()


def stopped(process, number, gate=None):
    """What it printed, having ended quietly on this signal."""
    while gate and not gate.is_reached():
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.02)
    process.send_signal(number)
    assert process.wait(PATIENCE_SECONDS) == 128 + number
    assert process.stderr.read() == ""
    return process.stdout.read()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_script_stops_with_its_finished_lines_saved(call, gate, duel, number):
    program = gate.after("tracker.engine.commands.autopilot.require_someone")
    process = call(*program, "run", "--encounter", "Duel")
    print("note one\nauto\nnote two", file=process.stdin, flush=True)
    assert stopped(process, number, gate).count("\n") == 1
    assert notes(duel) == ["note one"]
    assert duel.table.fight.active.name == "Ada"


def test_a_script_that_waits_for_its_next_line_stops(call, gate, duel):
    process = call(*gate.after(A_STEP), "run", "--encounter", "Duel")
    print("get step", file=process.stdin, flush=True)
    assert process.stdout.readline()
    assert stopped(process, signal.SIGTERM) == ""


def test_a_stopped_import_adds_nobody(call, gate, home, tmp_path):
    (tmp_path / "party.csv").write_text("name\nAda\nBran\n")
    program = gate.after("tracker.store.importing.checker:Checker.take")
    process = call(*program, "import", tmp_path / "party.csv", "--system", "janus")
    assert stopped(process, signal.SIGTERM, gate) == ""
    assert Roster(home).own(None, "") == []


def test_a_stopped_simulation_gives_the_fights_that_it_finished(call, gate, duel):
    program = gate.after("tracker.analysis.playout:Autopilot.play")
    process = call(*program, "simulate", "Duel", "--cores", "1", "--seed", "1")
    assert stopped(process, signal.SIGTERM, gate) == "0 fights, seed 1\n"
