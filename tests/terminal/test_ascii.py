"""ASCII mode: when it is chosen, and what stands in for what."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from screens.toolkit.drawing.ascii import GLYPHS, STAND_INS, unreplaced
from screens.toolkit.drawing.cells import cells_of
from screens.toolkit.terminal import wants_ascii
from tests.terminal.emulator import LUNGE, environment
from tracker import systems

ROOT = Path(__file__).parents[2]


def in_ascii(text):
    return text.encode("ascii", STAND_INS).decode()


def shown_texts():
    """Every text that might be shown. The store's odd characters are ones that it reads."""
    for folder in ("screens", "tracker/engine", "tracker/systems"):
        for path in (ROOT / folder).rglob("*.py"):
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            yield from (str(node.value) for node in nodes if isinstance(node, ast.Constant))
    for path in (ROOT / "data").rglob("*.toml"):
        yield path.read_text(encoding="utf-8")


def test_every_glyph_in_the_program_has_a_stand_in():
    glyphs = {each for text in shown_texts() for each in text if each.isprintable()}
    assert "▶" in glyphs
    assert {each for each in glyphs if in_ascii(each) in ("?", "??")} <= {"?", "\ufffd"}


@pytest.mark.parametrize("name", systems.names())
def test_a_systems_glyphs_can_still_be_told_apart(name):
    system = systems.load(name)
    timeline = {*system.views.legend, "▶", "·"}
    ground = {kind.glyph for kind in system.terrain.values()}
    for glyphs in (timeline, ground):
        assert sorted(map(in_ascii, glyphs)) == sorted(set(map(in_ascii, glyphs)))


def test_the_table_in_the_docs_is_true():
    lines = (ROOT / "docs/ssh.md").read_text(encoding="utf-8").splitlines()
    [glyphs] = [line.removeprefix("| Glyph") for line in lines if line.startswith("| Glyph")]
    assert f"| ASCII{in_ascii(glyphs)}" in lines
    assert set(glyphs) - set("|` ") <= GLYPHS.keys()


@given(st.text())
def test_any_text_keeps_its_width(text):
    cells = cells_of(text)
    plain = in_ascii("".join(cells))
    assert len(plain) == len(cells)
    assert plain.isprintable()


@pytest.mark.parametrize(
    ("name", "plain"),
    [("Zoë", "Zoe"), ("Łukasz", "Lukasz"), ("Þór’s", "Tor's"), ("Νέστωρ", "Nestor"), ("🐉", "??")],
)
def test_names_are_spelled_as_nearly_as_fits(name, plain):
    assert in_ascii(name) == plain


@pytest.mark.parametrize(
    ("variables", "is_utf8"),
    [
        ({"LANG": "C.UTF-8"}, True),
        ({"LANG": "C"}, False),  # Python quietly makes this C.UTF-8.
        ({"LANG": "xx_YY.utf8"}, True),  # Passed on by SSH, and not installed here.
        ({"LANG": "de_DE.ISO-8859-1"}, False),
        ({"LANG": "C.UTF-8", "LC_ALL": "POSIX"}, False),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, True),
        ({"LANG": "C", "PYTHONUTF8": "1"}, False),
        ({"LANG": None}, None),
        ({"LANG": None, "LC_CTYPE": "UTF-8"}, True),  # What a Mac passes on.
    ],
)
def test_the_locale_is_judged_as_the_user_set_it(variables, is_utf8):
    probe = "from screens.toolkit.terminal import locale_is_utf8; print(locale_is_utf8())"
    told = subprocess.check_output([sys.executable, "-c", probe], env=environment(**variables))
    assert told.decode().strip() == str(is_utf8)


@pytest.mark.parametrize(
    ("is_utf8", "term", "configured", "on_a_terminal", "in_a_pipe"),
    [
        (True, "xterm", None, False, False),
        (True, "xterm", True, True, False),
        (True, "vt220", None, True, False),
        (True, "linux", None, True, False),
        (None, "xterm", None, True, False),
        (False, "xterm", None, True, True),
        (False, "vt100", False, False, True),
    ],
)
def test_when_it_is_chosen(monkeypatch, is_utf8, term, configured, on_a_terminal, in_a_pipe):
    monkeypatch.setattr("screens.toolkit.terminal.locale_is_utf8", lambda: is_utf8)
    monkeypatch.setenv("TERM", term)
    assert wants_ascii(True, configured) == on_a_terminal
    assert wants_ascii(False, configured) == in_a_pipe


def test_text_calls_keep_to_ascii_and_data_keeps_its_names(tmp_path):
    def lunge(*words, script=""):
        plain = environment(LC_ALL="C")
        output = subprocess.check_output([*LUNGE, *words], input=script.encode(), env=plain)
        return output.decode("ascii")

    feed = tmp_path / "feed"
    script = f'system janus\nadd Zoë side=party\nshare "{feed}"'
    assert "Zoe joins party" in lunge("run", "--encounter", "Café", script=script)
    assert lunge("list").startswith("Cafe: ")
    assert "Zoe joins party" in lunge("watch", feed, "--once")
    reply = lunge("run", "--encounter", "Café", "--json", script="get combatants")
    assert json.loads(reply)["value"] == ["Zoë"]


def test_ascii_mode_sends_a_half_block_only_where_a_code_asks_for_one():
    assert f"▀{unreplaced('▀')}".encode("ascii", STAND_INS) == "`▀".encode()
