"""The cells whose centres can be seen from a point.

Rows are swept away from the eye, down and then up. What is still open is kept as ranges of slope,
and each shape that is passed takes its shadow out of them. The shadows are exact.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from tracker.engine.space.cells import CELL, Cells, Runs, centre_of, centred_in, merged
from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.shapes import Segment, Shape
from tracker.engine.space.spatial_index import Index

RANGE = 60  # At least this far, where nothing is in the way.
RANGE_STEP = 10  # The range's edge moves by this much, so that most steps in the open add nothing.
LEVEL = 1e-9  # A depth that is as good as level with the eye, and can still be divided by.

Slopes: TypeAlias = tuple[float, float]  # From the least to the most, as distance across by depth.


@lru_cache(maxsize=256)
def field_of_view(walls: Index, eye: Point) -> Cells:
    """A shape does not block the view of an eye that is inside it."""
    x, y = (round(each / RANGE_STEP) * RANGE_STEP for each in eye)
    limit = Rect(x, y, x, y).grown(RANGE + RANGE_STEP / 2)
    top, bottom = centred_in(limit.top, limit.bottom)
    below = math.ceil(eye.y / CELL - 0.5)
    downward = _sweep(walls, eye, range(below, bottom), limit)
    upward = _sweep(walls, eye, range(below - 1, top - 1, -1), limit)
    return Cells(dict([*downward, *upward]))


def _sweep(walls: Index, eye: Point, rows: range, limit: Rect) -> Iterator[tuple[int, Runs]]:
    x, y = eye
    around_eye = walls.at(eye)
    in_view: list[Slopes] = [(-math.inf, math.inf)]
    near = LEVEL
    for row in rows:
        far = max(abs(centre_of(row) - y), 2 * LEVEL)
        in_view = _without(in_view, -math.inf, (limit.left - x) / far)
        in_view = _without(in_view, (limit.right - x) / far, math.inf)
        if not in_view:
            return
        least, most = in_view[0][0], in_view[-1][1]
        top, bottom = sorted((y + near * rows.step, y + far * rows.step))
        west, east = min(least * near, least * far), max(most * near, most * far)
        for number in walls.near(Rect(x + west, top, x + east, bottom)):
            if number not in around_eye:
                shadow = _shadow(walls.shapes[number], eye, top, bottom)
                in_view = _without(in_view, *shadow) if shadow else in_view
        yield row, merged(centred_in(x + low * far, x + high * far) for low, high in in_view)
        near = far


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
