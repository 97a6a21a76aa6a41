"""A* from corner to corner, round the walls and whatever one route has to avoid."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import product
from math import dist, inf

from tracker.engine.space.corner_graph import Graph, Outlook
from tracker.engine.space.distances import Distances
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Shape, bounds_of
from tracker.engine.space.sight import Sight
from tracker.engine.space.spatial_index import Index

ROUNDING = 1e-9
ESTIMATE_SHARE = 0.9999  # Estimates fall short, so that a search passes along routes that tie.


class Search:
    first_corners = 4  # Most are over by then, and need not ask if there is a way at all.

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
        self.among: frozenset[Point] = frozenset()  # If there are any, it turns at no others.
        self.longest = inf  # It finds no route that is longer.
        self.walked = {start: 0.0}  # The shortest way yet found to each point.
        self.passed: dict[Point, frozenset[Point]] = {}  # With what is seen from each.

    def keep_to(self, corners: frozenset[Point]) -> None:
        self.among = corners
        self.passing_corners &= corners

    def keep_within(self, longest: float) -> None:
        """For when there is likely to be a way."""
        self.longest, self.first_corners = longest, 50

    def run(self) -> tuple[Point, ...] | None:
        goal, walked, passed = self.goal, self.walked, self.passed
        passed_at: dict[Point, float] = {}
        legs: list[tuple[float, float, Point, tuple[Point, ...]]] = [(0.0, 0.0, self.start, ())]
        shut_in = self._is_goal_shut_in()
        while legs:
            _, so_far, point, before = heapq.heappop(legs)
            # Only a search back can find a shorter way to a point that it has passed.
            if passed_at.get(point, inf) <= so_far + ROUNDING:
                continue
            passed_at[point] = so_far
            route = (*before, point)
            if point == goal:
                return route
            if not self.among and next(shut_in, False):
                return None
            onward = passed[point] = self._seen_from(point, goal)
            # Whatever the corner before could see is nearer by the straight way from there.
            for corner in onward - passed[before[-1]] if before else onward:
                farther = so_far + dist(point, corner)
                if farther > walked.get(corner, inf):
                    continue
                if (at_least := farther + self._left(corner)) <= self.longest:
                    walked[corner] = farther
                    heapq.heappush(legs, (at_least, farther, corner, route))
        return None

    def _left(self, point: Point) -> float:
        """How far it is to the goal at least."""
        return dist(point, self.goal)

    def _is_goal_shut_in(self) -> Iterator[bool]:
        """Asked once for each corner that the search passes; true as soon as that is known.

        If no ring of walls says so, it spreads out from the goal until it meets the search. So a
        goal hemmed in by foes costs a look round them, and not round the whole map.
        """
        yield from [False] * self.first_corners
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
        passing = self.passing
        sight, seen, bounds = self._outlook_from(point)
        if self.among:
            seen &= self.among
        for number in passing.near(bounds) if passing.top else ():
            seen = seen.difference(_behind(passing.shapes[number], point, seen))
        others = self._in_sight(sight, (end, *self.passing_corners))
        if also := [each for each in others if each != point and not passing.blocks(point, each)]:
            return seen.union(also)
        return seen

    def _outlook_from(self, point: Point) -> Outlook:
        if point not in self.own_points:
            return self.graph.from_corner(point)
        if point == self.start and self.longest < inf:
            return self.graph.toward(point, self.goal, self.longest)
        return self.graph.from_anywhere(point)

    def _in_sight(self, sight: Sight, own_points: Iterable[Point]) -> Iterable[Point]:
        return filter(sight.reaches, own_points)


class SearchBack(Search):
    """Toward a place at or near an earlier search's start, whose distances lead the way."""

    first_corners = 100

    def __init__(
        self, graph: Graph, passing: Index, start: Point, goal: Point, known: Distances
    ) -> None:
        """With anything to avoid, the goal must be that very start."""
        super().__init__(graph, passing, start, goal)
        self.known = known
        self.saving = self._most_saved() if goal == known.start else self._spared_at(goal)

    def _left(self, point: Point) -> float:
        left = dist(point, self.goal)
        if point not in self.own_points:
            left = max(left, self.known.at_least(point) - self.saving)
        return left * ESTIMATE_SHARE

    def _in_sight(self, sight: Sight, own_points: Iterable[Point]) -> Iterable[Point]:
        """They have all been looked from already, and a corner sees whatever sees it."""
        if sight.eye in self.own_points:
            return super()._in_sight(sight, own_points)
        return [each for each in own_points if sight.eye in self.graph.from_anywhere(each).corners]

    def _spared_at(self, point: Point) -> float:
        """The most by which any corner is nearer to this point than to the earlier start."""
        corners = self.graph.from_anywhere(point).corners
        return max((self.known.at_least(each) - dist(each, point) for each in corners), default=0.0)

    def _most_saved(self) -> float:
        """By turning at the corners of what is avoided, which the earlier search could not."""
        at_least = self.known.at_least
        # What is left from each turn: with no more of them, and by the earlier search's account.
        onward: dict[Point, float] = {}
        spared = {turn: self._spared_at(turn) for turn in self.passing_corners}
        for turn in self.passing_corners:
            sight, corners, _ = self.graph.from_anywhere(turn)
            ways = [dist(turn, each) + at_least(each) for each in corners]
            if sight.reaches(self.goal):
                ways.append(dist(turn, self.goal))
            onward[turn] = min(ways, default=inf)
        pairs = product(self.passing_corners, repeat=2)
        return max(
            [0.0, *(spared[first] - dist(first, last) - onward[last] for first, last in pairs)]
        )


def _behind(shape: Shape, eye: Point, points: Iterable[Point]) -> list[Point]:
    """Those that a shape hides. Most are ruled out by lying, like the eye, to one side of it."""
    left, top, right, bottom = bounds_of(shape)
    west, east = left if eye.x < left else -inf, right if eye.x > right else inf
    north, south = top if eye.y < top else -inf, bottom if eye.y > bottom else inf
    beyond = [each for each in points if north <= each.y <= south and west <= each.x <= east]
    return [each for each in beyond if shape.crossing(eye, each)]
