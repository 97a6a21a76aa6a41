"""The one editor of a line. In these texts a bar marks the caret."""

import pytest

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.modes.line_editor import LineEditor


def editor_of(marked):
    editor = LineEditor(marked.replace("|", ""))
    editor.cursor = marked.index("|")
    return editor


def marked(editor):
    return f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}"


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("set ada.luck  |", "ctrl+left alt+b alt+left", "set ada.|luck  "),
        ("set| ada.luck", "ctrl+right alt+f alt+right", "set ada|.luck"),
        ("set ada.luck |3", "ctrl+w alt+backspace ctrl+backspace", "set |3"),
        ("set| ada.luck", "ctrl+delete alt+d", "set|.luck"),
        ("a|bc", "home ctrl+a", "|abc"),
        ("a|bc", "end ctrl+e", "abc|"),
        ("a|bc", "delete ctrl+d", "a|c"),
        ("a|bc", "ctrl+u", "|bc"),
        ("a|bc", "ctrl+k", "a|"),
        ("|ab", "left ctrl+left backspace ctrl+w f5", "|ab"),
        ("ab|", "right ctrl+right delete ctrl+delete", "ab|"),
        ("Rene\u0301|e", "left ctrl+b", "Ren|e\u0301e"),
        ("Ren|e\u0301e", "delete", "Ren|e"),
        ("a Rene\u0301e|", "ctrl+left", "a |Rene\u0301e"),
    ],
)
def test_each_of_these_keys_does_the_same(before, keys, after):
    for key in keys.split():
        editor = editor_of(before)
        editor.press(key)
        assert marked(editor) == after, key


@pytest.mark.parametrize(
    ("keys", "after"), [("8", "8|"), ("f5 8", "8|"), ("delete", "|"), ("left 8", "68|3")]
)
def test_an_offered_text_is_replaced_unless_it_is_moved_into(keys, after):
    editor = LineEditor("63", is_offered=True)
    for key in keys.split():
        editor.press(key)
    assert marked(editor) == after


def painted(editor):
    canvas = Canvas(12, 1)
    editor.paint(canvas, Box(2, 0, 10, 1))
    return canvas


@pytest.mark.parametrize(
    ("x", "after", "caret"),
    [
        (2, "|a王明b", 2),
        (3, "a|王明b", 3),
        (4, "a|王明b", 3),
        (5, "a王|明b", 5),
        (11, "a王明b|", 8),
    ],
)
def test_a_click_puts_the_caret_on_the_character_under_it(x, after, caret):
    editor = LineEditor("a王明b")
    [(_, click)] = painted(editor).clicks
    click(x, 0)
    assert (marked(editor), painted(editor).caret) == (after, (caret, 0))


def test_a_line_that_has_scrolled_stays_still_under_a_click():
    editor = LineEditor("abcdefghijklmnopqrstuvwxyz")
    before = painted(editor)
    before.clicks[0][1](before.text().index("w"), 0)
    assert marked(editor).endswith("v|wxyz")
    assert painted(editor).text() == before.text()
    editor.press("home")
    assert painted(editor).text().startswith("  abcdef")
