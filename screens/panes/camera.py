"""Which part of the ground the map shows."""

import math
from collections.abc import Sequence

from screens.toolkit.drawing.canvas import Box
from tracker.engine.space.geometry import Point, Rect

# A cell is about twice as tall as it is wide, so a row spans twice a column: circles are round.
ROW = 2
ZOOM = 1.4
CLOSEST, FARTHEST = 0.03, 1e7
LEAST_SPAN = 6
MARGIN = 0.8
# The view holds still until the fight leaves it, or would fit this much closer.
SLACK = 1.5


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10 and their like that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least * 0.999)


class Camera:
    def __init__(self) -> None:
        self.centre = Point(0, 0)
        self.scale = FARTHEST  # The ground that one column spans.
        self.follows = True
        self.whole_tiles = False
        self.box = Box(0, 0, 1, 1)

    @property
    def step(self) -> float:
        """How far the map cursor moves at a press."""
        step = round_step(self.scale)
        return max(1, step) if self.whole_tiles else step

    def place(self, x: float, y: float) -> tuple[float, float]:
        """The column and row of a position, with how far across the cell it lies."""
        box = self.box
        column = (x - self.centre.x) / self.scale + 0.5
        row = (y - self.centre.y) / (self.scale * ROW) + 0.5
        return box.x + box.width // 2 + column, box.y + box.height // 2 + row

    def cell(self, point: Point) -> tuple[int, int]:
        column, row = self.place(*point)
        return math.floor(column), math.floor(row)

    def point(self, x: int, y: int) -> Point:
        box = self.box
        return Point(
            self.centre.x + (x - box.x - box.width // 2) * self.scale,
            self.centre.y + (y - box.y - box.height // 2) * self.scale * ROW,
        )

    def rounded_point(self, x: int, y: int) -> Point:
        step = self.step
        return Point(*(round(each / step) * step for each in self.point(x, y))).quantised()

    @property
    def area(self) -> Rect:
        box = self.box
        return Rect(*self.point(box.x, box.y), *self.point(box.right - 1, box.bottom - 1))

    def shows(self, point: Point) -> bool:
        return self.box.holds(*self.cell(point))

    def frame(self, box: Box, points: Sequence[Point], cursor: Point | None) -> None:
        """Fit the fight, unless the user has taken the camera. The cursor is always in view."""
        resized = (box.width, box.height) != (self.box.width, self.box.height)
        self.box = box
        if self.follows:
            self._fit([*points, *([cursor] if cursor else [])] or [Point(0, 0)], resized)
        elif cursor and not self.shows(cursor):
            self.centre = cursor

    def _fit(self, points: Sequence[Point], resized: bool) -> None:
        area = Rect.around(points).grown(MARGIN)
        columns, rows = max(1, self.box.width - 1), max(1, self.box.height - 1)
        scale = max(
            (area.right - area.left) / columns,
            (area.bottom - area.top) / (rows * ROW),
            LEAST_SPAN / min(columns, rows * ROW),
        )
        if self.whole_tiles:
            # Each tile is then a whole number of cells, or each cell a whole number of tiles.
            scale = 0.25 if scale <= 0.25 else math.ceil(scale * 2) / 2
        if resized or self.scale > scale * SLACK or not all(map(self.shows, points)):
            self.scale = scale
            x, y = area.centre
            self.centre = Point(round(x), round(y)) if self.whole_tiles else area.centre

    def zoom(self, steps: int, on: Point | None = None) -> None:
        self.follows = False
        self.scale = min(max(self.scale * ZOOM**steps, CLOSEST), FARTHEST)
        self.centre = on or self.centre

    def pan(self, across: int, down: int) -> None:
        self.follows = False
        stride = 4 * self.scale
        self.centre = Point(self.centre.x + across * stride, self.centre.y + down * stride)

    def refit(self) -> None:
        self.follows, self.scale = True, FARTHEST
