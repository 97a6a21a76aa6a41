"""What is sent to the terminal is shortened, and must look the same in a terminal emulator."""

import sys
from random import Random

import pyte
import pytest

from screens.toolkit.drawing.theme import Theme

if sys.platform == "win32":
    pytest.skip("Windows has Textual's own driver", allow_module_level=True)

from screens.toolkit.driver import abridged

STYLES = ["plain", "dim", "strong", "accent bold", "bad bold reverse", "plain selected"]
STYLES += ["accent bold underline", "dim band"]
BETWEEN = ["", "", "", "\n\x1b[3;5H", "\x1b[1;1H", "unstyled", "\x1b[?25l", "\x1b[2K"]


def picture(output):
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(output)
    return [[screen.buffer[y][x] for x in range(80)] for y in range(24)], screen.cursor.attrs


@pytest.mark.parametrize("colours", ["millions", "256", "16", "none"])
def test_the_picture_is_the_same(colours):
    random, theme = Random(1), Theme("dark", colours)
    for _ in range(20):
        runs = [theme.style(random.choice(STYLES)).render(f"{n};m") for n in range(30)]
        output = "".join(run + random.choice(BETWEEN) for run in runs)
        assert picture(abridged(output)) == picture(output)


def test_a_background_that_stays_is_sent_once():
    theme = Theme("dark")
    output = "".join(theme.style(words).render("text") for words in STYLES[:4])
    assert (output.count("48;2;"), abridged(output).count("48;2;")) == (4, 1)
