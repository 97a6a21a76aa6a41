"""Circles and rectangles, against shapely."""

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from tracker.engine.space.geometry import Point, Rect, circle_entry, distance_from_line

coordinates = st.integers(-40, 40).map(lambda quarters: quarters / 4)
points = st.builds(Point, coordinates, coordinates)
rects = st.builds(lambda a, b: Rect.around([a, b]), points, points).filter(
    lambda rect: rect.left < rect.right and rect.top < rect.bottom
)


@given(points, points, points, st.integers(1, 40).map(lambda n: n / 4 + 0.013))
def test_a_line_enters_a_circle_where_shapely_says(start, end, centre, radius):
    assume(start != end and start.distance_to(centre) > radius)
    inside = shapely.LineString([start, end]) & shapely.Point(centre).buffer(radius, quad_segs=2000)
    entry = circle_entry(start, end, centre, radius)
    if inside.is_empty:
        assert entry is None
    else:
        assert entry == pytest.approx(shapely.Point(start).distance(inside), abs=1e-3)


@given(points, points, points)
def test_a_line_comes_as_near_as_shapely_says(start, end, place):
    line = shapely.LineString([start, end]) if start != end else shapely.Point(start)
    expected = line.distance(shapely.Point(place))
    assert distance_from_line(start, end, place) == pytest.approx(expected, abs=1e-9)


def test_leaving_a_circle_is_no_entry():
    assert circle_entry(Point(1, 0), Point(5, 0), Point(0, 0), 2) is None


@given(points, points, rects)
def test_a_line_crosses_a_rectangle_where_shapely_says(start, end, rect):
    assume(start != end)
    inside = shapely.LineString([start, end]) & shapely.box(*rect)
    crossing = rect.crossing(start, end)
    assert (crossing is None) == inside.is_empty
    if crossing:
        assert crossing[0] == pytest.approx(shapely.Point(start).distance(inside), abs=1e-9)
        assert crossing[1] - crossing[0] == pytest.approx(inside.length, abs=1e-9)


@given(rects, rects)
def test_cutting_a_hole_leaves_what_shapely_leaves(rect, hole):
    left = shapely.union_all([shapely.box(*piece) for piece in rect.without(hole)])
    assert (left ^ (shapely.box(*rect) - shapely.box(*hole))).area == 0


def test_a_gap_can_be_cut_in_a_wall_as_thin_as_a_line():
    assert Rect(2, -5, 2, 5).without(Rect(2, -1, 2, 1)) == [Rect(2, -5, 2, -1), Rect(2, 1, 2, 5)]
