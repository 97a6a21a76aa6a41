"""All that can be seen from one point, found without looking at what is hidden.

The eye looks over a square that grows. The shapes within it cast shadows, and whatever lies in
shadow beyond it is passed over, a whole branch of the index at a time.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import TypeAlias

from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment, Shape
from tracker.engine.space.spatial_index import Branch, Index

FIRST_RADIUS = 3.0
GROWTH = 1.7
FEW_WALLS = 80  # With more in view, asking the index is quicker than trying each.
HAIR = 1e-9  # Radians. Shadows this close together are one.
DOUBT = 1e-6  # Radians. A bearing this far within a shadow is not there by rounding.
EVERYWHERE = Rect(-math.inf, -math.inf, math.inf, math.inf)

# From one bearing to another. It passes through due west if the first is the greater.
Arc: TypeAlias = tuple[float, float]


class Sight:
    """From an eye that is in no shape. It heeds all that comes within `margin` of being seen.

    It looks round only `as_far_as`. Of a point beyond that, it asks the index.
    """

    __slots__ = ("_as_far_as", "_index", "_shadows_beyond", "_walls", "extent", "eye")

    def __init__(
        self, index: Index, eye: Point, margin: float = 0, as_far_as: float = math.inf
    ) -> None:
        self._index = index
        self._as_far_as = as_far_as
        self.eye = eye
        self.extent = EVERYWHERE  # Nothing beyond it is seen, or could change what is.
        self._walls: list[int] = []
        self._shadows_beyond: list[tuple[float, _Shadows]] = []  # Each radius, the least first.
        shadows, radius = _Shadows(), FIRST_RADIUS
        beyond: list[Branch] = list(index.top)
        casting: list[Shape] = []
        while beyond or casting:
            square = Rect(*eye, *eye).grown(radius)
            found, beyond = _uncovered(beyond, eye, radius, margin, shadows)
            self._walls += found
            casting += [index.shapes[number] for number in found]
            casting = [shape for shape in casting if not shadows.cast(eye, shape, square)]
            if shadows.are_all_round:
                self.extent = square
                break
            self._shadows_beyond.append((radius, _Shadows(shadows.edges)))
            if radius >= as_far_as:
                break
            radius *= GROWTH

    @property
    def shapes(self) -> Iterable[Shape]:
        """Every shape that is seen, and some that are not."""
        return (self._index.shapes[number] for number in self._walls)

    @property
    def is_wide(self) -> bool:
        return len(self._walls) > FEW_WALLS

    def reaches(self, point: Point) -> bool:
        """Whether a line from the eye gets to a point without touching anything."""
        (x, y), (end_x, end_y) = self.eye, point
        left, top, right, bottom = self.extent
        if not (left <= end_x <= right and top <= end_y <= bottom):
            return False
        if self._is_deep_in_shadow(end_x - x, end_y - y):
            return False
        if self.is_wide or math.dist(self.eye, point) > self._as_far_as:
            return not self._index.blocks(self.eye, point)
        west, east = (x, end_x) if x < end_x else (end_x, x)
        north, south = (y, end_y) if y < end_y else (end_y, y)
        leaves, shapes = self._index.leaves, self._index.shapes
        for number in self._walls:
            left, top, right, bottom, _ = leaves[number]
            is_near = left <= east and west <= right and top <= south and north <= bottom
            if is_near and shapes[number].crossing(self.eye, point):
                return False
        return True

    def _is_deep_in_shadow(self, across: float, down: float) -> bool:
        """As most that is far off is. Near a shadow's edge, only the shapes themselves can tell."""
        distance = max(abs(across), abs(down))
        for radius, shadows in reversed(self._shadows_beyond):
            if radius < distance:
                bearing = math.atan2(down, across)
                return shadows.cover((bearing - DOUBT, bearing + DOUBT))
        return False


def _uncovered(
    branches: list[Branch], eye: Point, radius: float, margin: float, shadows: "_Shadows"
) -> tuple[list[int], list[Branch]]:
    """The shapes out of shadow within the radius, and the branches that lie beyond it."""
    x, y = eye
    west, north, east, south = Rect(x, y, x, y).grown(radius + margin)
    found, beyond = [], []
    while branches:
        left, top, right, bottom, within = branch = branches.pop()
        if left > east or west > right or top > south or north > bottom:
            beyond.append(branch)
        elif shadows.edges and shadows.cover(
            _arc_of(left - x - margin, top - y - margin, right - x + margin, bottom - y + margin)
        ):
            continue
        elif isinstance(within, int):
            found.append(within)
        else:
            branches += within
    return found, beyond


def _arc_of(left: float, top: float, right: float, bottom: float) -> Arc:
    """What a box covers of the horizon, seen from an origin outside it."""
    if top > 0:
        first = math.atan2(top if right > 0 else bottom, right)
        return first, math.atan2(top if left < 0 else bottom, left)
    if bottom < 0:
        first = math.atan2(bottom if left < 0 else top, left)
        return first, math.atan2(bottom if right > 0 else top, right)
    if left > 0:
        return math.atan2(top, left), math.atan2(bottom, left)
    return math.atan2(bottom, right), math.atan2(top, right)


class _Shadows:
    """The bearings in which the view is blocked."""

    __slots__ = ("edges",)

    def __init__(self, edges: Iterable[float] = ()) -> None:
        self.edges = list(edges)  # In order: where a shadow begins, where it ends, and so on.

    @property
    def are_all_round(self) -> bool:
        return self.cover((-math.pi, math.pi))

    def cover(self, arc: Arc) -> bool:
        first, last = arc
        if first > last:
            return self.cover((first, math.pi)) and self.cover((-math.pi, last))
        place = bisect_right(self.edges, first)
        return place % 2 == 1 and last <= self.edges[place]

    def cast(self, eye: Point, shape: Shape, square: Rect) -> bool:
        """Add the shadow of as much of a shape as lies in the square. True if that is all of it."""
        x, y = eye
        if isinstance(shape, Segment):
            if part := shape.inside(square):
                (start_x, start_y), (end_x, end_y) = part
                one, other = math.atan2(start_y - y, start_x - x), math.atan2(end_y - y, end_x - x)
                if other < one:
                    one, other = other, one
                self._add((one, other) if other - one < math.pi else (other, one))
            return part is shape
        left, top, right, bottom = shape
        west, north, east, south = square
        is_whole = west <= left and north <= top and right <= east and bottom <= south
        if not is_whole:
            left, top = max(left, west), max(top, north)
            right, bottom = min(right, east), min(bottom, south)
        if left <= right and top <= bottom:
            self._add(_arc_of(left - x, top - y, right - x, bottom - y))
        return is_whole

    def _add(self, arc: Arc) -> None:
        first, last = arc
        if first > last:
            self._add((first, math.pi))
            self._add((-math.pi, last))
            return
        first, last = first - HAIR, last + HAIR
        begins, ends = bisect_left(self.edges, first), bisect_right(self.edges, last)
        # An end that falls within another shadow is no edge.
        edges = [] if begins % 2 else [first]
        if ends % 2 == 0:
            edges.append(last)
        self.edges[begins:ends] = edges
