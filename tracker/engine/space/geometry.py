"""Points, circles and rectangles on a continuous map. Y grows down the screen."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.engine.numbers import figure, quantise

# Stored positions are quantised, so two distances this close are the same distance.
TOLERANCE = 1e-5
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")

new_tuple = tuple.__new__  # Twice as fast as a named tuple's own constructor.


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        """As a command takes it."""
        return f"{figure(self.x, 6)},{figure(self.y, 6)}"

    def distance_to(self, other: "Point") -> float:
        return math.dist(self, other)

    def toward(self, other: "Point", distance: float) -> "Point":
        """The point this far along the line to the other; a negative distance leads away."""
        length = math.dist(self, other)
        if length == 0:
            return self
        (x, y), (other_x, other_y) = self, other
        share = distance / length
        return new_tuple(Point, (x + (other_x - x) * share, y + (other_y - y) * share))

    def quantised(self) -> "Point":
        return Point(quantise(self.x), quantise(self.y))


def length_of(path: Sequence[Point]) -> float:
    if len(path) == 2:
        return math.dist(*path)
    return sum(map(math.dist, path, path[1:]))


def cut_short(path: Sequence[Point], length: float) -> list[Point]:
    """The first stretch of a path, or all of it if it is no longer than that."""
    kept = [path[0]]
    for start, end in pairwise(path):
        if (leg := start.distance_to(end)) > length:
            return [*kept, start.toward(end, length)] if length > 0 else kept
        kept.append(end)
        length -= leg
    return kept


def leads_toward(start: Point, end: Point, place: Point) -> bool:
    """Whether a line gets any nearer to a place than it starts."""
    x, y = start.x, start.y
    return (place.x - x) * (end.x - x) + (place.y - y) * (end.y - y) > 0


def distance_from_line(start: Point, end: Point, place: Point) -> float:
    """How near a line comes to a place, between its ends."""
    if not leads_toward(start, end, place):
        return math.dist(start, place)
    if not leads_toward(end, start, place):
        return math.dist(end, place)
    area = (place.y - start.y) * (end.x - start.x) - (place.x - start.x) * (end.y - start.y)
    return abs(area) / math.dist(start, end)


def circle_entry(start: Point, end: Point, centre: Point, radius: float) -> float | None:
    """How far from its start the line enters the circle; None if it starts inside or misses."""
    length, gap = math.dist(start, end), math.dist(start, centre)
    if length == 0 or gap <= radius + TOLERANCE or gap > length + radius + TOLERANCE:
        return None
    x, y = start.x, start.y
    nearest = ((centre.x - x) * (end.x - x) + (centre.y - y) * (end.y - y)) / length
    half_chord_squared = radius**2 - (gap**2 - nearest**2)
    if nearest <= 0 or half_chord_squared < 0:
        return None
    entry = nearest - math.sqrt(half_chord_squared)
    return min(entry, length) if entry <= length + TOLERANCE else None


class Rect(NamedTuple):
    """A rectangle with its edges. It may be as thin as a line."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def corners(self) -> list[Point]:
        return [Point(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]

    def grown(self, by: float) -> "Rect":
        left, top, right, bottom = self
        return new_tuple(Rect, (left - by, top - by, right + by, bottom + by))

    def holds(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def meets(self, other: "Rect") -> bool:
        """Whether the two overlap or touch."""
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def distance_to(self, point: Point) -> float:
        across = max(self.left - point.x, 0, point.x - self.right)
        down = max(self.top - point.y, 0, point.y - self.bottom)
        return math.hypot(across, down)

    def crossing(self, start: Point, end: Point) -> tuple[float, float] | None:
        """How far from its start the line enters this rectangle, and how far it leaves it."""
        (x, y), (end_x, end_y), (left, top, right, bottom) = start, end, self
        enters, leaves = 0.0, 1.0
        for origin, change, low, high in (x, end_x - x, left, right), (y, end_y - y, top, bottom):
            if change == 0:
                if not low <= origin <= high:
                    return None
                continue
            first, second = (low - origin) / change, (high - origin) / change
            if change < 0:
                first, second = second, first
            if first > enters:
                enters = first
            if second < leaves:
                leaves = second
            if enters > leaves:
                return None
        length = math.dist(start, end)
        return enters * length, leaves * length

    def without(self, hole: "Rect") -> list["Rect"]:
        """What is left once the hole is cut out."""
        if not (
            _overlaps(self.left, self.right, hole.left, hole.right)
            and _overlaps(self.top, self.bottom, hole.top, hole.bottom)
        ):
            return [self]
        top, bottom = max(self.top, hole.top), min(self.bottom, hole.bottom)
        pieces = []
        if self.top < hole.top:
            pieces.append(self._replace(bottom=hole.top))
        if hole.bottom < self.bottom:
            pieces.append(self._replace(top=hole.bottom))
        if self.left < hole.left:
            pieces.append(Rect(self.left, top, hole.left, bottom))
        if hole.right < self.right:
            pieces.append(Rect(hole.right, top, self.right, bottom))
        return pieces


def _overlaps(low: float, high: float, hole_low: float, hole_high: float) -> bool:
    if low == high:
        return hole_low <= low <= hole_high
    return max(low, hole_low) < min(high, hole_high)


def bearing(start: Point, end: Point) -> str:
    angle = math.atan2(end.y - start.y, end.x - start.x)
    return COMPASS[round(angle / math.tau * len(COMPASS)) % len(COMPASS)]
