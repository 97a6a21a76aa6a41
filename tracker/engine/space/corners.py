"""The places at which a route may turn: just off the corners of what it goes round."""

import math
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.shapes import Segment, Shape
from tracker.engine.space.spatial_index import Index


class Clearance(NamedTuple):
    """How wide of a corner a route turns. On tiles, it rounds a segment's end on whole tiles."""

    distance: float
    on_tiles: bool = False

    @property
    def farthest(self) -> float:
        """No turning place is farther than this from its shape, across or down."""
        return 1.5 * (1 if self.on_tiles else self.distance) + TOLERANCE


class Wedge(NamedTuple):
    """The inside of a bend in a wall: the bearing of its middle, and its angle to either side."""

    bearing: float
    spread: float

    def is_across(self, start: Point, end: Point, standing_off: float) -> bool:
        """Whether a leg to or from the bend plainly points into it, and so does not go round it.

        A short leg is never plain, since its ends stand off the walls by much of its length.
        """
        doubt = 4 * standing_off / math.dist(start, end)
        turn = math.atan2(end.y - start.y, end.x - start.x) - self.bearing
        return abs(math.remainder(turn, math.pi)) < self.spread - doubt


# Each place to turn, with its wedge if it is outside a bend of segments.
Corners: TypeAlias = dict[Point, Wedge | None]


def corners_of(shape: Shape, index: Index, clearance: Clearance) -> Corners:
    """Those of one shape that are not inside another."""
    corners: Corners
    if isinstance(shape, Rect):
        corners = dict.fromkeys(shape.grown(clearance.distance).corners)
    else:
        corners = _round_an_end(shape.start, index, clearance)
        corners |= _round_an_end(shape.end, index, clearance)
    return {corner: wedge for corner, wedge in corners.items() if not index.at(corner)}


def _round_an_end(end: Point, index: Index, clearance: Clearance) -> Corners:
    """Where segments meet, only the outside of a bend is worth going round."""
    near = [index.shapes[number] for number in index.near(Rect(*end, *end))]
    joined = [shape for shape in near if isinstance(shape, Segment) and end in shape]
    far_ends = [line.end if line.start == end else line.start for line in joined]
    bearings = sorted(math.atan2(far.y - end.y, far.x - end.x) for far in far_ends)
    gaps = pairwise([*bearings, bearings[0] + math.tau])
    opens, closes = max(gaps, key=lambda gap: gap[1] - gap[0])
    if (bend := closes - opens - math.pi) <= 1e-9:
        return {}
    if clearance.on_tiles:
        shifts = product((-1.0, 0.0, 1.0), repeat=2)
        return dict.fromkeys(Point(round(end.x) + x, round(end.y) + y) for x, y in shifts)
    # The corners of a path that runs alongside both walls, and turns by a right angle at most.
    turns = 1 if bend <= math.pi / 2 + 1e-9 else 2
    distance = clearance.distance / math.cos(bend / turns / 2)
    angles = [opens + math.pi / 2 + bend * (turn + 0.5) / turns for turn in range(turns)]
    wedge = Wedge((opens + closes) / 2 + math.pi, (math.pi - bend) / 2)
    offsets = [(distance * math.cos(angle), distance * math.sin(angle)) for angle in angles]
    return {Point(end.x + x, end.y + y).quantised(): wedge for x, y in offsets}
