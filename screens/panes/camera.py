"""Which part of the ground the map shows."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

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
# Among walls the camera stands back far enough to show the room, and no closer than this scale.
LEAST_ROOM, CLOSEST_IN_A_ROOM = 9, 0.25
MOST_COLUMNS_A_SQUARE = 8
# Beyond this scale a melee is a knot, so the camera goes there only to hold the action.
LEGIBLE = 0.8
VIEWPOINTS_KEPT = 4


class Subject(NamedTuple):
    """What the camera follows."""

    action: Sequence[Point]
    # More to show if it can be done legibly, the best first.
    surroundings: Sequence[Sequence[Point]] = ()
    cursor: Point | None = None
    square: Rect | None = None  # One square of the map's grid, if it has one.
    is_walled: bool = False


class Viewpoint(NamedTuple):
    box: Box
    centre: Point
    scale: float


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
        self._square_size = 0.0
        self._earlier: deque[Viewpoint] = deque(maxlen=VIEWPOINTS_KEPT)

    @classmethod
    def at(cls, viewpoint: Viewpoint) -> "Camera":
        camera = cls()
        camera.box, camera.centre, camera.scale = viewpoint
        return camera

    @property
    def viewpoint(self) -> Viewpoint:
        return Viewpoint(self.box, self.centre, self.scale)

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

    def frame(self, box: Box, subject: Subject) -> None:
        """Follow the subject, unless the user has taken the camera. The cursor is always shown."""
        resized = (box.width, box.height) != (self.box.width, self.box.height)
        self.box, cursor = box, subject.cursor
        self._square_size = _size_of(subject.square)
        if self.follows and resized:
            self.refit()
        if not self.follows:
            if cursor and not self.shows(cursor):
                self.centre = cursor
        elif subject.is_walled:
            self._follow_among_walls(subject)
        else:
            self._follow_in_the_open([*subject.action, *([cursor] if cursor else [])])

    def take_in(self, box: Box, points: Sequence[Point], square: Rect | None) -> None:
        """Show all of these, as large as they can be."""
        self.box, area = box, Rect.around(points or [Point(0, 0)])
        self._square_size = _size_of(square)
        scale = max(self._scale_for(area), LEAST_SPAN / self._shorter_side)
        # A scale that suits the grid is clearer, unless it would waste much of the room.
        on_the_grid = _on_the_grid(scale, square)
        if square and scale > _size_of(square):
            # A half cell to each square is worth the spare row and column.
            self._aim(area, _size_of(square), square)
            if all(map(self.shows, area.grown(-self.scale / 2).corners)):
                return
        self._aim(area, on_the_grid if on_the_grid <= scale * SLACK else scale, square)

    def _follow_in_the_open(self, points: Sequence[Point]) -> None:
        area = Rect.around(points or [Point(0, 0)]).grown(MARGIN)
        scale = max(self._scale_for(area), LEAST_SPAN / self._shorter_side)
        scale = self._in_whole_tiles(scale)
        if self.scale > scale * SLACK or not all(map(self.shows, points)):
            x, y = area.centre
            self.scale = scale
            self.centre = Point(round(x), round(y)) if self.whole_tiles else area.centre

    def _follow_among_walls(self, subject: Subject) -> None:
        cursor = [subject.cursor] if subject.cursor else []
        closest = max(LEAST_ROOM / self._shorter_side, CLOSEST_IN_A_ROOM)
        closest = max(closest, _size_of(subject.square) / MOST_COLUMNS_A_SQUARE)

        def scale_for(points: Sequence[Point]) -> float:
            scale = max(self._scale_for(Rect.around(points).grown(MARGIN)), closest)
            return self._in_whole_tiles(_on_the_grid(scale, subject.square))

        # The action is always shown whole, and the rest only if that costs it little.
        needed = scale_for(subject.action)
        farthest = max(needed, min(LEGIBLE, needed * SLACK))
        wishes = ([*subject.action, *more, *cursor] for more in (*subject.surroundings, ()))
        points = next((each for each in wishes if scale_for(each) <= farthest), None)
        # A cursor that has left the action behind is followed alone.
        points, scale = (points, scale_for(points)) if points else (cursor, needed)
        in_view = cursor or subject.action

        def will_do(viewpoint: Viewpoint) -> bool:
            inner = Camera.at(viewpoint._replace(box=self.box.inset(1, 0)))
            return viewpoint.scale <= scale * SLACK and all(map(inner.shows, in_view))

        if will_do(self.viewpoint):
            return
        if self.scale <= scale * SLACK:
            self._earlier.appendleft(self.viewpoint)
            scale = max(scale, self.scale)
        # When the turn comes back to a room, the room is where it was.
        if not cursor and (earlier := next(filter(will_do, self._earlier), None)):
            _, self.centre, self.scale = earlier
        else:
            self._aim(Rect.around(points), scale, subject.square)

    @property
    def _shorter_side(self) -> int:
        """In columns."""
        return max(1, min(self.box.width - 1, (self.box.height - 1) * ROW))

    def _scale_for(self, area: Rect) -> float:
        columns, rows = max(1, self.box.width - 1), max(1, self.box.height - 1)
        return max((area.right - area.left) / columns, (area.bottom - area.top) / (rows * ROW))

    def _in_whole_tiles(self, scale: float) -> float:
        """Each tile is then a whole number of cells, or each cell a whole number of tiles."""
        if not self.whole_tiles:
            return scale
        return 0.25 if scale <= 0.25 else math.ceil(scale * 2) / 2

    def _aim(self, area: Rect, scale: float, square: Rect | None) -> None:
        """Cells keep to the grid's lines, so that walls keep their shape as the camera moves."""
        width, height = scale, scale * ROW
        left, top = (square.left, square.top) if square else (-width / 2, -height / 2)
        # With an even number of cells, the middle one lies half a cell past the pane's middle.
        x = area.centre.x + (0 if self.box.width % 2 else width / 2)
        y = area.centre.y + (0 if self.box.height % 2 else height / 2)
        self.scale = scale
        self.centre = Point(
            left + (math.floor((x - left) / width) + 0.5) * width,
            top + (math.floor((y - top) / height) + 0.5) * height,
        )

    def zoom(self, steps: int, on: Point | None = None) -> None:
        self.follows = False
        self.scale = min(max(self.scale * ZOOM**steps, CLOSEST), FARTHEST)
        # A half cell to each square is the farthest view in which every corridor shows.
        if ZOOM**-0.5 < self._square_size / self.scale <= ZOOM**0.5:
            self.scale = self._square_size
        self.centre = on or self.centre

    def pan(self, across: int, down: int) -> None:
        self.follows = False
        stride = 4 * self.scale
        self.centre = Point(self.centre.x + across * stride, self.centre.y + down * stride)

    def refit(self) -> None:
        self.follows, self.scale = True, FARTHEST
        self._earlier.clear()


def _size_of(square: Rect | None) -> float:
    return square.right - square.left if square else 0


def _on_the_grid(least: float, square: Rect | None) -> float:
    """The closest scale, from this one out, at which a square is a whole number of half cells."""
    size = _size_of(square)
    return size / math.floor(size / least) if size >= least else least
