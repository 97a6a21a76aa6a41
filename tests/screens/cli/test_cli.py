"""The calls that need no screen."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

from screens.cli import main

SCRIPT = 'system janus\n# the party\nadd "Zoë Ash" player=on\n\nget combatants\n'
LUNGE = [sys.executable, "-c", "import sys, screens.cli; sys.exit(screens.cli.main())"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def lunge(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: Ran(main(words), *capsys.readouterr())


@pytest.fixture
def run(lunge, tmp_path):
    def run(script, *words):
        (tmp_path / "script").write_bytes(script.encode() if isinstance(script, str) else script)
        return lunge("run", "script", *words)

    return run


def replies(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize(
    "script",
    [
        *(SCRIPT.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        SCRIPT.replace("\n", "\r\n") + "\x1a",
        SCRIPT.replace("\n", "\r"),
        SCRIPT.replace('"Zoë Ash"', "“Zoe\u0308\xa0Ash”"),
    ],
    ids=range(7),
)
def test_a_script_is_read_as_editors_save_it(run, script):
    ran = run(script, "--json")
    assert (ran.status, replies(ran)[-1]["value"]) == (0, ["Zoë Ash"])


def test_text_stops_at_a_refusal_and_json_goes_on(run):
    script = f"system janus\nfly\nnote {'x' * 200_000}\nadd Ada"
    ran = run(script)
    assert ran.status == 1 and ran.err.startswith("lunge: line 2: ") and "Ada" not in ran.out
    ran = run(script, "--json")
    assert [reply.get("code") for reply in replies(ran)] == [None, "syntax", "syntax", None]
    assert ran.status == 1


def test_a_program_can_converse_and_each_reply_is_already_saved(lunge):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*LUNGE, "run", "--json", "--encounter", "Gate"], **pipes) as process:
        for steps, command in enumerate([b"system janus\n", b"add Ada\n"], 1):
            process.stdin.write(command)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["ok"]
            assert json.loads(lunge("list", "--json").out)[0]["steps"] == steps
    assert process.returncode == 0


def test_an_encounter_is_made_at_once_but_not_for_a_missing_script(lunge, run):
    assert lunge("run", "missing", "--encounter", "Cellar").status == 1
    assert run("", "--encounter", "Gate").status == 0
    assert [each["name"] for each in json.loads(lunge("list", "--json").out)] == ["Gate"]
    assert lunge("list", "cellar").out == "None matches\n"


def test_a_new_encounter_is_announced_once_and_never_among_the_replies(home):
    def run(name, errors):
        command = [*LUNGE, "run", "--json", "--encounter", name]
        pipes = {"stdout": subprocess.PIPE, "stderr": errors}
        ran = subprocess.run(command, input="get combatants", text=True, **pipes)
        assert json.loads(ran.stdout)["value"] == []
        return ran.stderr

    path = home.data / "encounters/gate.json"
    notice = f'lunge: Made a new fight, "Gate", in {path}\n'
    assert run("Gate", subprocess.PIPE) == ("" if sys.platform == "win32" else notice)
    assert run("Gate", subprocess.PIPE) == ""
    run("Cellar", subprocess.STDOUT)


def test_a_feed_that_is_behind_is_a_warning(run, tmp_path):
    run("system janus\nshare feed", "--encounter", "Gate")
    (tmp_path / "feed").write_text("mine")
    ran = run("add Ada", "--encounter", "Gate", "--json")
    assert ran.status == 0 and "not a feed" in replies(ran)[0]["warning"]


def test_a_script_is_told_of_an_older_copy_and_the_list_tells_copies_apart(lunge, run, home):
    run(SCRIPT, "--encounter", "Gate")
    path = home.encounter_path("Gate")
    old = path.read_bytes()
    run("note one", "--encounter", "Gate")
    path.write_bytes(old)
    assert "from the last backup: 1 step" in run("get round", "--encounter", "Gate").err
    path.write_bytes(old)
    first, second = replies(run("redo\nget notes", "--encounter", "Gate", "--json"))
    assert "1 step" in first["warning"] and "warning" not in second
    assert second["value"] == ["one"]
    copy = path.with_name("gate 2.json")
    copy.write_bytes(old)
    assert lunge("list").out.count(f'a copy, which opens with: lunge play "{copy}"') == 1
    listed = json.loads(lunge("list", "--json").out)
    assert {each["path"]: each.get("copy") for each in listed} == {str(path): None, str(copy): True}


def test_a_damaged_encounter_says_how_to_restore_it(lunge, run, home):
    run(SCRIPT, "--encounter", "Gate")
    run("get round", "--encounter", "Gate")
    home.encounter_path("Gate").write_bytes(b"")
    assert 'lunge restore "Gate"' in run("get round", "--encounter", "Gate").err
    assert "damaged" in lunge("list").out
    assert lunge("restore", "Gate").status == 0
    assert lunge("list").out == "Gate: janus, 1 fighter, Setting up\n"
    assert lunge("restore", "Cellar").status == 1


@pytest.mark.parametrize("form", ["csv", "toml", "json"])
def test_sheets_go_in_and_out_of_the_roster(lunge, tmp_path, form):
    assert lunge("roster", "--json").out == "[]\n"
    (tmp_path / "in.csv").write_text("name,strength\nZoë,2\nBran,1", encoding="utf-8")
    assert "Added: Zoë, Bran" in lunge("import", "in.csv", "--system", "Janus", "--party").out
    assert lunge("roster", "zo").out == "Zoë: janus, player character\n"
    listed = json.loads(lunge("roster", "--json").out)
    assert listed[0].items() >= {"name": "Zoë", "strength": 2, "will": 0, "side": "party"}.items()
    assert lunge("roster", "-o", f"out.{form}").status == 0
    assert lunge("import", f"out.{form}", "--home", "other").status == 0
    assert json.loads(lunge("roster", "--json", "--home", "other").out) == listed


def test_refusals_are_one_line(lunge, home):
    for words in (
        ["import", "missing.csv"],
        ["import", "."],
        ["roster", "--system", "chess"],
        ["roster", "-o", "out.pdf"],
        ["roster", "-o", str(home.data / "roster.json")],
        ["restore", "--roster"],
    ):
        ran = lunge(*words)
        assert (ran.status, ran.err.count("\n")) == (1, 1) and "hit an error" not in ran.err


def test_a_script_loads_nothing_that_it_does_not_use():
    code = "import sys, screens.cli; screens.cli.main(['run']); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], input=SCRIPT.encode(), capture_output=True)
    loaded = set(ran.stdout.decode(errors="replace").split())
    assert "tracker.table" in loaded
    assert not loaded & {
        "textual",
        "charset_normalizer",
        "openpyxl",
        "tracker.store.importing",
        "tracker.store.roster.roster",
    }


def test_the_version_is_the_projects(lunge):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    assert lunge("--version").out.startswith(f"Lunge {project['project']['version']}, ")
