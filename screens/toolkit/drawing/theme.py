"""Our two themes, and the styles that a canvas's words stand for on each kind of terminal."""

from typing import Literal, NamedTuple

from rich.style import Style

Colours = Literal["millions", "256", "16", "none"]


class Ink(NamedTuple):
    """One colour, chosen for each kind of terminal: the nearest match is often illegible."""

    exact: str
    of_256: int
    of_16: str

    def on(self, colours: Colours) -> str:
        return {"millions": self.exact, "256": f"color({self.of_256})", "16": self.of_16}[colours]


THEMES = {
    "dark": {
        "paper": Ink("#14171f", 233, "black"),
        "band": Ink("#1b2030", 235, "black"),
        "selected": Ink("#273049", 237, "blue"),
        "plain": Ink("#d5dae5", 253, "white"),
        "strong": Ink("#d5dae5", 253, "bright_white"),
        "dim": Ink("#8f94a0", 247, "white"),
        "faint": Ink("#6d727d", 243, "bright_black"),
        "frame": Ink("#555962", 240, "bright_black"),
        "accent": Ink("#f0c060", 221, "bright_yellow"),
        "good": Ink("#7ed491", 114, "bright_green"),
        "warn": Ink("#ffa657", 215, "yellow"),
        "bad": Ink("#ff7b72", 210, "bright_red"),
        "side0": Ink("#6cb6ff", 75, "bright_cyan"),
        "side1": Ink("#ff7b72", 210, "bright_red"),
        "side2": Ink("#7ed491", 114, "bright_green"),
        "side3": Ink("#d2a8ff", 183, "bright_magenta"),
    },
    "light": {
        "paper": Ink("#fbf9f4", 231, "bright_white"),
        "band": Ink("#f1ede3", 255, "bright_white"),
        "selected": Ink("#e4ddcb", 253, "blue"),
        "plain": Ink("#24292f", 235, "black"),
        "strong": Ink("#24292f", 235, "black"),
        "dim": Ink("#66696c", 241, "bright_black"),
        "faint": Ink("#8b8c8c", 244, "bright_black"),
        "frame": Ink("#b1b2b1", 249, "bright_black"),
        "accent": Ink("#8a5a00", 94, "blue"),
        "good": Ink("#1a7431", 22, "black"),
        "warn": Ink("#b34700", 130, "magenta"),
        "bad": Ink("#c1121f", 124, "red"),
        "side0": Ink("#0b5cc4", 25, "blue"),
        "side1": Ink("#c1121f", 124, "red"),
        "side2": Ink("#1a7431", 22, "black"),
        "side3": Ink("#7b3fc9", 91, "magenta"),
    },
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
_BACKGROUNDS = ("paper", "band", "selected")

SIDE_COLOURS = 4


def side_style(index: int) -> str:
    return f"side{index % SIDE_COLOURS}"


class Theme:
    def __init__(self, theme: str, colours: Colours = "millions") -> None:
        self.name, self.inks, self.colours = theme, THEMES[theme], colours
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
        if word in _EMPHASES and word not in self.inks:
            return emphasis
        ink = self.inks[word]
        if self.colours == "none":
            unpainted = Style(color="default", bgcolor="default")
            return unpainted + emphasis + Style.parse(_WITHOUT_COLOUR.get(word, "none"))
        colour = ink.on(self.colours)
        return emphasis + (Style(bgcolor=colour) if word in _BACKGROUNDS else Style(color=colour))
