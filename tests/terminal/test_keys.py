"""A key means what was pressed, however the terminal spells it."""

import re
import time

import pytest

from tests.terminal.emulator import LUNGE
from tests.terminal.fights import QUESTION

SHIFT_DOWN, SHIFT_UP = "\x1b[57441;2u", "\x1b[57441;1:3u"
DROPPED = "Took the Esc, but not the"


def test_kitty_is_not_asked_to_report_every_key(play):
    [flags] = re.findall(rb"\x1b\[>(\d+)u", play().received)
    tells_esc_apart, reports_releases, reports_all_keys = 1, 2, 8
    assert int(flags) & (tells_esc_apart | reports_releases | reports_all_keys) == tells_esc_apart


def test_shift_alone_leaves_an_offered_name_to_be_typed_over(terminal, home):
    window = terminal(LUNGE)
    window.wait_for("? help")
    window.press("n", "New fight")
    window.press(f"{SHIFT_DOWN}\x1b[103;2;71u{SHIFT_UP}atehouse", "Gatehouse")
    assert "fightGatehouse" not in window.text


def test_the_keypad_and_an_input_method_type_their_text(play):
    ime = "\x1b[0;;" + ":".join(str(ord(each)) for each in "ドラゴン騎士団の長") + "u"
    eighty = "\x1b[57360;129u\x1b[57407;129u\x1b[57399;129u"
    play().press(f":note {eighty}\x1b[57413u{ime}", ": note 80+ドラゴン騎士団の長")


@pytest.mark.parametrize("keys", ["\x1b\r", "\x1b[27u\x1b[13;3u", "\x1b[1;3B"])
def test_esc_joined_to_the_next_key_cancels_and_does_no_more(play, duel, keys):
    window = play()
    window.press(":remove Guard", ": remove Guard")
    window.press(keys, DROPPED)
    assert "remove Guard" not in window.text
    assert QUESTION not in window.text
    assert duel.get("Guard.side") == "watch"


def test_under_a_multiplexer_esc_and_then_enter_never_runs_the_line(play, duel, multiplexer):
    window = play(program=[*multiplexer, *LUNGE], size=(80, 25))
    window.press(":remove Guard", ": remove Guard")
    window.send("\x1b")
    time.sleep(0.3)
    # Whether the two are joined is the multiplexer's affair.
    window.press("\r:note after", ": note after")
    assert "remove Guard" not in window.text
    assert duel.get("Guard.side") == "watch"


def test_what_may_have_been_esc_and_a_letter_does_not_let_enter_run_the_line(play, duel):
    window = play()
    window.press(":remove Guard\x1bb\r", "That was alt+b, or else Esc")
    assert duel.get("Guard.side") == "watch"
    window.press("\x1b:note afresh", ": note afresh")


def test_alt_u_does_not_undo(play, duel):
    window = play()
    window.press("\x1bu", f"{DROPPED} u")
    assert duel.get("Ada.dice") == "table"


def test_a_sequence_that_is_unknown_or_split_types_nothing(play):
    window = play()
    window.press(":note a\x1b[999;5z\x1b]11;rgb:0000/0000/0000\x1b\\b\x1b[1;", ": note ab")
    time.sleep(0.3)
    window.press("2Pc", ": note abc")


@pytest.mark.parametrize(("key", "language"), [("α", "C"), ("ש", "C"), ("ф", "ru_RU")])
def test_a_letter_of_a_known_layout_is_the_key_in_its_place(play, key, language):
    window = play(LANG=f"{language}.UTF-8")
    window.press(f"{key}\r", QUESTION)
    window.press(f":note {key}", f": note {key}")


def test_a_letter_of_a_doubtful_layout_says_so_above_the_question(play):
    window = play()
    window.press("a\r", QUESTION)
    window.press("г", "г is not a key here: switch the keyboard to a Latin layout")
    assert QUESTION in window.text
