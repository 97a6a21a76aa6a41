"""The places at which a route may turn: just off the corners of what it goes round."""

import math
from itertools import pairwise, product
from typing import NamedTuple

from tracker.engine.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.index import Index
from tracker.engine.space.shapes import Segment, Shape


class Clearance(NamedTuple):
    """How wide of a corner a route turns. On tiles, it rounds a segment's end on whole tiles."""

    distance: float
    on_tiles: bool = False

    @property
    def farthest(self) -> float:
        """No turning place is farther than this from its shape, across or down."""
        return 1.5 * (1 if self.on_tiles else self.distance) + TOLERANCE


def corners_of(shape: Shape, index: Index, clearance: Clearance) -> list[Point]:
    """Those of one shape that are not inside another."""
    if isinstance(shape, Rect):
        corners = shape.grown(clearance.distance).corners
    else:
        corners = [corner for end in shape for corner in _round_an_end(end, index, clearance)]
    return [corner for corner in corners if not index.at(corner)]


def _round_an_end(end: Point, index: Index, clearance: Clearance) -> list[Point]:
    """Where segments meet, only the outside of a bend is worth going round."""
    near = [index.shapes[number] for number in index.near(Rect(*end, *end))]
    joined = [shape for shape in near if isinstance(shape, Segment) and end in shape]
    far_ends = [line.end if line.start == end else line.start for line in joined]
    bearings = sorted(math.atan2(far.y - end.y, far.x - end.x) for far in far_ends)
    gaps = pairwise([*bearings, bearings[0] + math.tau])
    opens, closes = max(gaps, key=lambda gap: gap[1] - gap[0])
    if (bend := closes - opens - math.pi) <= 1e-9:
        return []
    if clearance.on_tiles:
        shifts = product((-1.0, 0.0, 1.0), repeat=2)
        return [Point(round(end.x) + across, round(end.y) + down) for across, down in shifts]
    # The corners of a path that runs alongside both walls, and turns by a right angle at most.
    turns = 1 if bend <= math.pi / 2 + 1e-9 else 2
    distance = clearance.distance / math.cos(bend / turns / 2)
    angles = [opens + math.pi / 2 + bend * (turn + 0.5) / turns for turn in range(turns)]
    return [
        Point(end.x + distance * math.cos(angle), end.y + distance * math.sin(angle)).quantised()
        for angle in angles
    ]
