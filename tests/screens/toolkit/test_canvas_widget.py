"""Sending only the changes must leave a terminal emulator showing the new canvas."""

from random import Random

import pyte

from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.drawing.canvas_widget import Stretch, changes, whole_characters

WIDTH, HEIGHT = 40, 3
TEXTS = ["Ada", "王明", "a王", " ", "王 明a"]


def scribbled_on(canvas, random):
    copy = Canvas(WIDTH, HEIGHT)
    copy.cells = [list(row) for row in canvas.cells]
    for _ in range(3):
        copy.write(random.randrange(WIDTH), random.randrange(HEIGHT), random.choice(TEXTS))
    return copy


def test_the_terminal_ends_with_the_new_picture():
    random, canvas, screen = Random(1), Canvas(WIDTH, HEIGHT), pyte.Screen(WIDTH, HEIGHT)
    for _ in range(300):
        before, canvas = canvas, scribbled_on(canvas, random)
        for stretch in changes(before, canvas):
            y, start, end = whole_characters(canvas, stretch)
            pyte.Stream(screen).feed(
                f"\x1b[{y + 1};{start + 1}H{''.join(canvas.cells[y][start:end])}"
            )
        shown = [[screen.buffer[y][x].data for x in range(WIDTH)] for y in range(HEIGHT)]
        assert shown == canvas.cells


def test_a_change_of_style_is_sent_without_the_rest_of_its_row():
    before, after = Canvas(80, 2), Canvas(80, 2)
    before.write(60, 1, "Ada")
    after.write(60, 1, "Ada", "strong")
    assert list(changes(before, after)) == [Stretch(y=1, start=52, end=63)]
