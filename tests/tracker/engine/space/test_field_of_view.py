"""Shapely is the oracle: a cell is seen if the line to its centre meets no wall."""

from itertools import product
from random import Random

import pytest
from shapely import LineString, STRtree, box, linestrings, unary_union

from tracker.engine.space.cells import Cells, centre_of
from tracker.engine.space.field_of_view import field_of_view
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment
from tracker.engine.space.spatial_index import Index


def scattered(random):
    for number in range(14):
        x, y = random.uniform(-9, 9), random.uniform(-9, 9)
        if number % 2:
            yield Rect(x, y, x + random.uniform(0.1, 2), y + random.uniform(0.1, 2))
        else:
            # Some are level, and some upright.
            across, down = (random.choice([0, random.uniform(-4, 4)]) for _ in "xy")
            yield Segment(Point(x, y), Point(x + across, y + (down if across else 3)))


@pytest.mark.parametrize("seed", range(6))
def test_the_cells_seen_are_those_with_a_clear_line(seed):
    random = Random(seed)
    shapes = list(scattered(random))
    walls = unary_union([box(*e) if isinstance(e, Rect) else LineString(e) for e in shapes])
    eye = Point(random.uniform(-3, 3), random.uniform(-3, 3))
    seen = field_of_view(Index(shapes), eye)
    for cell in product(range(-20, 20), repeat=2):
        line = LineString([eye, tuple(map(centre_of, cell))])
        assert (cell in seen) != line.intersects(walls), cell


def test_a_long_view_past_many_walls_is_as_exact_as_a_short_one():
    random = Random(1)
    places = [Point(random.uniform(-25, 25), random.uniform(-55, 55)) for _ in range(120)]
    lines = [Segment(at, at.toward(random.choice(places), 1.5)) for at in places]
    eye, cells = Point(0.3, 0.4), list(product(range(-50, 50, 3), range(-110, 110)))
    rays = linestrings([[eye, tuple(map(centre_of, cell))] for cell in cells])
    blocked = set(STRtree(linestrings(lines)).query(rays, predicate="intersects")[0])
    seen = field_of_view(Index(lines), eye)
    assert {number for number, cell in enumerate(cells) if cell not in seen} == blocked


@pytest.mark.parametrize("y", [0.25, 0.2500001, 0.2499999])
def test_an_eye_level_with_a_row_of_cells_sees_nothing_beyond_a_wall(y):
    walls = Index([Rect(-4, -50, -3, 50), Segment(Point(3, -50), Point(3, 50))])
    seen = field_of_view(walls, Point(0, y))
    assert [column for column in range(-140, 140) if (column, 0) in seen] == list(range(-6, 6))


def test_an_eye_against_a_wall_sees_its_own_side_and_one_inside_sees_nothing():
    walls = Index([Rect(0, -50, 1, 50)])
    against = field_of_view(walls, Point(0, 0))
    assert (-4, 0) in against and (4, 0) not in against
    assert not field_of_view(walls, Point(0.5, 0))


def test_cells_are_joined_cut_and_stored_as_sets_would_be():
    random, grid = Random(1), list(product(range(-12, 12), repeat=2))
    cells, expected = Cells({}), set()
    for turn in range(20):
        x, y = random.randint(-6, 2), random.randint(-6, 2)
        area = Rect(x, y, x + random.randint(1, 4), y + random.randint(1, 4))
        inside = {cell for cell in grid if area.holds(Point(*map(centre_of, cell)))}
        assert set(cells ^ Cells.centred_in(area)) == expected ^ inside
        assert set(Cells.read(Cells.centred_in(area).added_to(cells.stored))) == expected | inside
        if turn % 3:
            cells, expected = cells | Cells.centred_in(area), expected | inside
        else:
            cells, expected = cells - Cells.centred_in(area), expected - inside
        stored = Cells.read(cells.stored)
        assert {cell for cell in grid if cell in stored} == expected
