"""The shortest route between two points: A* from corner to corner."""

import heapq
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist, inf, sqrt

from tracker.engine.space.corner_graph import Graph, graph_of
from tracker.engine.space.corners import Clearance
from tracker.engine.space.geometry import Point, Rect, length_of
from tracker.engine.space.shapes import bounds_of
from tracker.engine.space.spatial_index import Index, index_of

ROUTES_KEPT = 256
DETOURS = (0.25, 1, 4)
FEW_SHAPES = 40
FIRST_CORNERS = 4  # Most searches are over by then, and need not ask if there is a way at all.


def shortest_route(
    start: Point, goal: Point, blocks: Index, clearance: Clearance, avoiding: Sequence[Rect] = ()
) -> list[Point] | None:
    """The shortest path that turns only at the blocks' corners; None if there is none.

    `avoiding` is what blocks this route alone, such as foes. Whoever starts inside a block may
    walk out of it.
    """
    passing = tuple(area for area in avoiding if not area.holds(start))
    if not blocks.blocks(start, goal) and not any(area.crossing(start, goal) for area in passing):
        return [start, goal]
    route = _route(start, goal, blocks, clearance, passing)
    return list(route) if route else None


@lru_cache(maxsize=ROUTES_KEPT)
def _route(
    start: Point, goal: Point, blocks: Index, clearance: Clearance, avoiding: tuple[Rect, ...]
) -> tuple[Point, ...] | None:
    if left := blocks.at(start):
        blocks = index_of(tuple(e for number, e in enumerate(blocks.shapes) if number not in left))
    passing = Index(avoiding)
    if blocks.at(goal) or passing.at(goal):
        return None
    if start == goal:
        return start, goal
    graph = graph_of(blocks, clearance)
    short_way = _short_way(graph, passing, start, goal) if graph.is_open else None
    return short_way or _Search(graph, passing, start, goal).run()


def _short_way(graph: Graph, passing: Index, start: Point, goal: Point) -> tuple[Point, ...] | None:
    """The same route, if it is nearly straight, without looking all round from each corner.

    A route of a given length keeps within an ellipse, so nothing outside that can matter.
    """
    direct, margin = dist(start, goal), graph.clearance.farthest
    for detour in DETOURS:
        longest = direct + detour
        width = sqrt(longest**2 - direct**2) / 2 + margin
        near = []
        for number in graph.index.near(Rect.around([start, goal]).grown(width)):
            bounds = bounds_of(shape := graph.index.shapes[number]).grown(margin)
            if bounds.distance_to(start) + bounds.distance_to(goal) <= longest:
                near.append(shape)
        if len(near) > FEW_SHAPES:
            break
        route = _Search(Graph(Index(near), graph.clearance), passing, start, goal).run()
        if route is None or length_of(route) <= longest:
            return route
    return None


class _Search:
    def __init__(self, graph: Graph, passing: Index, start: Point, goal: Point) -> None:
        self.graph, self.passing, self.start, self.goal = graph, passing, start, goal
        self.passing_corners = {
            corner
            for area in passing.shapes
            if isinstance(area, Rect)
            for corner in area.grown(graph.clearance.distance).corners
            if not graph.index.at(corner)
        }
        self.own_points = self.passing_corners | {start, goal}
        self.walked = {start: 0.0}  # The shortest way yet found to each point.

    def run(self) -> tuple[Point, ...] | None:
        goal, walked = self.goal, self.walked
        passed: dict[Point, frozenset[Point]] = {}
        legs: list[tuple[float, float, Point, tuple[Point, ...]]] = [(0.0, 0.0, self.start, ())]
        shut_in = self._is_goal_shut_in()
        while legs:
            _, so_far, point, before = heapq.heappop(legs)
            if point in passed:
                continue
            route = (*before, point)
            if point == goal:
                return route
            if next(shut_in, False):
                return None
            onward = passed[point] = self._seen_from(point, goal)
            # Whatever the corner before could see is nearer by the straight way from there.
            for corner in onward - passed[before[-1]] if before else onward:
                farther = so_far + dist(point, corner)
                if farther <= walked.get(corner, inf):
                    walked[corner] = farther
                    heapq.heappush(legs, (farther + dist(corner, goal), farther, corner, route))
        return None

    def _is_goal_shut_in(self) -> Iterator[bool]:
        """Asked once for each corner that the search passes; true as soon as that is known.

        If no ring of walls says so, it spreads out from the goal until it meets the search. So a
        goal hemmed in by foes costs a look round them, and not round the whole map.
        """
        yield from [False] * FIRST_CORNERS
        yield self.graph.rings.part(self.start, self.goal)
        found, edge = {self.goal}, [(0.0, self.goal)]
        while edge:
            _, point = heapq.heappop(edge)
            if point in self.walked:
                return
            for corner in self._seen_from(point, self.start) - found:
                found.add(corner)
                heapq.heappush(edge, (dist(corner, self.start), corner))
            yield False
        yield True

    def _seen_from(self, point: Point, end: Point) -> frozenset[Point]:
        """The corners that a leg from this point can reach, and the route's end if it can."""
        is_own = point in self.own_points
        graph, passing = self.graph, self.passing
        sight, seen, bounds = graph.from_anywhere(point) if is_own else graph.from_corner(point)
        if passing.top and passing.near(bounds):
            seen = frozenset(each for each in seen if not passing.blocks(point, each))
        others = filter(sight.reaches, (end, *self.passing_corners))
        if also := [each for each in others if each != point and not passing.blocks(point, each)]:
            return seen.union(also)
        return seen
