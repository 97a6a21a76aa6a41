"""The widget that shows a canvas. It repaints only what changed, and never when idle."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.drawing.theme import BACKGROUNDS, Theme

# Where the terminal's cursor waits, hidden, while nothing is being typed.
PARKED = Offset(0, 0)


class CanvasWidget(Widget, inherit_css=False):
    """Textual sends a changed line from the left edge of its widget, so there are three across.

    They meet about where the panes do, and a change on the map does not send the timeline again.
    """

    DEFAULT_CSS = """
    CanvasWidget { layout: horizontal; width: 100%; height: 100%; }
    CanvasColumn { width: 7fr; height: 100%; }
    CanvasColumn:first-of-type { width: 6fr; }
    """
    ALLOW_SELECT = False

    def __init__(self, theme: Theme) -> None:
        self.columns = [CanvasColumn(self) for _ in range(3)]
        super().__init__(*self.columns)
        self.colour_theme = theme
        self.canvas = Canvas(0, 0)

    def on_mount(self) -> None:
        self.app.app_resume_signal.subscribe(self, lambda _: self._send_cursor())

    def show(self, canvas: Canvas, theme: Theme) -> None:
        before, self.canvas = self.canvas, canvas
        is_afresh = before.box != canvas.box or theme is not self.colour_theme
        self.colour_theme = theme
        self.join_columns_if_needed()
        self._move_cursor()
        for column in self.columns:
            if is_afresh:
                column.refresh()
            elif regions := list(column.changes(before, canvas)):
                column.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for these with every frame, although the columns cover them."""
        return [Strip.blank(crop.width)] * crop.height

    def _move_cursor(self) -> None:
        """Input methods and screen readers follow it. Textual returns it there after each frame."""
        if self.is_attached and self.screen is self.app.screen:
            was_parked = self.app.cursor_position == PARKED
            self.app.cursor_position = Offset(*self.canvas.caret or PARKED)
            if was_parked != (self.app.cursor_position == PARKED):
                self._send_cursor()

    def _send_cursor(self) -> None:
        x, y = place = self.app.cursor_position
        if driver := self.app._driver:
            driver.write("\x1b[?25l" if place == PARKED else f"\x1b[{y + 1};{x + 1}H\x1b[?25h")

    def join_columns_if_needed(self) -> None:
        """A wide character cannot lie across two columns. If one would, the first takes over."""
        edges = [column.region.x for column in self.columns[1:]]
        if any(row[x : x + 1] == [""] for row in self.canvas.cells for x in edges):
            for column in self.columns[1:]:
                column.display = False
            del self.columns[1:]


class CanvasColumn(Widget, inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self, canvas_widget: CanvasWidget) -> None:
        super().__init__()
        self.canvas_widget = canvas_widget

    def on_resize(self) -> None:
        self.canvas_widget.join_columns_if_needed()

    def changes(self, before: Canvas, after: Canvas) -> Iterator[Region]:
        left, right = self.region.column_span
        for y in range(after.box.height):
            cells, old_cells = after.cells[y][left:right], before.cells[y][left:right]
            styles, old_styles = after.styles[y][left:right], before.styles[y][left:right]
            if cells != old_cells or styles != old_styles:
                last = len(cells) - 1
                while cells[last] == old_cells[last] and styles[last] == old_styles[last]:
                    last -= 1
                # One more, in case the last is the first half of a wide character.
                yield Region(0, y, min(last + 2, right - left), 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Straight from the canvas, since a column has no border, padding or tint to add."""
        left, right = self.region.column_span
        start, end = crop.column_span
        return [self._line(y, left, right).crop(start, end) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._line(y, *self.region.column_span)

    def _line(self, y: int, left: int, right: int) -> Strip:
        canvas, theme = self.canvas_widget.canvas, self.canvas_widget.colour_theme
        if y >= canvas.box.height:
            return Strip.blank(right - left, theme.style("plain"))
        cells, styles = canvas.cells[y][left:right], canvas.styles[y][left:right]
        return _strip(tuple(cells), tuple(styles), theme)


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
