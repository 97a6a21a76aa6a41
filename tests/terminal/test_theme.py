"""Legibility, by the contrast ratio of WCAG 2, on xterm's colours."""

import pytest
from rich.terminal_theme import TerminalTheme

from screens.toolkit.drawing.theme import THEMES, Theme

NORMAL = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
SIXTEEN = [tuple(bytes.fromhex(each)) for each in f"{NORMAL} {BRIGHT}".split()]
XTERM = TerminalTheme(SIXTEEN[0], SIXTEEN[7], SIXTEEN[:8], SIXTEEN[8:])
TONES = ["plain", "strong", "accent", "good", "warn", "bad", "side0", "side1", "side2", "side3"]

every_theme = pytest.mark.parametrize(
    "theme",
    [
        pytest.param(Theme(theme, colours), id=f"{theme}-{colours}")
        for theme in THEMES
        for colours in ("millions", "256", "16")
    ],
)


def luminance(colour):
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.get_truecolor(XTERM).normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@every_theme
def test_every_tone_is_legible_on_every_background(theme):
    def legibility(words):
        return contrast(theme.style(words).color, theme.style(words).bgcolor)

    for tone in TONES:
        assert legibility(tone) >= 4.5, tone
    for tone in [*TONES, "dim", "faint"]:
        for words in (tone, f"{tone} selected"):
            assert legibility(words) >= 3, words
    assert min(legibility("dim band"), legibility("accent band")) >= 4


@every_theme
def test_the_selection_stands_out(theme):
    assert contrast(theme.style("plain selected").bgcolor, theme.style("plain").bgcolor) > 1.25


@every_theme
def test_four_sides_have_four_colours(theme):
    assert len({theme.style(f"side{number}").color for number in range(4)}) == 4


def test_without_colour_a_cursor_shows_within_a_selection():
    theme = Theme("dark", "none")
    assert theme.style("dim selected").reverse
    assert not theme.style("accent reverse selected").reverse
