"""The cells whose centres can be seen from a point.

Rows are swept away from the eye, down and then up. What is still open is kept as ranges of slope,
and each shape that is passed takes its shadow out of them. The shadows are exact.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from tracker.engine.space.cells import CELL, Cells, Runs, centre_of, centred_in, merged
from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.shapes import Segment, Shape
from tracker.engine.space.spatial_index import Index

RANGE = 60  # At least this far, where nothing is in the way.
RANGE_STEP = 10  # The range's edge moves by this much, so that most steps in the open add nothing.
BAND = 4  # The index is asked about this many rows at a time.
STEP_OFF = 0.02
LEVEL = 1e-9  # A depth that is as good as level with the eye, and can still be divided by.
# Of a row. It is far more than LEVEL, or a wall's shadow on the eye's own row would end in range.
LEAST_DEPTH = 1e-4

Slopes: TypeAlias = tuple[float, float]  # From the least to the most, as distance across by depth.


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
    return Cells(dict([*downward, *upward]))


def _sweep(walls: Index, eye: Point, rows: range, limit: Rect) -> Iterator[tuple[int, Runs]]:
    x, y = eye
    west, east = limit.left - x, limit.right - x
    in_view: list[Slopes] = [(-math.inf, math.inf)]
    near, ahead = LEVEL, []
    for count, row in enumerate(rows):
        far = max(abs(centre_of(row) - y), LEAST_DEPTH)
        if in_view[0][0] < west / far or in_view[-1][1] > east / far:
            in_view = _without(_without(in_view, -math.inf, west / far), east / far, math.inf)
        if count % BAND == 0:
            depths = near * rows.step, (far + (BAND - 1) * CELL) * rows.step
            ahead = _in_the_way(walls, eye, in_view, depths, limit)
        top, bottom = sorted((y + near * rows.step, y + far * rows.step))
        for north, south, shape in ahead:
            if north <= bottom and top <= south and (shadow := _shadow(shape, eye, top, bottom)):
                in_view = _without(in_view, *shadow)
        if not in_view:
            return
        yield row, merged([centred_in(x + low * far, x + high * far) for low, high in in_view])
        near = far


def _in_the_way(
    walls: Index, eye: Point, in_view: list[Slopes], depths: tuple[float, float], limit: Rect
) -> list[tuple[float, float, Shape]]:
    """The shapes that may cast a shadow between two depths, each with its top and bottom."""
    top, bottom = sorted(eye.y + depth for depth in depths)
    numbers: set[int] = set()
    for slopes in in_view:
        edges = [eye.x + slope * abs(depth) for slope in slopes for depth in depths]
        west, east = max(min(edges), limit.left), min(max(edges), limit.right)
        numbers.update(walls.near(Rect(west, top, east, bottom)))
    return [(walls.leaves[each][1], walls.leaves[each][3], walls.shapes[each]) for each in numbers]


def _shadow(shape: Shape, eye: Point, top: float, bottom: float) -> Slopes | None:
    """Of the part of a shape that lies between two levels, both to one side of the eye."""
    if isinstance(shape, Segment) and shape.start.y != shape.end.y:
        (x, y), (end_x, end_y) = shape
        top, bottom = max(top, min(y, end_y)), min(bottom, max(y, end_y))
        lean = (end_x - x) / (end_y - y)
        upper_left = upper_right = x + (top - y) * lean
        lower_left = lower_right = x + (bottom - y) * lean
    else:
        area = shape.bounds if isinstance(shape, Segment) else shape
        top, bottom = max(top, area.top), min(bottom, area.bottom)
        upper_left = lower_left = area.left
        upper_right = lower_right = area.right
    if top > bottom:
        return None
    # A little wider, so that nothing is seen between two walls whose ends were rounded.
    left, right = eye.x + TOLERANCE, eye.x - TOLERANCE
    upper, lower = abs(top - eye.y) or LEVEL, abs(bottom - eye.y) or LEVEL
    return (
        min((upper_left - left) / upper, (lower_left - left) / lower),
        max((upper_right - right) / upper, (lower_right - right) / lower),
    )


def _without(in_view: list[Slopes], least: float, most: float) -> list[Slopes]:
    rest = []
    for low, high in in_view:
        if low < least:
            rest.append((low, min(high, least)))
        if most < high:
            rest.append((max(low, most), high))
    return rest
