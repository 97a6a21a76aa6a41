"""The cells whose centres can be seen from a point.

Rows are swept away from the eye, down and then up. What is still open is kept as ranges of slope,
and each shape that is passed takes its shadow out of them. The shadows are exact.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from tracker.engine.space.cells import CELL, Cells, Runs, centre_of, centred_in
from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.shapes import Segment, Shape
from tracker.engine.space.spatial_index import Index

RANGE = 60  # At least this far, where nothing is in the way.
RANGE_STEP = 10  # The range's edge moves by this much, so that most steps in the open add nothing.
LEAST_BAND, MOST_BAND = 2, 16  # Rows.
STEP_OFF = 0.02
LEVEL = 1e-9  # A depth that is as good as level with the eye, and can still be divided by.
# Of a row. It is far more than LEVEL, or a wall's shadow on the eye's own row would end in range.
LEAST_DEPTH = 1e-4

Slopes: TypeAlias = tuple[float, float]  # From the least to the most, as distance across by depth.
# A shape's top and bottom; its left and right at some level, and that level; and how far both
# move for each unit down. A plain tuple is the fastest to unpack.
Outline: TypeAlias = tuple[float, float, float, float, float, float]


@lru_cache(maxsize=4096)
def in_the_open(walls: Index, point: Point) -> Point | None:
    """The point, or one just off the edge that it lies on. None if it is inside a shape."""
    near = (Point(point.x + x, point.y + y) for x, y in product((0, -STEP_OFF, STEP_OFF), repeat=2))
    return next((each for each in near if not walls.at(each)), None)


@lru_cache(maxsize=256)
def field_of_view(walls: Index, point: Point) -> Cells:
    """Nothing is seen from inside a shape."""
    if (eye := in_the_open(walls, point)) is None:
        return Cells({})
    x, y = (round(each / RANGE_STEP) * RANGE_STEP for each in eye)
    limit = Rect(x, y, x, y).grown(RANGE + RANGE_STEP / 2)
    top, bottom = centred_in(limit.top, limit.bottom)
    below = math.ceil(eye.y / CELL - 0.5)
    downward = _sweep(walls, eye, range(below, bottom), limit)
    upward = _sweep(walls, eye, range(below - 1, top - 1, -1), limit)
    return Cells(downward | upward)


def _sweep(walls: Index, eye: Point, rows: range, limit: Rect) -> dict[int, Runs]:
    (x, y), way = eye, rows.step
    west, east = limit.left - x, limit.right - x
    in_view: list[Slopes] = [(-math.inf, math.inf)]
    seen: dict[int, Runs] = {}
    near = LEVEL
    for band in _bands(rows):
        depths = [abs(centre_of(row) - y) for row in band]
        depths[0] = max(depths[0], LEAST_DEPTH)
        ahead = _in_the_way(walls, eye, in_view, (near * way, depths[-1] * way), limit)
        nears_an_edge = in_view[0][0] < west / depths[-1] or in_view[-1][1] > east / depths[-1]
        for row, far in zip(band, depths, strict=True):
            if nears_an_edge and (in_view[0][0] < west / far or in_view[-1][1] > east / far):
                in_view = _without(_without(in_view, -math.inf, west / far), east / far, math.inf)
            top, bottom = (y + near, y + far) if way > 0 else (y - far, y - near)
            for outline in ahead:
                is_on_row = outline[0] <= bottom and top <= outline[1]
                if is_on_row and (shadow := _shadow(outline, x, y, top, bottom)):
                    in_view = _without(in_view, *shadow)
            if not in_view:
                return seen
            seen[row], near = _runs_at(far, in_view, x), far
    return seen


def _bands(rows: range) -> Iterator[range]:
    """The index is asked about a band at a time. Farther off less is in view, so they widen."""
    first = 0
    while first < len(rows):
        height = min(LEAST_BAND + first // 2, MOST_BAND)
        yield rows[first : first + height]
        first += height


def _runs_at(depth: float, in_view: list[Slopes], x: float) -> Runs:
    runs: Runs = ()
    for low, high in in_view:
        first, end = centred_in(x + low * depth, x + high * depth)
        if runs and first <= runs[-1][1]:
            runs = (*runs[:-1], (runs[-1][0], end))
        elif first < end:
            runs += ((first, end),)
    return runs


def _in_the_way(
    walls: Index, eye: Point, in_view: list[Slopes], depths: tuple[float, float], limit: Rect
) -> list[Outline]:
    """The shapes that cast a shadow on what is in view, between two depths."""
    (x, y), (near, far) = eye, map(abs, depths)
    top, bottom = sorted([y + depths[0], y + depths[1]])
    numbers: set[int] = set()
    for low, high in in_view:
        west, east = x + low * (far if low < 0 else near), x + high * (near if high < 0 else far)
        numbers.update(walls.near(Rect(max(west, limit.left), top, min(east, limit.right), bottom)))
    found, outlines = [], _outlines_of(walls)
    for number in numbers:
        least, most = _shadow(outlines[number], x, y, top, bottom) or (math.inf, -math.inf)
        for low, high in in_view:
            if least <= high and low <= most:
                found.append(outlines[number])
                break
    return found


@lru_cache(maxsize=4)
def _outlines_of(walls: Index) -> list[Outline]:
    return [_outline(shape) for shape in walls.shapes]


def _outline(shape: Shape) -> Outline:
    left, top, right, bottom = shape.bounds if isinstance(shape, Segment) else shape
    if isinstance(shape, Segment) and top != bottom:
        (x, y), (end_x, end_y) = shape
        return top, bottom, x, x, y, (end_x - x) / (end_y - y)
    return top, bottom, left, right, top, 0.0


def _shadow(outline: Outline, x: float, y: float, top: float, bottom: float) -> Slopes | None:
    """Of the part of a shape that lies between two levels, both to one side of an eye at x, y."""
    north, south, left, right, level, lean = outline
    # This runs hundreds of times for each look, and `min` and `max` would double its cost.
    top, bottom = north if top < north else top, south if south < bottom else bottom
    if top > bottom:
        return None
    upper, lower = abs(top - y) or LEVEL, abs(bottom - y) or LEVEL
    upper_shift, lower_shift = (top - level) * lean, (bottom - level) * lean
    # A little wider, so that nothing is seen between two walls whose ends were rounded.
    west, east = x + TOLERANCE, x - TOLERANCE
    one, other = (left + upper_shift - west) / upper, (left + lower_shift - west) / lower
    least = one if one < other else other
    one, other = (right + upper_shift - east) / upper, (right + lower_shift - east) / lower
    return least, other if one < other else one


def _without(in_view: list[Slopes], least: float, most: float) -> list[Slopes]:
    rest = []
    for low, high in in_view:
        if low < least:
            rest.append((low, high if high < least else least))
        if most < high:
            rest.append((low if most < low else most, high))
    return rest
