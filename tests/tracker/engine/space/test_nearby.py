import math
from random import Random

import pytest
import shapely

from tests.support.gm import GameMaster
from tracker.engine.space.geometry import Point
from tracker.engine.space.nearby import foes_along, foes_by_distance, foes_within
from tracker.table import Table


@pytest.fixture
def crowd(home):
    """On whole metres, so that many stand equally far apart, or just on the edge of a search."""
    gm, random = GameMaster(Table(home)), Random(1)
    gm.do("system mud-open")
    for number in range(40):
        side, status = random.choice("abc"), random.choice(["active", "active", "fleeing", "dead"])
        at = f"{random.randint(-6, 6)},{random.randint(-6, 6)}"
        gm.do(f"add F{number} side={side} status={status} at={at}")
    return gm.fight


def foes_of(crowd, fighter):
    return [each for each in crowd.fighters if each.side != fighter.side and each.status != "dead"]


@pytest.mark.parametrize("distance", [0, 1, 2.5, 5, 100])
def test_the_foes_within_a_distance_include_its_edge_and_keep_their_order(crowd, distance):
    for fighter in crowd.fighters:
        for centre in (None, Point(0, 0)):
            place = centre or fighter.at
            near = [foe for foe in foes_of(crowd, fighter) if math.dist(place, foe.at) <= distance]
            assert foes_within(crowd, fighter, distance, centre) == near


def test_foes_come_nearest_first_and_as_added_when_they_tie(crowd):
    for fighter in crowd.fighters:
        ranked = sorted(foes_of(crowd, fighter), key=fighter.distance_to)
        assert list(foes_by_distance(crowd, fighter)) == ranked


def test_the_foes_along_a_line_include_all_who_are_near_it(crowd):
    for fighter in crowd.fighters:
        start, end = fighter.at, Point(2, -1)
        line = shapely.LineString([start, end])
        foes, found = foes_of(crowd, fighter), foes_along(crowd, fighter, start, end, 1)
        near = [foe.id for foe in foes if line.distance(shapely.Point(foe.at)) <= 1]
        assert set(near) <= {foe.id for foe in found} <= {foe.id for foe in foes}
