"""Lines of sight, and the shortest way round rectangles that block it."""

import heapq
from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.geometry import Point, Rect


def obstacles(start: Point, end: Point, blocks: Sequence[Rect]) -> list[Rect]:
    """The blocks that a line touches. An edge counts, so nothing slips between two that meet."""
    left, right = (start.x, end.x) if start.x < end.x else (end.x, start.x)
    top, bottom = (start.y, end.y) if start.y < end.y else (end.y, start.y)
    return [
        block
        for block in blocks
        if block.left <= right
        and left <= block.right
        and block.top <= bottom
        and top <= block.bottom
        and block.crossing(start, end)
    ]


def in_sight(start: Point, end: Point, blocks: Sequence[Rect]) -> bool:
    """Whether nothing stands between two points. A block does not hide whoever is inside it."""
    return all(block.holds(start) or block.holds(end) for block in obstacles(start, end, blocks))


def clear_for(start: Point, end: Point, blocks: Sequence[Rect]) -> float | None:
    """How far a line runs before it enters a block; None if it enters none."""
    ahead = [block for block in obstacles(start, end, blocks) if not block.holds(start)]
    return min((span[0] for block in ahead if (span := block.crossing(start, end))), default=None)


def cut_short(path: Sequence[Point], length: float) -> list[Point]:
    """The first stretch of a path, or all of it if it is no longer than that."""
    kept = [path[0]]
    for start, end in pairwise(path):
        if (leg := start.distance_to(end)) > length:
            return [*kept, start.toward(end, length)] if length > 0 else kept
        kept.append(end)
        length -= leg
    return kept


def shortest_route(
    start: Point, goal: Point, blocks: Sequence[Rect], clearance: float
) -> list[Point] | None:
    """The shortest path that turns only this far off the blocks' corners; None if there is none.

    Whoever starts inside a block may walk out of it.
    """
    # Most of a large map is never in the way, so a block is considered only once a path hits it.
    considered: list[Rect] = []
    route: list[Point] | None = [start, goal]
    while route:
        hit = [
            block
            for leg in pairwise(route)
            for block in obstacles(*leg, blocks)
            if not block.holds(start)
        ]
        if not hit:
            return route
        considered += dict.fromkeys(hit)
        route = _search(start, goal, considered, clearance)
    return None


def _search(start: Point, goal: Point, blocks: list[Rect], clearance: float) -> list[Point] | None:
    """A* from corner to corner. A leg is checked only when it is the best one left."""
    corners = [corner for block in blocks for corner in block.grown(clearance).corners]
    unreached = {point: point.distance_to(goal) for point in (goal, *corners, start)}
    legs: list[tuple[float, float, Point, list[Point]]] = [(0.0, 0.0, start, [])]
    while legs:
        _, walked, point, before = heapq.heappop(legs)
        if point not in unreached or (before and obstacles(before[-1], point, blocks)):
            continue
        route = [*before, point]
        if point == goal:
            return route
        del unreached[point]
        for onward, left in unreached.items():
            farther = walked + point.distance_to(onward)
            heapq.heappush(legs, (farther + left, farther, onward, route))
    return None
