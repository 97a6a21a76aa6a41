"""Our two themes, and the styles that a canvas's words stand for on each kind of terminal."""

from typing import Literal, NamedTuple

from rich.style import Style

Colours = Literal["millions", "256", "16", "none"]


class ThemeColour(NamedTuple):
    """One colour, chosen for each kind of terminal: the nearest match is often illegible."""

    exact: str
    of_256: int
    of_16: str

    def on(self, colours: Colours) -> str:
        return {"millions": self.exact, "256": f"color({self.of_256})", "16": self.of_16}[colours]


THEMES = {
    "dark": {
        "paper": ThemeColour("#14171f", 233, "black"),
        "band": ThemeColour("#1b2030", 235, "black"),
        "selected": ThemeColour("#273049", 237, "blue"),
        "lit": ThemeColour("#252c3d", 236, "black"),
        "reach": ThemeColour("#3d3620", 58, "black"),
        "threat": ThemeColour("#33202a", 52, "black"),
        "plain": ThemeColour("#d5dae5", 253, "white"),
        "strong": ThemeColour("#d5dae5", 253, "bright_white"),
        "dim": ThemeColour("#8f94a0", 247, "white"),
        "faint": ThemeColour("#6d727d", 243, "bright_black"),
        "frame": ThemeColour("#555962", 240, "bright_black"),
        "accent": ThemeColour("#f0c060", 221, "bright_yellow"),
        "good": ThemeColour("#7ed491", 114, "bright_green"),
        "warn": ThemeColour("#ffa657", 215, "yellow"),
        "bad": ThemeColour("#ff7b72", 210, "bright_red"),
        "side0": ThemeColour("#6cb6ff", 75, "bright_cyan"),
        "side1": ThemeColour("#ff7b72", 210, "bright_red"),
        "side2": ThemeColour("#7ed491", 114, "bright_green"),
        "side3": ThemeColour("#d2a8ff", 183, "bright_magenta"),
    },
    "light": {
        "paper": ThemeColour("#fbf9f4", 231, "bright_white"),
        "band": ThemeColour("#f1ede3", 255, "bright_white"),
        "selected": ThemeColour("#e4ddcb", 253, "blue"),
        "lit": ThemeColour("#e3ecf7", 195, "bright_white"),
        "reach": ThemeColour("#f7e8b5", 229, "bright_white"),
        "threat": ThemeColour("#f9e2dd", 224, "bright_white"),
        "plain": ThemeColour("#24292f", 235, "black"),
        "strong": ThemeColour("#24292f", 235, "black"),
        "dim": ThemeColour("#66696c", 241, "bright_black"),
        "faint": ThemeColour("#8b8c8c", 244, "bright_black"),
        "frame": ThemeColour("#b1b2b1", 249, "bright_black"),
        "accent": ThemeColour("#8a5a00", 94, "blue"),
        "good": ThemeColour("#1a7431", 22, "black"),
        "warn": ThemeColour("#b34700", 130, "magenta"),
        "bad": ThemeColour("#c1121f", 124, "red"),
        "side0": ThemeColour("#0b5cc4", 25, "blue"),
        "side1": ThemeColour("#c1121f", 124, "red"),
        "side2": ThemeColour("#1a7431", 22, "black"),
        "side3": ThemeColour("#7b3fc9", 91, "magenta"),
    },
}

# For a QR code, which must look the same in every theme.
BLACK_AND_WHITE = {
    "black": ThemeColour("#000000", 16, "black"),
    "white": ThemeColour("#ffffff", 231, "bright_white"),
}

_EMPHASES = {"strong": "bold", "bold": "bold", "underline": "underline", "reverse": "reverse"}
_WITHOUT_COLOUR = {
    "dim": "dim",
    "faint": "dim",
    "frame": "dim",
    "accent": "bold",
    "warn": "bold",
    "bad": "bold",
    "selected": "not dim",
}
BACKGROUNDS = ("paper", "band", "selected", "lit", "reach", "threat", "white")

SIDE_COLOURS = 4


def side_style(index: int) -> str:
    return f"side{index % SIDE_COLOURS}"


class Theme:
    def __init__(self, theme: str, colours: Colours = "millions") -> None:
        self.name, self.by_word, self.colours = theme, THEMES[theme] | BLACK_AND_WHITE, colours
        self._styles: dict[str, Style] = {}

    def style(self, words: str) -> Style:
        if words not in self._styles:
            self._styles[words] = self._combined(words.split())
        return self._styles[words]

    def _combined(self, words: list[str]) -> Style:
        if "selected" in words:
            words = ["dim" if word == "faint" else word for word in words]
        style = Style.combine(self._of_word(word) for word in ["paper", "plain", *words])
        if "selected" in words and self.colours == "none":
            return style + Style(reverse=not style.reverse)
        if "selected" in words and self.colours == "16":
            # Users choose their own sixteen, and only white is sure to be legible on the blue.
            return style + Style(color="bright_white")
        return style

    def _of_word(self, word: str) -> Style:
        emphasis = Style.parse(_EMPHASES.get(word, "none"))
        if word in _EMPHASES and word not in self.by_word:
            return emphasis
        if self.colours == "none":
            unpainted = Style(color="default", bgcolor="default")
            return unpainted + emphasis + Style.parse(_WITHOUT_COLOUR.get(word, "none"))
        colour = self.by_word[word].on(self.colours)
        return emphasis + (Style(bgcolor=colour) if word in BACKGROUNDS else Style(color=colour))
