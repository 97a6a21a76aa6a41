"""Routes and lines of sight, against shapely and an exhaustive search."""

import heapq
import math
from itertools import pairwise, product
from random import Random

import pytest
import shapely
from shapely import LineString, box
from shapely import Point as Spot

from tracker.engine.space import corner_graph, pathfinding
from tracker.engine.space.corners import Clearance
from tracker.engine.space.geometry import Point, Rect, cut_short, length_of
from tracker.engine.space.pathfinding import shortest_route
from tracker.engine.space.rings import Rings
from tracker.engine.space.shapes import Segment
from tracker.engine.space.sight import Sight
from tracker.engine.space.spatial_index import Index

CLEARANCE = Clearance(0.25)


def anywhere(random, size):
    return Point(random.uniform(0, size), random.uniform(0, size))


def rectangles(random, count=7, size=8):
    for _ in range(count):
        x, y = anywhere(random, size)
        width, height = random.sample([random.uniform(0.1, 0.5), random.uniform(1, 6)], 2)
        yield Rect(x, y, x + width, y + height)


def tiles(random, count=30, size=16):
    """Walls that meet edge to edge and corner to corner, as those of a text map do."""
    for _ in range(count):
        x, y = random.randrange(size), random.randrange(size)
        width, height = random.sample([0, random.randrange(6)], 2)
        yield Rect(x, y, x + width, y + height).grown(0.5)


def slants(random, count=4, size=12):
    """Runs of segments, which bend and cross."""
    for _ in range(count):
        points = [anywhere(random, size)]
        for _ in range(random.randint(1, 4)):
            points.append(points[-1].toward(anywhere(random, size), random.uniform(1, 5)))
        yield from (Segment(*ends) for ends in pairwise(points))


def drawn(shape):
    return box(*shape) if isinstance(shape, Rect) else LineString(shape)


def outside(random, shapes, size=12):
    solid = shapely.union_all([drawn(shape) for shape in shapes])
    while solid.intersects(Spot(point := anywhere(random, size))):
        pass
    return point


def least_length(start, goal, shapes, corners):
    """Dijkstra over every pair of corners, with shapely deciding what sees what."""
    solid = shapely.STRtree([drawn(shape) for shape in shapes])
    left, legs = {start, goal, *corners}, [(0, start)]
    while legs:
        walked, point = heapq.heappop(legs)
        if point == goal:
            return walked
        if point in left:
            left.remove(point)
            others = list(left)
            lines = shapely.linestrings([[point, other] for other in others])
            blocked = set(solid.query(lines, predicate="intersects")[0])
            for number, other in enumerate(others):
                if number not in blocked:
                    heapq.heappush(legs, (walked + math.dist(point, other), other))
    return math.inf


def checked_length(route, start, goal, shapes):
    if route is None:
        return math.inf
    assert (route[0], route[-1]) == (start, goal)
    assert not any(LineString(route).intersects(drawn(shape)) for shape in shapes)
    return length_of(route)


def least_round_rectangles(start, goal, blocks):
    corners = [each for block in blocks for each in block.grown(CLEARANCE.distance).corners]
    return least_length(start, goal, blocks, corners)


@pytest.mark.parametrize(("seed", "scatter"), list(product(range(25), [rectangles, tiles])))
def test_a_route_touches_no_block_and_none_is_shorter(seed, scatter):
    random = Random(seed)
    blocks = list(scatter(random))
    start, goal = outside(random, blocks), outside(random, blocks)
    least = pytest.approx(least_round_rectangles(start, goal, blocks))
    route = shortest_route(start, goal, Index(blocks), CLEARANCE)
    assert checked_length(route, start, goal, blocks) == least
    route = shortest_route(start, goal, Index(blocks[3:]), CLEARANCE, avoiding=blocks[:3])
    assert checked_length(route, start, goal, blocks) == least


@pytest.mark.parametrize("seed", range(30))
def test_a_route_that_hugs_slanting_walls_is_the_shortest_there_is(seed):
    random = Random(seed)
    shapes = [*slants(random), *rectangles(random, seed % 3)]
    start, goal = outside(random, shapes), outside(random, shapes)
    thickened = shapely.union_all([drawn(shape).buffer(0.001, quad_segs=2) for shape in shapes])
    corners = map(tuple, shapely.get_coordinates(thickened))
    route = shortest_route(start, goal, Index(shapes), Clearance(0.001))
    least = least_length(start, goal, shapes, corners)
    assert checked_length(route, start, goal, shapes) == pytest.approx(least, abs=0.02)


def test_a_route_turns_wide_of_a_segment_as_of_a_rectangle():
    wall = Index([Segment(Point(0, -9), Point(0, 1))])
    route = shortest_route(Point(-0.5, 0), Point(0.5, 0), wall, CLEARANCE)
    assert route == [(-0.5, 0), (-0.25, 1.25), (0.25, 1.25), (0.5, 0)]


@pytest.mark.parametrize("seed", range(10))
def test_on_tiles_a_route_turns_on_whole_tiles(seed):
    shapes = list(slants(Random(seed)))
    start, goal = Point(-2, -2), Point(14, 14)
    route = shortest_route(start, goal, Index(shapes), Clearance(0.5, on_tiles=True))
    assert checked_length(route, start, goal, shapes) < math.inf
    assert all(each == round(each) for point in route for each in point)


def test_sight_and_the_distance_to_the_first_block_agree_with_shapely():
    for seed in range(8):
        random = Random(seed)
        shapes = [*rectangles(random, 20, 30), *slants(random, 10, 30), *tiles(random, 20, 30)]
        index, solid = Index(shapes), shapely.union_all([drawn(shape) for shape in shapes])
        sight = Sight(index, eye := outside(random, shapes, 30))
        short_sight = Sight(index, eye, as_far_as=4)
        for _ in range(40):
            goal = eye.toward(anywhere(random, 30), random.expovariate(0.2))
            part = LineString([eye, goal]).intersection(solid)
            first = Spot(eye).distance(part) if part else None
            assert index.clear_for(eye, goal) == pytest.approx(first)
            assert sight.reaches(goal) == short_sight.reaches(goal) == (first is None)
            if not solid.intersects(Spot(goal)):
                assert index.in_sight(eye, goal) == (first is None)


@pytest.mark.parametrize(
    "room",
    [
        [Rect(0, 0, 4, 0), Rect(4, 0, 4, 4), Rect(0, 4, 4, 4), Rect(0, 0, 0, 4)],
        [
            Segment(Point(*a), Point(*b))
            for a, b in pairwise([(0, 0), (4, 1), (4, 4), (1, 5), (0, 0)])
        ],
    ],
)
def test_nothing_slips_between_walls_that_meet(room):
    assert shortest_route(Point(2, 2), Point(6, 6), Index(room), CLEARANCE) is None
    assert not Index(room).in_sight(Point(2, 2), Point(6, 6))


def test_rings_of_walls_part_the_points_that_shapely_finds_in_different_regions():
    verdicts = []
    for seed in range(30):
        random = Random(seed)
        shapes = [*tiles(random, 25, 12), *slants(random, 8)]
        solid = shapely.union_all([drawn(shape).buffer(1e-6, quad_segs=1) for shape in shapes])
        regions = shapely.get_parts(box(-20, -20, 40, 40) - solid)
        spots = [Point(x, y) for x, y in product(range(12), repeat=2)]
        spots = [spot for spot in spots if not solid.intersects(Spot(spot))]
        rings = Rings(Index(shapes))
        for _ in range(10):
            start, end = random.sample(spots, 2)
            own = next(region for region in regions if region.contains(Spot(start)))
            verdicts.append(rings.part(start, end))
            assert verdicts[-1] != own.contains(Spot(end))
    assert 50 < sum(verdicts) < 250


def test_one_can_walk_out_of_a_block_but_not_into_one():
    wall, inside, outside = Index([Rect(0, 0, 2, 2)]), Point(1, 1), Point(5, 1)
    assert shortest_route(inside, outside, wall, CLEARANCE) == [inside, outside]
    assert shortest_route(outside, inside, wall, CLEARANCE) is None


def test_a_path_is_cut_at_a_length():
    path = [Point(0, 0), Point(3, 0), Point(3, 4)]
    assert cut_short(path, 5) == [Point(0, 0), Point(3, 0), Point(3, 2)]
    assert cut_short(path, 9) == path
    assert cut_short(path, -1) == [Point(0, 0)]


def test_what_a_segment_loses_to_a_hole_agrees_with_shapely():
    for seed in range(100):
        random = Random(seed)
        line = Segment(anywhere(random, 9), anywhere(random, 9))
        hole = Rect.around([anywhere(random, 9), anywhere(random, 9)])
        left, expected = line.without(hole), drawn(line) - drawn(hole)
        assert sum(piece.length for piece in left) == pytest.approx(expected.length, abs=1e-4)
        assert all(expected.buffer(1e-4).contains(drawn(piece)) for piece in left)


def winding_passage(turns):
    """Walls that leave a gap at the top and the bottom by turns, in a closed box."""
    ends = [Rect(0, 0, 0, 4), Rect(2 * turns + 2, 0, 2 * turns + 2, 4)]
    sides = [Rect(0, y, 2 * turns + 2, y) for y in (0, 4)]
    baffles = [Rect(2 * n, n % 2, 2 * n, 3 + n % 2) for n in range(1, turns + 1)]
    return [*ends, *sides, *baffles]


@pytest.fixture
def looks(monkeypatch):
    """The points that searches look round from, beginning with nothing remembered."""
    eyes = []

    def sight(index, eye, margin):
        eyes.append(eye)
        return Sight(index, eye, margin)

    monkeypatch.setattr(corner_graph, "Sight", sight)
    forget()
    return eyes


def forget():
    corner_graph._graphs.clear()
    pathfinding._route.cache_clear()


def test_a_second_search_looks_round_only_from_its_own_ends(looks):
    walls = Index(winding_passage(100))
    assert len(shortest_route(Point(1, 2), Point(201, 2), walls, CLEARANCE)) > 100
    looks.clear()
    assert shortest_route(Point(1, 1), Point(201, 1), walls, CLEARANCE)
    assert sorted(looks) == [(1, 1), (201, 1)]


def test_opening_a_door_changes_little_of_the_graph(looks):
    walls, start, goal = winding_passage(100), Point(1, 2), Point(201, 2)
    assert shortest_route(start, goal, Index([*walls, Rect(101, 0, 101, 1)]), CLEARANCE)
    before = len(looks)
    looks.clear()
    assert shortest_route(start, goal, Index(walls), CLEARANCE)
    assert len(looks) < before / 5


@pytest.mark.parametrize(
    ("door", "foes"), [([Rect(100, 3, 100, 4)], []), ([], [Rect(200, 3, 200, 4)])]
)
def test_a_goal_that_is_shut_off_is_given_up_without_searching_the_map(looks, door, foes):
    walls = Index([*winding_passage(100), *door])
    assert shortest_route(Point(1, 2), Point(201, 2), walls, CLEARANCE, foes) is None
    assert len(looks) < 20


def test_a_walk_through_a_hall_of_pillars_keeps_using_what_it_has_seen(looks):
    pillars = [Rect(x, y, x + 1, y + 1) for x, y in product(range(0, 48, 4), repeat=2)]
    hall, goal = Index(pillars), Point(30, 22)
    assert shortest_route(Point(2, 2), goal, hall, CLEARANCE)
    looks.clear()
    assert shortest_route(Point(2.5, 2.5), goal, hall, CLEARANCE)
    assert len(looks) < 5


def test_in_a_wood_a_short_way_heeds_only_the_trees_beside_it(looks):
    random = Random(1)
    trees = [Rect(*at, *at).grown(0.3) for at in (anywhere(random, 40) for _ in range(200))]
    wood, detours = Index(trees), 0
    for _ in range(14):
        start = outside(random, trees, 40)
        goal = start.toward(anywhere(random, 40), 10)
        near = [tree for tree in trees if tree.distance_to(start) + tree.distance_to(goal) < 14]
        if wood.blocks(start, goal) and not wood.at(goal):
            route, detours = shortest_route(start, goal, wood, CLEARANCE), detours + 1
            least = least_round_rectangles(start, goal, near)
            assert checked_length(route, start, goal, near) == pytest.approx(least)
    assert detours > 5
    assert len(corner_graph.graph_of(wood, CLEARANCE)._from_ends) <= 3


@pytest.mark.parametrize("seed", range(5))
def test_what_is_remembered_of_other_maps_changes_no_route(seed):
    random = Random(seed)
    shapes = [*winding_passage(6), *tiles(random, 4, 12), *slants(random, 2)]
    maps = [random.sample(shapes, len(shapes) - 2) for _ in range(12)]
    ends = Point(1, 2), Point(13, 2)
    remembering = [shortest_route(*ends, Index(each), CLEARANCE) for each in maps]
    for each, route in zip(maps, remembering, strict=True):
        forget()
        assert shortest_route(*ends, Index(each), CLEARANCE) == route


@pytest.mark.parametrize("seed", range(5))
def test_earlier_ways_to_a_goal_change_no_later_one(seed):
    random = Random(seed)
    shapes = [*tiles(random, 10, 14), *slants(random, 3)]
    index, goal = Index(shapes), outside(random, shapes)
    starts = [outside(random, shapes, 16) for _ in range(10)]
    remembering = [shortest_route(start, goal, index, CLEARANCE) for start in starts]
    for start, route in zip(starts, remembering, strict=True):
        forget()
        assert shortest_route(start, goal, index, CLEARANCE) == route


@pytest.mark.parametrize("scatter", [rectangles, tiles])
def test_what_earlier_searches_learned_changes_no_route(scatter, monkeypatch):
    monkeypatch.setattr(pathfinding, "MANY_CORNERS", 1)
    learned = 0
    for seed in range(6):
        random = Random(seed)
        shapes = list(scatter(random, 12, 14))
        index, start = Index(shapes), outside(random, shapes)
        for number in range(12):
            if number % 6 == 3:
                start = outside(random, shapes)
            goal = outside(random, shapes, 16)
            foes = [goal.toward(anywhere(random, 16), 1.5) for _ in range(number % 3)]
            avoiding = [Rect(*foe, *foe).grown(0.4) for foe in foes]
            with monkeypatch.context() as afresh:
                afresh.setattr(pathfinding, "_known_way", lambda *_: None)
                afresh.setattr(corner_graph, "_graphs", corner_graph._graphs.copy())
                expected = shortest_route(start, goal, Index(shapes), CLEARANCE, avoiding)
            assert shortest_route(start, goal, index, CLEARANCE, avoiding) == expected
        learned += len(corner_graph.graph_of(index, CLEARANCE).distances)
    assert learned
