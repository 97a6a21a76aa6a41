"""The screens on the terminals that people really have."""

import re
import signal

import pytest

from tests.terminal.emulator import LUNGE
from tests.terminal.fights import A_HIT, QUESTION

NAMES = ["Zoë Ångström", "Rene\u0301e", "王小明", "ドラゴン騎士団の長", "Жанна 🐉"]
DEFAULT_COLOURS = {"39", "49"}


def add_foreigners(gm):
    for name in NAMES:
        gm.do(f'add "{name}" side=東軍')


def edges(window, frame, arrow):
    """For each fighter's row, the columns in which a frame stands. The turn's arrow is on it."""
    rows = window.rows[4 : 4 + 2 + len(NAMES)]
    return {
        tuple(x for x, cell in enumerate(row) if cell.data == frame or (x, cell.data) == (0, arrow))
        for row in rows
    }


def colour_codes(window):
    """The first number of each colour that was asked for, such as 38 in 38;5;221."""
    styles = b";".join(re.findall(rb"\x1b\[([0-9;]*)m", window.received)).decode()
    styles = re.sub(r"\b([34]8);(?:(5);\d+|(2);\d+;\d+;\d+)", r"\1:\2\3", styles)
    return {code for code in styles.split(";") if len(code) > 1}


def test_wide_characters_and_accents_keep_the_columns_aligned(play, duel):
    add_foreigners(duel)
    window = play()
    assert "王小明" in window.text
    [columns] = edges(window, "│", "▶")
    assert (columns[0], columns[-1]) == (0, 79)

    # Only the cells that change are sent again, and a list now covers half of some characters.
    before = window.text
    window.press("a", "backspace back")
    window.send("\x7f")
    window.wait_until(lambda: window.text == before, "the screen as it was")


@pytest.mark.parametrize(
    ("options", "variables"),
    [(["--ascii"], {}), ([], {"LANG": "C"}), ([], {"TERM": "vt100"})],
    ids=["flag", "locale", "vt100"],
)
def test_ascii_mode_sends_only_ascii_and_keeps_the_columns(play, duel, options, variables):
    add_foreigners(duel)
    window = play(*options, **variables)
    [columns] = edges(window, "|", "@")
    assert (columns[0], columns[-1]) == (0, 79)
    assert all(name in window.text for name in ["Zoe An", "Renee", "WaXiMi", "Zanna ??"])
    window.press("?", "Help: the timeline")
    assert window.received.isascii()


def test_sixteen_colours_are_all_that_a_plain_terminal_is_sent(play):
    window = play(TERM="xterm")
    codes = colour_codes(window) - DEFAULT_COLOURS
    assert codes
    assert all(re.fullmatch(r"(3|4|9|10)[0-7]", code) for code in codes)
    assert window.cell_at("A)Ada").bg != window.cell_at("G]Guard").bg


def test_without_colour_the_selection_the_focus_and_the_cursor_still_show(play):
    window = play(NO_COLOR="1")
    assert window.cell_at("A)Ada").reverse
    assert not window.cell_at("G]Guard").reverse
    assert window.cell_at("Timeline").underscore
    assert not window.cell_at("Log").underscore
    window.press(":note x\x1b[D", ": note x")
    window.wait_until(lambda: window.cursor == (8, 22), "the cursor on the x")
    assert window.rows[22][8].underscore
    assert colour_codes(window) <= DEFAULT_COLOURS


def test_below_the_least_size_it_says_so_and_recovers(play):
    window = play()
    before = window.text
    window.resize(60, 20)
    window.wait_for("Lunge needs at least 80x24; this is 60x20.")
    window.resize(80, 24)
    window.wait_until(lambda: window.text == before, "the screen as it was")
    # A window that shrinks and grows back at once loses cells, and signals its old size.
    window.listen(0.2)
    window.screen.resize(12, 50)
    window.screen.resize(24, 80)
    assert window.text != before
    window.process.send_signal(signal.SIGWINCH)
    window.wait_until(lambda: window.text == before, "the lost cells")


def test_noise_on_the_line_is_dropped_and_nothing_is_sent_while_idle(play, duel):
    window = play()
    assert colour_codes(window) - DEFAULT_COLOURS == {"38:5", "48:5"}
    # The second is an old terminal's report of a click. As keys, its space would end the turn.
    window.press(b"\xff\x1b[M \xe0#:note caf\xe9 au lait", ": note caf au lait")
    assert duel.get("turn") == "Ada"
    window.listen(0.3)
    assert window.listen(1.2) == b""


def test_it_draws_on_the_terminal_when_errors_go_to_a_file(play, tmp_path):
    errors = tmp_path / "errors"
    window = play(program=["sh", "-c", f'exec "$@" 2>"{errors}"', "sh", *LUNGE])
    window.send("q")
    assert window.status() == 0
    assert errors.read_text() == ""


def test_it_plays_under_a_multiplexer(play, multiplexer):
    # tmux keeps a row for its status line.
    window = play(program=[*multiplexer, *LUNGE], size=(80, 25))
    assert "╭─ Timeline" in window.text
    window.press("\x1b[B", "›[G]Guard")
    window.press("\r", QUESTION)
    window.press(A_HIT, "Ada hits Guard")
    window.send(b"\x03")
    assert window.status() == 0
