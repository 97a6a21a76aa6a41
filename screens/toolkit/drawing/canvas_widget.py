"""The widget that shows a canvas. It sends only what changed, and nothing when idle."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.drawing.theme import BACKGROUNDS, Theme

# Where the terminal's cursor waits, hidden, while nothing is being typed.
PARKED = Offset(0, 0)
# A row is sent in parts, which meet about where the panes do. So a change on the map does not
# send the timeline again.
PART_EDGES = (0, 0.3, 0.65, 1)
SECOND_HALF = ""  # The cell after a wide character.


class Stretch(NamedTuple):
    """The cells of a row from `start` up to `end`."""

    y: int
    start: int
    end: int


class CanvasWidget(Widget, inherit_css=False):
    """Textual paints it whole. Changes go straight to the terminal, which is much quicker."""

    DEFAULT_CSS = "CanvasWidget { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.colour_theme = theme
        self.canvas = Canvas(0, 0)
        # By row and first cell, where each stretch ends that has changed and is not yet sent.
        self._unsent: dict[tuple[int, int], int] = {}

    def on_mount(self) -> None:
        self.app.app_resume_signal.subscribe(self, lambda _: self._send_cursor())

    def show(self, canvas: Canvas, theme: Theme) -> None:
        before, self.canvas = self.canvas, canvas
        is_afresh = before.box != canvas.box or theme is not self.colour_theme
        self.colour_theme = theme
        self._move_cursor()
        if is_afresh:
            self._unsent.clear()
            self.refresh()
            return
        for y, start, end in changes(before, canvas):
            self._unsent[y, start] = max(end, self._unsent.get((y, start), 0))
        # Not at once, so that keys which came together are answered with one frame.
        asyncio.get_running_loop().call_soon(self._send_changes)

    def _send_changes(self) -> None:
        unsent, self._unsent = self._unsent, {}
        if not unsent or not self._is_on_show():
            return
        if self.app._batch_count or self.app.size != self.canvas.box[2:]:
            self.refresh()
            return
        stretches = (
            whole_characters(self.canvas, Stretch(y, start, end))
            for (y, start), end in unsent.items()
        )
        strips = {Offset(each.start, each.y): self._strip_of(each) for each in stretches}
        self.app._display(self.screen, PlacedStrips(strips))

    def _is_on_show(self) -> bool:
        return self.is_attached and self.screen.is_active

    def render_lines(self, crop: Region) -> list[Strip]:
        """Straight from the canvas, since there is no border, padding or tint to add."""
        return [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.box.height:
            return Strip.blank(self.size.width, self.colour_theme.style("plain"))
        return self._strip_of(Stretch(y, 0, self.canvas.box.width))

    def _strip_of(self, stretch: Stretch) -> Strip:
        y, start, end = stretch
        cells, styles = self.canvas.cells[y][start:end], self.canvas.styles[y][start:end]
        return _strip(tuple(cells), tuple(styles), self.colour_theme)

    def _move_cursor(self) -> None:
        """Input methods and screen readers follow it. Textual returns it there after each frame."""
        if self._is_on_show():
            was_parked = self.app.cursor_position == PARKED
            self.app.cursor_position = Offset(*self.canvas.caret or PARKED)
            if was_parked != (self.app.cursor_position == PARKED):
                self._send_cursor()

    def _send_cursor(self) -> None:
        x, y = place = self.app.cursor_position
        if driver := self.app._driver:
            driver.write("\x1b[?25l" if place == PARKED else f"\x1b[{y + 1};{x + 1}H\x1b[?25h")


class PlacedStrips(CompositorUpdate):
    """A frame that holds only these strips, each at its place."""

    def __init__(self, strips: dict[Offset, Strip]) -> None:
        self.strips = strips

    def render_segments(self, console: Console) -> str:
        placed = self.strips.items()
        return "".join(f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for (x, y), strip in placed)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Segment(self.render_segments(console))


def changes(before: Canvas, after: Canvas) -> Iterator[Stretch]:
    """Each part of a row that differs, from its left edge to the last cell that does."""
    parts = list(pairwise(int(share * after.box.width) for share in PART_EDGES))
    rows = zip(after.cells, before.cells, after.styles, before.styles, strict=True)
    for y, (cells, old_cells, styles, old_styles) in enumerate(rows):
        if cells == old_cells and styles == old_styles:
            continue
        for left, right in parts:
            part = slice(left, right)
            if cells[part] != old_cells[part] or styles[part] != old_styles[part]:
                last = right - 1
                while cells[last] == old_cells[last] and styles[last] == old_styles[last]:
                    last -= 1
                yield Stretch(y, left, last + 1)


def whole_characters(canvas: Canvas, stretch: Stretch) -> Stretch:
    """The stretch, widened so that it cuts no wide character in two."""
    y, start, end = stretch
    cells = canvas.cells[y]
    while start > 0 and cells[start] == SECOND_HALF:
        start -= 1
    while end < len(cells) and cells[end] == SECOND_HALF:
        end += 1
    return Stretch(y, start, end)


@lru_cache(maxsize=1024)
def _strip(cells: tuple[str, ...], styles: tuple[str, ...], theme: Theme) -> Strip:
    runs = groupby(zip(cells, _tidied(cells, styles), strict=True), key=itemgetter(1))
    segments = [
        Segment("".join(cell for cell, _ in run), theme.style(words)) for words, run in runs
    ]
    return Strip(segments, len(cells))


def _tidied(cells: Sequence[str], styles: Sequence[str]) -> Iterator[str]:
    """The styles, a bare space taking that of its neighbour, which saves escape codes."""
    inked = (words for cell, words in zip(cells, styles, strict=True) if cell != " ")
    last = next(inked, "plain")
    for cell, words in zip(cells, styles, strict=True):
        if cell != " " or _marks_a_space(words) or _marks_a_space(last):
            last = words
        yield last


@cache
def _marks_a_space(words: str) -> bool:
    return not {*BACKGROUNDS, "reverse", "underline"}.isdisjoint(words.split())
