"""Shapes found by where they lie: a packed R-tree, which suits a map of any size and scale."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Shape, bounds_of

BRANCHES = 6
MOST_AT_THE_TOP = 12  # So few are quicker to go through than to group.
INDEXES_KEPT = 32
LINES_KEPT = 256

# Left, top, right and bottom; then the branches within, or a shape's number. Every query unpacks
# dozens of these, which Python does fastest for a plain tuple.
Branch: TypeAlias = tuple[float, float, float, float, "Sequence[Branch] | int"]


class Index:
    """It never changes. A shape's number is its place among those given."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self.shapes = shapes
        self.leaves: Sequence[Branch] = [
            (*bounds_of(shape), number) for number, shape in enumerate(shapes)
        ]
        self.top: Sequence[Branch] = self.leaves
        while len(self.top) > MOST_AT_THE_TOP:
            self.top = list(_packed(self.top))

    def near(self, area: Rect) -> list[int]:
        """The numbers, in order, of the shapes whose bounds meet a rectangle."""
        west, north, east, south = area
        found, groups = [], [self.top]
        for group in groups:  # It grows as it is gone through.
            for left, top, right, bottom, within in group:
                if left <= east and west <= right and top <= south and north <= bottom:
                    if isinstance(within, int):
                        found.append(within)
                    else:
                        groups.append(within)
        return sorted(found)

    def at(self, point: Point) -> list[int]:
        """The numbers, in order, of the shapes that hold a point."""
        if not self.top:
            return []
        return [each for each in self.near(Rect(*point, *point)) if self.shapes[each].holds(point)]

    def along(self, start: Point, end: Point) -> Iterator[tuple[int, tuple[float, float]]]:
        """The shapes that a line touches, in no order, with how far along it enters and leaves.

        An edge counts, so nothing slips between two shapes that meet.
        """
        (x, y), (end_x, end_y) = start, end
        west, east = (x, end_x) if x < end_x else (end_x, x)
        north, south = (y, end_y) if y < end_y else (end_y, y)
        width, height = east - west, south - north
        groups = [self.top]
        while groups:
            for left, top, right, bottom, within in groups.pop():
                if left > east or west > right or top > south or north > bottom:
                    continue
                # The bounds of a long slanting line meet many boxes that lie wholly to one side.
                aside = (top + bottom - 2 * y) * (end_x - x) - (left + right - 2 * x) * (end_y - y)
                if abs(aside) > (bottom - top) * width + (right - left) * height + 1:
                    continue
                if not isinstance(within, int):
                    groups.append(within)
                elif span := self.shapes[within].crossing(start, end):
                    yield within, span

    def blocks(self, start: Point, end: Point) -> bool:
        return any(self.along(start, end))

    def in_sight(self, start: Point, end: Point) -> bool:
        """Whether nothing stands between two points. A shape does not hide whoever is inside it."""
        return not self.top or _in_sight(self, start, end)

    def clear_for(self, start: Point, end: Point) -> float | None:
        """How far a line runs before it enters a shape; None if it enters none."""
        if not self.top:
            return None
        clear = None
        for number, (enters, _) in self.along(start, end):
            if (clear is None or enters < clear) and not self.shapes[number].holds(start):
                clear = enters
        return clear


@lru_cache(maxsize=LINES_KEPT)
def _in_sight(index: Index, start: Point, end: Point) -> bool:
    """The rules of one turn ask about the same few lines many times."""
    for number, _ in index.along(start, end):
        if not (index.shapes[number].holds(start) or index.shapes[number].holds(end)):
            return False
    return True


@lru_cache(maxsize=INDEXES_KEPT)
def index_of(shapes: tuple[Shape, ...]) -> Index:
    """The same index for the same shapes, so that what is known of it outlasts an undo."""
    return Index(shapes)


def _packed(branches: Sequence[Branch]) -> Iterator[Branch]:
    """Neighbours grouped by Sort-Tile-Recursive: into columns, and then down each column."""
    by_x = sorted(branches, key=lambda branch: branch[0] + branch[2])
    in_a_column = BRANCHES * math.ceil(math.sqrt(len(branches) / BRANCHES))
    for first in range(0, len(by_x), in_a_column):
        column = sorted(by_x[first : first + in_a_column], key=lambda each: each[1] + each[3])
        for place in range(0, len(column), BRANCHES):
            group = column[place : place + BRANCHES]
            lefts, tops, rights, bottoms, _ = zip(*group, strict=True)
            yield min(lefts), min(tops), max(rights), max(bottoms), group
