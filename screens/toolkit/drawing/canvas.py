"""A grid of cells to draw a screen on, with the places that the mouse can press."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from screens.toolkit.drawing.cells import cells_of, fit, width_of
from tracker.engine.views.elements import Line


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column beyond it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, columns: int, rows: int) -> "Box":
        width, height = self.width - 2 * columns, self.height - 2 * rows
        return Box(self.x + columns, self.y + rows, width, height)

    def row(self, index: int) -> "Box":
        return Box(self.x, self.y + index, self.width, 1)

    def side_by_side(self, width: int) -> tuple["Box", "Box"]:
        """Two frames that share an edge, the first this wide."""
        second = self._replace(x=self.x + width - 1, width=self.width - width + 1)
        return self._replace(width=width), second

    def one_above_the_other(self, height: int) -> tuple["Box", "Box"]:
        second = self._replace(y=self.y + height - 1, height=self.height - height + 1)
        return self._replace(height=height), second

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Canvas:
    """A style is some words of the theme, such as 'bad bold' or 'plain selected'."""

    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self.cells = [[" "] * width for _ in range(height)]
        self.styles = [["plain"] * width for _ in range(height)]
        # Whatever was drawn last is on top, and is the one to answer.
        self.clicks: list[tuple[Box, Callable[[int, int], object]]] = []
        self.wheels: list[tuple[Box, Callable[[int], object]]] = []
        # Where something is being asked. No notice may cover these.
        self.questions: list[Box] = []
        # The cell in which the terminal's own cursor is shown, if anything is being typed.
        self.caret: tuple[int, int] | None = None

    def write(self, x: int, y: int, text: str, style: str = "plain", width: int = 9999) -> int:
        """Write text, cut short to the width, and give the column after it."""
        _, _, columns, rows = self.box
        if not (0 <= y < rows and x >= 0):
            return x
        cells = cells_of(text)
        if len(cells) > width or len(cells) > columns - x:
            cells = cells_of(fit(text, min(width, columns - x)))
        return self._lay(x, y, cells, [style] * len(cells))

    def _lay(self, x: int, y: int, cells: Sequence[str], styles: list[str]) -> int:
        row, end = self.cells[y], x + len(cells)
        # Half of a wide character must not be left behind on either side.
        if cells and not row[x]:
            row[x - 1] = " "
        if cells and end < len(row) and not row[end]:
            row[end] = " "
        row[x:end] = cells
        self.styles[y][x:end] = styles
        return end

    def write_caret(self, x: int, y: int, character: str = " ") -> int:
        """Not in reverse, which a terminal's block cursor would turn back and so hide."""
        self.caret = x, y
        return self.write(x, y, character, "strong underline")

    def write_right(self, right: int, y: int, text: str, style: str = "plain") -> int:
        """Write text that ends before this column, and give the column where it begins."""
        x = max(0, right - width_of(text))
        self.write(x, y, text, style, right - x)
        return x

    def write_line(self, x: int, y: int, line: Line, width: int) -> int:
        cells: list[str] = []
        styles: list[str] = []
        for text, tone in line:
            cells += cells_of(text)
            styles += [tone] * (len(cells) - len(styles))
        is_cut = len(cells) > width
        if not is_cut and self.box.holds(x, y) and x + len(cells) <= self.box.width:
            return self._lay(x, y, cells, styles)
        right, last = x + width, len(line) - 1
        for index, (text, tone) in enumerate(line):
            if is_cut and x + width_of(text) >= right:
                return self.write(x, y, text if index == last else f"{text}…", tone, right - x)
            x = self.write(x, y, text, tone)
        return x

    def write_lines(self, box: Box, lines: Sequence[Line]) -> None:
        """As many as the box has rows for."""
        for y, line in enumerate(lines[: box.height], box.y):
            self.write_line(box.x, y, line, box.width)

    def put(self, x: int, y: int, glyph: str, style: str) -> None:
        """One narrow character, where nothing wide has been written."""
        self.cells[y][x] = glyph
        self.styles[y][x] = style

    def clear(self, box: Box) -> None:
        for y in range(box.y, box.bottom):
            self.write(box.x, y, " " * box.width)

    def shade(self, box: Box, word: str) -> None:
        """Add a word, such as 'selected', to the style of everything in the box."""
        for styles in self.styles[box.y : box.bottom]:
            styles[box.x : box.right] = [f"{each} {word}" for each in styles[box.x : box.right]]

    def on_click(self, box: Box, action: Callable[[], object]) -> None:
        self.clicks.append((box, lambda x, y: action()))

    def text(self) -> str:
        return "\n".join("".join(row) for row in self.cells)
