"""Our two themes, and the styles that a canvas's words stand for in any theme."""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

THEMES = {
    "dark": Theme(
        name="dark",
        dark=True,
        background="#14171f",
        foreground="#d5dae5",
        surface="#1b2030",
        panel="#273049",
        primary="#6cb6ff",
        secondary="#d2a8ff",
        accent="#f0c060",
        success="#7ed491",
        warning="#ffa657",
        error="#ff7b72",
    ),
    "light": Theme(
        name="light",
        dark=False,
        background="#fbf9f4",
        foreground="#24292f",
        surface="#f1ede3",
        panel="#e4ddcb",
        primary="#0b5cc4",
        secondary="#7b3fc9",
        accent="#8a5a00",
        success="#1a7431",
        warning="#b34700",
        error="#c1121f",
    ),
}

SIDE_COLOURS = 4


def side_style(index: int) -> str:
    return f"side{index % SIDE_COLOURS}"


class Palette:
    def __init__(self, theme: Theme) -> None:
        def colour(name: str) -> Color:
            return Color.parse(getattr(theme, name) or theme.primary)

        ink, paper = colour("foreground"), colour("background")
        inks = {
            "plain": ink,
            "dim": ink.blend(paper, 0.38),
            "faint": ink.blend(paper, 0.58),
            "frame": ink.blend(paper, 0.66),
            "accent": colour("accent"),
            "good": colour("success"),
            "warn": colour("warning"),
            "bad": colour("error"),
            "side0": colour("primary"),
            "side1": colour("error"),
            "side2": colour("success"),
            "side3": colour("secondary"),
        }
        self._paper = Style(bgcolor=paper.rich_color)
        self._styles = {word: Style(color=each.rich_color) for word, each in inks.items()}
        self._styles |= {
            "strong": Style(color=ink.rich_color, bold=True),
            "bold": Style(bold=True),
            "underline": Style(underline=True),
            "reverse": Style(reverse=True),
            "selected": Style(bgcolor=colour("panel").rich_color),
            "band": Style(bgcolor=colour("surface").rich_color),
        }
        self._combined: dict[str, Style] = {}

    def style(self, words: str) -> Style:
        if words not in self._combined:
            parts = [self._styles[word] for word in words.split()]
            self._combined[words] = Style.combine([self._paper, *parts])
        return self._combined[words]
