"""What every mode has in common."""

from typing import TYPE_CHECKING, NamedTuple

from screens.toolkit.drawing.borders import draw_card
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Hint

if TYPE_CHECKING:
    from screens.toolkit.screen import BaseScreen

USUAL_CARD = 80
# A narrower strip beside a card would hold only the ends of words.
LEAST_BESIDE_A_CARD = 24


class ModeArea(NamedTuple):
    """Where a mode may draw: anywhere in `whole`, or in `beside_map` to leave the map in view."""

    whole: Box
    beside_map: Box
    prompt: Box = Box(0, 0, 0, 0)
    log: Box = Box(0, 0, 0, 0)
    rows_end: int = 0  # The first line below the fighters' rows, if they are on show.

    def above(self, boxes: list[Box]) -> "ModeArea":
        """What is left over the top of these."""
        bottom = min([self.whole.bottom, *(box.y for box in boxes)])
        return self._replace(whole=self.whole._replace(height=bottom - self.whole.y))

    def card_width(self, wanted: int) -> int:
        """A card ends where a pane does, unless it can leave a useful part of one in view."""
        has_map = self.beside_map.width < self.whole.width
        width = max(wanted, self.beside_map.width if has_map else USUAL_CARD)
        is_at_the_map = has_map and width == self.beside_map.width
        leaves_enough = self.whole.width - width >= LEAST_BESIDE_A_CARD
        return width if is_at_the_map or leaves_enough else self.whole.width

    def card(self, canvas: Canvas, box: Box, title: str, aside: str = "") -> Box:
        """Draw a card, and give the room inside it. No ends of lines are left beside it."""
        top = max(box.y, self.log.y)
        canvas.clear(self.log._replace(y=top, height=min(box.bottom, self.log.bottom) - top))
        if box.bottom > self.log.bottom > 0:
            canvas.write(self.log.x, self.log.bottom, "─" * (self.whole.width - 2), "frame")
        return draw_card(canvas, box, title, aside)


class Mode:
    takes_prompt = True
    # What holds the user's own words outlasts a change that another window makes.
    holds_typing = False
    # Whether it was made for whoever has the turn, and so must close when they act from a seat.
    is_for_one_turn = False

    def __init__(self, screen: "BaseScreen") -> None:
        self.screen = screen

    def press(self, key: str) -> bool:
        """Handle a key. False hands it on to whatever lies beneath."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Take pasted text, if this mode has anywhere to put it."""

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """The keys for the footer; with none, the screen's own are shown."""
        return []

    @property
    def takes_text(self) -> bool:
        """Whether a letter is text here, and not a key."""
        return False

    @property
    def about(self) -> str | None:
        """The id of the fighter to point out."""
        return None


def typed(key: str) -> str:
    """The character that a key types, if it types one."""
    if key == "space":
        return " "
    return key if len(key) == 1 else ""


def moved(index: int, key: str, count: int, page: int = 10) -> int | None:
    """Where a key moves a place in a list; None if it is no such key."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}
    return max(0, min(count - 1, index + steps[key])) if key in steps else None


def scrolled(top: int, index: int, count: int, rows: int) -> int:
    """The first row to show so that the index is in view, moving as little as can be."""
    top = max(min(top, index), index - rows + 1)
    return max(0, min(top, count - rows))
