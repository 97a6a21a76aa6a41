"""The shapes that terrain has: a rectangle, or a segment at any angle."""

import math
from typing import Literal, NamedTuple, TypeAlias

from tracker.engine.space.geometry import TOLERANCE, Point, Rect

# Which diagonal of its bounds a segment is, from left to right on the screen.
Diagonal = Literal["falling", "rising"]


class Segment(NamedTuple):
    """A straight line with its ends, and without thickness."""

    start: Point
    end: Point

    @property
    def bounds(self) -> Rect:
        return Rect.around(self)

    @property
    def diagonal(self) -> Diagonal:
        left, right = sorted(self)
        return "rising" if right.y < left.y else "falling"

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def distance_to(self, point: Point) -> float:
        along, aside = _offsets(self.start, self.end, point)
        return math.hypot(max(-along, 0, along - self.length), aside)

    def holds(self, point: Point) -> bool:
        return self.distance_to(point) <= TOLERANCE

    def crossing(self, start: Point, end: Point) -> tuple[float, float] | None:
        """How far from its start a line meets this one, and how far it leaves it.

        A near miss counts, so that nothing slips between two walls whose ends were rounded.
        """
        first, first_aside = _offsets(start, end, self.start)
        last, last_aside = _offsets(start, end, self.end)
        if first_aside * last_aside > 0 and abs(first_aside) > TOLERANCE < abs(last_aside):
            return None
        if abs(first_aside) <= TOLERANCE:
            last = last if abs(last_aside) <= TOLERANCE else first
        elif abs(last_aside) <= TOLERANCE:
            first = last
        else:
            first = last = first + (last - first) * first_aside / (first_aside - last_aside)
        enters, leaves = (first, last) if first < last else (last, first)
        length = math.dist(start, end)
        if leaves < -TOLERANCE or enters > length + TOLERANCE:
            return None
        return min(max(enters, 0.0), length), min(max(leaves, 0.0), length)

    def inside(self, area: Rect) -> "Segment | None":
        """The part that lies in a rectangle."""
        if area.holds(self.start) and area.holds(self.end):
            return self
        if (span := area.crossing(*self)) is None:
            return None
        return Segment(self.start.toward(self.end, span[0]), self.start.toward(self.end, span[1]))

    def without(self, hole: "Shape") -> list["Segment"]:
        """What is left once the hole is cut out. What only touches or crosses it cuts nothing."""
        span = hole.crossing(*self)
        if span is None or span[1] - span[0] <= TOLERANCE < self.length:
            return [self]
        enters, leaves = (self.start.toward(self.end, each).quantised() for each in span)
        pieces = Segment(self.start, enters), Segment(leaves, self.end)
        return [piece for piece in pieces if piece.length > TOLERANCE]


Shape: TypeAlias = Rect | Segment


def _offsets(start: Point, end: Point, point: Point) -> tuple[float, float]:
    """How far along a line a point lies, and how far to one side of it."""
    x, y = start.x, start.y
    across, down = end.x - x, end.y - y
    if (length := math.hypot(across, down)) == 0:
        return 0.0, math.dist(start, point)
    to_x, to_y = point.x - x, point.y - y
    return (to_x * across + to_y * down) / length, (to_y * across - to_x * down) / length


def shape_in(area: Rect, diagonal: Diagonal | None) -> Shape:
    """The rectangle itself, or else one of its diagonals."""
    if diagonal is None:
        return area
    left, top, right, bottom = area
    if diagonal == "rising":
        return Segment(Point(left, bottom), Point(right, top))
    return Segment(Point(left, top), Point(right, bottom))


def bounds_of(shape: Shape) -> Rect:
    """A rectangle that holds every point that the shape holds."""
    return shape if isinstance(shape, Rect) else shape.bounds.grown(TOLERANCE)
