"""Routes and lines of sight, against shapely and an exhaustive search."""

import math
from itertools import combinations, pairwise
from random import Random

import pytest
from shapely import LineString, box
from shapely import Point as Spot

from tracker.engine.geometry import Point, Rect, length_of
from tracker.engine.routes import clear_for, cut_short, in_sight, shortest_route

CLEARANCE = 0.25


def scene(seed):
    """Some walls, and two points outside them all."""
    random = Random(seed)
    blocks = []
    for _ in range(7):
        x, y = random.uniform(0, 8), random.uniform(0, 8)
        width, height = random.sample([random.uniform(0.1, 0.5), random.uniform(1, 6)], 2)
        blocks.append(Rect(x, y, x + width, y + height))
    points = (Point(random.uniform(0, 12), random.uniform(0, 12)) for _ in range(100))
    start, goal, *_ = (point for point in points if not any(each.holds(point) for each in blocks))
    return start, goal, blocks


def is_clear(start, end, blocks):
    line = LineString([start, end])
    return not any(line.intersects(box(*block)) for block in blocks)


def least_length(start, goal, blocks):
    """Bellman-Ford over every corner, with shapely deciding what sees what."""
    points = [start, goal, *(each for block in blocks for each in block.grown(CLEARANCE).corners)]
    legs = [leg for leg in combinations(points, 2) if is_clear(*leg, blocks)]
    best = dict.fromkeys(points, math.inf) | {start: 0}
    for _ in points:
        for one, other in legs:
            best[one] = min(best[one], best[other] + math.dist(one, other))
            best[other] = min(best[other], best[one] + math.dist(one, other))
    return best[goal]


@pytest.mark.parametrize("seed", range(25))
def test_a_route_touches_no_block_and_none_is_shorter(seed):
    start, goal, blocks = scene(seed)
    route, least = shortest_route(start, goal, blocks, CLEARANCE), least_length(start, goal, blocks)
    assert (route is None) == (least == math.inf)
    if route:
        assert (route[0], route[-1]) == (start, goal)
        assert all(is_clear(*leg, blocks) for leg in pairwise(route))
        assert length_of(route) == pytest.approx(least)


def test_sight_and_the_distance_to_the_first_block_agree_with_shapely():
    for seed in range(200):
        start, goal, blocks = scene(seed)
        line = LineString([start, goal])
        parts = [line.intersection(box(*block)) for block in blocks]
        first = min((Spot(start).distance(part) for part in parts if part), default=None)
        assert in_sight(start, goal, blocks) == (first is None)
        assert clear_for(start, goal, blocks) == pytest.approx(first)


def test_nothing_slips_between_walls_that_meet():
    room = [Rect(0, 0, 4, 0), Rect(4, 0, 4, 4), Rect(0, 4, 4, 4), Rect(0, 0, 0, 4)]
    assert shortest_route(Point(2, 2), Point(6, 6), room, CLEARANCE) is None
    assert not in_sight(Point(2, 2), Point(6, 6), room)


def test_one_can_walk_out_of_a_block_but_not_into_one():
    wall, inside, outside = [Rect(0, 0, 2, 2)], Point(1, 1), Point(5, 1)
    assert shortest_route(inside, outside, wall, CLEARANCE) == [inside, outside]
    assert shortest_route(outside, inside, wall, CLEARANCE) is None


def test_a_path_is_cut_at_a_length():
    path = [Point(0, 0), Point(3, 0), Point(3, 4)]
    assert cut_short(path, 5) == [Point(0, 0), Point(3, 0), Point(3, 2)]
    assert cut_short(path, 9) == path
    assert cut_short(path, -1) == [Point(0, 0)]
