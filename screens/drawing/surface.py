"""The widget that shows a canvas. It repaints only the cells that changed, and never when idle."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from screens.drawing.canvas import Canvas
from screens.drawing.palette import Palette

# Skipping fewer unchanged cells than this costs more bytes than sending them again.
WORTH_SKIPPING = 24


class Surface(Widget):
    DEFAULT_CSS = "Surface { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette
        self.canvas = Canvas(0, 0)

    def show(self, canvas: Canvas, palette: Palette) -> None:
        before, self.canvas = self.canvas, canvas
        if before.box != canvas.box or palette is not self.palette:
            self.palette = palette
            self.refresh()
        elif regions := list(_changes(before, canvas)):
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.box.height:
            return Strip.blank(self.size.width, self.palette.style("plain"))
        runs = groupby(zip(canvas.cells[y], _tidied(canvas, y), strict=True), key=itemgetter(1))
        segments = [
            Segment("".join(cell for cell, _ in run), self.palette.style(words))
            for words, run in runs
        ]
        return Strip(segments, canvas.box.width)


def _tidied(canvas: Canvas, y: int) -> Iterator[str]:
    """The row's styles, a plain space taking that of its neighbour, which saves escape codes."""
    last = "plain"
    for cell, words in zip(canvas.cells[y], canvas.styles[y], strict=True):
        if cell != " " or " " in words or " " in last:
            last = words
        yield last


def _changes(before: Canvas, after: Canvas) -> Iterator[Region]:
    for y, (cells, styles) in enumerate(zip(after.cells, after.styles, strict=True)):
        old_cells, old_styles = before.cells[y], before.styles[y]
        if cells == old_cells and styles == old_styles:
            continue
        changed = [
            x for x, cell in enumerate(cells) if cell != old_cells[x] or styles[x] != old_styles[x]
        ]
        first = changed[0]
        for x, following in zip(changed, [*changed[1:], None], strict=True):
            if following is None or following - x > WORTH_SKIPPING:
                # A wide character is sent whole, or not at all.
                left = first - (cells[first] == "")
                right = x + 1 + (cells[x + 1 : x + 2] == [""])
                yield Region(left, y, right - left, 1)
                first = following or 0
