"""From bytes to keys. The codes are those of xterm's and kitty's documents."""

import pytest
from textual import events

from screens.toolkit.input_parser import Keyboard

CODES = [
    ("aZ é\r\t\x7f\x01", ["a", "Z", "space", "é", "enter", "tab", "backspace", "ctrl+a"]),
    ("\x1b[A\x1bOB\x1b[1;5C\x1b[Z\x1b[3~", ["up", "down", "ctrl+right", "shift+tab", "delete"]),
    ("\x1b[[A\x1b[3$\x1bOq\x1bOM", ["f1", "shift+delete", "1", "enter"]),
    ("\x1b[27;2;13~\x1b[27;5;97~", ["enter", "ctrl+a"]),
    # Shift, Ctrl, Caps Lock, Num Lock, a media key and the keypad's middle, each alone.
    ("\x1b[57441;2u\x1b[57442;5u\x1b[57358u\x1b[57360u\x1b[57428u\x1b[E", []),
    # A press, a repeat and a release.
    ("\x1b[117;1:1u\x1b[117;1:2u\x1b[117;1:3u\x1b[1;1:3A", ["u", "u"]),
    ("\x1b[103;2u\x1b[103;65u\x1b[103;66u\x1b[59:58;2u\x1b[59;2;58u", ["G", "G", "g", ":", ":"]),
    ("\x1b[1;129A\x1b[27;193u\x1b[99;69u", ["up", "escape", "ctrl+c"]),
    ("\x1b[127;2u\x1b[32;2u\x1b[9;2u\x1b[91;5u", ["backspace", "space", "shift+tab", "escape"]),
    ("\x1b[57400;129u\x1b[57412u\x1b[57414u\x1b[57419u", ["1", "-", "enter", "up"]),
    ("\x1b[0;;29579:32:26126u", ["王", "space", "明"]),
    ("\x1b[1089::99;5u", ["ctrl+c"]),
    # Super is the desktop's, and the other two are no characters.
    ("\x1b[117;9u\x1b[9999999u\x1b[0;;55296u", []),
    ("\x1bu\x1b\r\x1b\x7f\x1bж", ["alt+u", "alt+enter", "alt+backspace", "alt+ж"]),
    ("\x1b\x1b[A\x1b[\r\x1bO1\r", ["escape", "up", "alt+[", "enter", "escape", "enter"]),
    ("\x1b[?62;4c\x1bP>|name 1.0\x1b\\\x1b]10;rgb:f/f/f\x07\x1b[M qq", []),
    (f"\x1b[<0;{'1' * 40};1M\x1b[{'1;' * 40}z", []),
]


def heard(*parts, gap):
    keyboard, found = Keyboard("utf-8"), []
    for number, part in enumerate(parts):
        found += keyboard.feed(part, number * gap)
        found += keyboard.tick((number + 1) * gap)
    return found


def keys(*parts, gap=0.01):
    return [each.key for each in heard(*parts, gap=gap) if isinstance(each, events.Key)]


@pytest.mark.parametrize(("code", "expected"), CODES)
def test_a_code_is_the_same_keys_wherever_it_is_cut(code, expected):
    data = code.encode()
    assert keys(*(bytes([byte]) for byte in data)) == expected
    for cut in range(len(data)):
        assert keys(data[:cut], data[cut:]) == expected


def test_the_late_part_of_a_sequence_is_never_letters():
    assert keys(b"\x1b[1;", b"5C", gap=60) == ["ctrl+right"]
    assert keys(b"\x1b[", b"A", gap=0.5) == ["up"]
    assert keys(b"\x1b", b"[A", gap=0.5) == ["escape", "up"]


def test_keys_typed_after_esc_are_themselves():
    assert keys(b"\x1b", b"[", b"A", gap=0.5) == ["escape", "[", "A"]


def test_a_paste_is_text_whatever_it_holds_and_however_slowly_it_comes():
    paste, key = heard(b"\x1b[200~u\r\x1b", b"[Aq\xff\x1b[2", b"01~x", gap=60)
    assert (paste.text, key.key) == ("u\r\x1b[Aq", "x")


def test_ctrl_c_gets_out_of_a_paste_without_an_end():
    assert keys(b"\x1b[200~u", b"\x03") == ["ctrl+c"]


def test_a_terminal_that_does_not_know_its_pixels_can_be_clicked():
    _, down = heard(b"\x1b[48;24;80;0;0t\x1b[<0;12;5M", gap=0)
    assert (down.x, down.y) == (11, 4)


def test_the_mouse_is_reported():
    [down] = heard(b"\x1b[<0;1", b"2;5M", gap=60)
    assert (type(down), down.x, down.y) == (events.MouseDown, 11, 4)
