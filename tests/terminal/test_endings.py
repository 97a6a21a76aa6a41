"""Every way in which a screen can end."""

import signal
import subprocess
import sys

import pytest

from screens.cli import main
from tests.terminal.emulator import LUNGE, environment
from tests.terminal.fights import A_HIT, QUESTION

BROKEN_LUNGE = """
import sys
from screens.cli import main
from screens.fight.screen import FightScreen

def follow(self):
    if self.panes.zoomed:
        raise ZeroDivisionError("planted")

FightScreen.follow = follow
sys.exit(main())
"""


@pytest.mark.parametrize("key", [b"\x03", b"\x11"], ids=["ctrl+c", "ctrl+q"])
def test_a_control_key_quits_even_from_the_command_line(play, key):
    window = play()
    window.press(":", "Type a command")
    window.send(key)
    assert window.status() == 0
    assert window.is_restored()


def test_sigterm_hands_the_terminal_back(play):
    window = play()
    assert not window.is_restored()
    window.process.terminate()
    assert window.status() == 128 + signal.SIGTERM
    assert window.is_restored()


def test_hanging_up_ends_it_even_if_the_login_ignored_sighup(play):
    window = play(program=["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *LUNGE])
    window.hang_up()
    assert window.status() == -signal.SIGHUP


def test_a_crash_is_one_line_and_a_report(play, home):
    window = play(program=[sys.executable, "-c", BROKEN_LUNGE])
    window.send("z")
    assert window.status() == 1
    assert window.is_restored()
    [report] = (home.data / "reports").iterdir()
    assert "ZeroDivisionError: planted" in report.read_text()
    [line] = window.received.rpartition(b"\x1b[?1049l")[2].decode().splitlines()
    assert line.endswith(f"every step taken was saved. Details: {report}")
    assert b"Traceback" not in window.received


def test_killed_during_a_question_it_reopens_on_that_question(play, duel):
    window = play()
    window.press("a\r", QUESTION)
    window.process.kill()
    assert window.status() == -signal.SIGKILL

    window = play()
    window.wait_for(QUESTION)
    window.press(A_HIT, "Ada hits Guard")
    assert duel.get("Guard.wounds") > 0


def without_a_terminal(*words):
    return subprocess.run(
        [*LUNGE, *words],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=environment(),
    )


def test_with_no_terminal_the_demo_is_played_as_text(home):
    done = without_a_terminal("demo", "janus", "--seed", "1")
    assert (done.returncode, done.stderr) == (0, "")
    assert " hits " in done.stdout
    assert "\x1b" not in done.stdout
    assert not home.data.exists()


@pytest.mark.parametrize("words", [[], ["play", "Duel"], ["replay", "Duel"], ["watch", "feed"]])
def test_with_no_terminal_the_screens_point_to_run(duel, capsys, words):
    assert main(words) == 1
    assert capsys.readouterr().err.endswith("lunge run\n")


def test_a_dumb_terminal_counts_as_none(terminal):
    window = terminal([*LUNGE, "play", "Duel"], TERM="dumb")
    assert window.status() == 1
    assert "lunge run" in window.text
