"""Walls at any angle, and mazes, in every game with a map and an autopilot."""

from random import Random

import pytest
from shapely import LineString, box

from tests.support.gm import GameMaster
from tracker import systems
from tracker.engine.language.pasted_map import map_command
from tracker.engine.log.entries import Moved
from tracker.engine.space.geometry import Point
from tracker.engine.space.shapes import Segment
from tracker.store.sharing.feed import read_feed
from tracker.table import Table

SYSTEMS = [systems.load(name) for name in systems.names()]
ON_A_MAP = [each.name for each in SYSTEMS if each.views.unit and each.has_autopilot]


def duel(gm, system, terrain, one, other):
    sheet = next(iter(gm.table.library.sheets(system)))
    gm.do(f"system {system}\n{terrain}")
    gm.do(f'add Ada from="{sheet}" side=a at={one}\nadd Bran from="{sheet}" side=b at={other}')
    gm.do("start")


def play(gm, turns):
    """The paths walked, until the two meet."""
    paths = []
    for _ in range(turns):
        log = list(gm.do("auto").log)
        while gm.question:
            log += gm.do(f"answer {gm.question.default}").log
        paths += [entry.event.path for entry in log if isinstance(entry.event, Moved)]
        ada, bran = gm.fight.fighters
        walls = gm.fight.state.terrain.only("wall", "door").index
        if ada.distance_to(bran) < 3 and walls.in_sight(ada.at, bran.at):
            return [path for path in paths if len(path) > 1]
    raise AssertionError("They never met")


@pytest.mark.parametrize("system", ON_A_MAP)
def test_foes_with_a_slanting_wall_between_them_walk_round_it(gm, system):
    duel(gm, system, "terrain wall -4,-3 5,4 line", "0,1", "0,0")
    paths = play(gm, 60)
    assert paths
    assert not any(LineString(path).intersects(LineString([(-4, -3), (5, 4)])) for path in paths)


# In the countdown, an attack on someone out of reach is a charge round the wall.
@pytest.mark.parametrize("system", [each for each in ON_A_MAP if each != "wojac-countdown"])
def test_no_blow_passes_a_slanting_wall_until_it_is_erased(gm, system):
    duel(gm, system, "terrain wall -40,-30 50,39 line", "0,1", "0,0")
    attack = f"attack {'Bran' if gm.fight.active.name == 'Ada' else 'Ada'}"
    assert "wall" in gm.refused(attack).message
    gm.do(f"terrain clear -2,-2 2,2\n{attack}")


def maze(cells):
    random, size = Random(1), 2 * cells + 1
    rows, trail = [["#"] * size for _ in range(size)], [(1, 1)]
    rows[1][1] = "."
    while trail:
        x, y = trail[-1]
        onward = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        onward = [(a, b) for a, b in onward if 0 < a < size and 0 < b < size and rows[b][a] == "#"]
        if onward:
            a, b = random.choice(onward)
            rows[b][a] = rows[(y + b) // 2][(x + a) // 2] = "."
            trail.append((a, b))
        else:
            trail.pop()
    return map_command("\n".join(map("".join, rows)))


@pytest.mark.parametrize("system", ON_A_MAP)
def test_foes_find_each_other_in_a_maze(gm, system):
    duel(gm, system, maze(7), "1,1", "13,13")
    walls = [box(*patch.area).buffer(-1e-4) for patch in gm.fight.state.terrain]
    for path in play(gm, 400):
        assert not any(LineString(path).intersects(wall) for wall in walls)


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
def test_a_slanting_door_replaces_the_wall_under_it_and_is_opened(gm, system):
    walls = ["0,0 8,6", "8,6 0,6", "0,6 0,0"]
    terrain = [*(f"terrain wall {ends} line" for ends in walls), "terrain door 4,3 4.8,3.6 line"]
    duel(gm, system, "\n".join(terrain), "1,5", "8,0")
    assert [patch.kind for patch in gm.fight.terrain_at(Point(4.4, 3.3))] == ["door"]
    play(gm, 100)
    assert [patch.kind for patch in gm.fight.terrain_at(Point(4.4, 3.3))] == ["doorway"]


def shapes(gm):
    return [patch.shape for patch in gm.fight.state.terrain]


def test_a_line_is_erased_in_part_by_a_rectangle_or_along_its_length(gm):
    gm.do("terrain wall 0,8 8,0 line\nterrain clear 2,0 3,9")
    assert shapes(gm) == [Segment((0, 8), (2, 6)), Segment((3, 5), (8, 0))]
    gm.do("terrain clear 8,0 6,2 line\nterrain clear 0,0 9,9 line")
    assert shapes(gm) == [Segment((0, 8), (2, 6)), Segment((3, 5), (6, 2))]
    gm.do("undo\nundo\nundo")
    assert shapes(gm) == [Segment((0, 8), (8, 0))]


def test_a_line_that_cannot_be_is_refused(gm):
    assert "not water" in gm.refused("terrain water 0,0 3,4 line").message
    assert "two different points" in gm.refused("terrain wall 1,1 1,1 line").message


def test_a_line_is_saved_and_shared_and_a_rectangle_is_stored_without_a_diagonal(gm, tmp_path):
    gm.do("add Ada\nterrain wall 0,0 1,2\nterrain wall 5,1 2,3 line")
    gm.table.save_as("Cave")
    gm.table.share(feed := tmp_path.resolve() / "cave.feed")
    reopened = GameMaster(Table.open(gm.table.home, "Cave"))
    assert reopened.table.encounter.history.state["state"]["terrain"] == [
        {"kind": "wall", "area": [0, 0, 1, 2], "level": 1},
        {"kind": "wall", "area": [2, 1, 5, 3], "level": 1, "diagonal": "rising"},
    ]
    assert shapes(reopened)[1] == Segment((2, 3), (5, 1))
    assert [ground.diagonal for ground in read_feed(feed).board.ground] == [None, "rising"]
