"""Walks over random maps, against shapely."""

from random import Random

import pytest
from shapely import LineString, box

from tracker.engine.log.entries import Moved

PACE = 9
WADING = 3


def random_box(random):
    left, top = random.uniform(-8, 7), random.uniform(-8, 7)
    corners = (left, top, left + random.uniform(0.1, 5), top + random.uniform(0.1, 5))
    return [round(each, 2) for each in corners]


@pytest.mark.parametrize("seed", range(12))
def test_a_walk_touches_no_wall_and_pays_for_each_metre_of_water(gm, seed):
    random = Random(seed)
    walls, pool = [random_box(random) for _ in range(4)], random_box(random)
    gm.do(f"system mud-open\nadd Ada pace={PACE} at=-9,-9\nstart")
    for kind, area in [("waist-deep", pool), *(("wall", wall) for wall in walls)]:
        gm.do("terrain {} {},{} {},{}".format(kind, *area))

    paths = []
    while gm.get("ada.at") != [13, 13]:
        (moved,) = [entry.event for entry in gm.do("move 13,13").log]
        assert isinstance(moved, Moved)
        path = LineString(moved.path)
        paths.append(path)
        assert not any(path.intersects(box(*wall)) for wall in walls)
        cost = path.length + (WADING - 1) * path.intersection(box(*pool)).length
        assert gm.get("ada.walked") == pytest.approx(cost, abs=1e-4)
        assert cost == pytest.approx(PACE, abs=1e-4) or gm.get("ada.at") == [13, 13]
        gm.do("end")
    assert len(paths) > 3
