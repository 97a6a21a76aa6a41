"""Which corners see which. It is worked out as searches need it, and kept for the next."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import dist
from typing import NamedTuple

from tracker.engine.space.corners import Clearance, Corners, corners_of
from tracker.engine.space.distances import Distances
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.rings import Rings
from tracker.engine.space.shapes import Shape, bounds_of
from tracker.engine.space.sight import Sight
from tracker.engine.space.spatial_index import Index

GRAPHS_KEPT = 8
ENDS_KEPT = 200
DISTANCES_KEPT = 16
GOALS_KEPT = 64
MOST_CHANGES = 16  # With more shapes changed than this, a graph starts afresh.


class Outlook(NamedTuple):
    """What is seen from a point, and the corners among it that a route may go on to."""

    sight: Sight
    corners: frozenset[Point]
    bounds: Rect  # Of the lines to those corners.


class Graph:
    def __init__(self, index: Index, clearance: Clearance) -> None:
        self.index = index
        self.clearance = clearance
        self.rings = Rings(index)
        self.is_open = False  # Whether the latest look took in many shapes, as in a wood.
        self.distances: deque[Distances] = deque(maxlen=DISTANCES_KEPT)  # The latest first.
        # By how much the latest routes to some goals were longer than the straight line.
        self.detours: dict[Point, float] = {}
        # A bend of segments may be left by a leg on which it cannot be reached.
        self.is_two_way = all(isinstance(shape, Rect) for shape in index.shapes)
        self._shapes = frozenset(index.shapes)
        self._corners: dict[Shape, Corners] = {}
        self._from_corners: dict[Point, Outlook] = {}
        self._from_ends: dict[Point, Outlook] = {}
        self._latest_start: Point | None = None

    def from_corner(self, corner: Point) -> Outlook:
        if (outlook := self._from_corners.get(corner)) is None:
            outlook = self._from_corners[corner] = self._look_from(corner)
        return outlook

    def from_anywhere(self, point: Point) -> Outlook:
        """There is no end to such points, so only the latest are remembered."""
        if (outlook := self._from_ends.get(point)) is None:
            if len(self._from_ends) >= ENDS_KEPT:
                self._from_ends.clear()
            outlook = self._from_ends[point] = self._look_from(point)
        return outlook

    def note_detour(self, goal: Point, detour: float) -> None:
        if len(self.detours) >= GOALS_KEPT:
            self.detours.clear()
        self.detours[goal] = detour

    def toward(self, eye: Point, goal: Point, longest: float) -> Outlook:
        """It may lack the corners that no route of this length could turn at, and is not kept.

        If there is a second search from one place there may be many, which share a whole outlook.
        """
        if eye in self._from_ends or eye == self._latest_start:
            return self.from_anywhere(eye)
        self._latest_start = eye
        return self._look_from(eye, lambda turn: dist(eye, turn) + dist(turn, goal) <= longest)

    def _look_from(self, eye: Point, is_wanted: Callable[[Point], bool] | None = None) -> Outlook:
        margin = self.clearance.farthest
        sight = Sight(self.index, eye, margin)
        self.is_open = sight.is_wide
        near: set[Point] = set()
        for shape in sight.shapes:
            if (corners := self._corners.get(shape)) is None:
                corners = self._corners[shape] = corners_of(shape, self.index, self.clearance)
            for corner, wedge in corners.items():
                if corner == eye or corner in near or (is_wanted and not is_wanted(corner)):
                    continue
                if not (wedge and wedge.is_across(eye, corner, margin)):
                    near.add(corner)
        seen = frozenset(filter(sight.reaches, near))
        return Outlook(sight, seen, Rect.around([eye, *seen]))

    def changes_from(self, other: "Graph") -> frozenset[Shape]:
        return self._shapes ^ other._shapes

    def inherit(self, other: "Graph") -> None:
        """Take over the outlook of each corner that is out of sight of all that has changed."""
        kept = other._from_corners.copy()
        for shape in self.changes_from(other):
            changed = bounds_of(shape).grown(self.clearance.farthest)
            kept = {at: each for at, each in kept.items() if not each.sight.extent.meets(changed)}
        self._from_corners = kept


_graphs: deque[Graph] = deque(maxlen=GRAPHS_KEPT)  # The latest first.


def graph_of(index: Index, clearance: Clearance) -> Graph:
    """A new one begins with what still holds of the likest, such as before a door was opened."""
    alike = [graph for graph in _graphs.copy() if graph.clearance == clearance]
    if graph := next((each for each in alike if each.index is index), None):
        with suppress(ValueError):  # Another thread may have just done so.
            _graphs.remove(graph)
    else:
        graph = Graph(index, clearance)
        likest = min(alike, key=lambda other: len(graph.changes_from(other)), default=None)
        if likest and len(graph.changes_from(likest)) <= MOST_CHANGES:
            graph.inherit(likest)
    _graphs.appendleft(graph)
    return graph
