"""Players cannot tell a secret door from wall, or a secret pit from floor, until it is found."""

from itertools import product
from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import Pair, assert_alike
from tracker import systems
from tracker.engine.space.geometry import Point
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.store.games.library import FileLibrary
from tracker.table import Table

MAPPED = [name for name in systems.names() if systems.load(name).views.unit]
WALLS = "terrain wall 40,0 50,1\nterrain wall 40,5 49,8 line\nterrain wall 60,0 60,9"
HALL = "add Ada player=on at=0,0\nadd Bran at=-20,0\nterrain wall 0.5,-5 1.5,5"


def ground(gm, viewer):
    return {each.kind for each in LiveView(gm.fight, viewer).board.ground}


def turn_of(gm, name):
    gm.do("start")
    while gm.question or gm.fight.active.name != name:
        gm.do(f"answer {gm.question.default}" if gm.question else "end")


@pytest.mark.parametrize("system", MAPPED)
def test_a_pair_of_fights_that_differ_in_secret_terrain(home, system):
    lines = FileLibrary().demo(system).splitlines()
    script = "\n".join([*(e for e in lines if e and not e.startswith(("#", "start"))), WALLS])
    kinds = systems.load(system).terrain
    way = "door" if "door" in kinds else "clear"
    secrets = [f"{way} 44,0 45,1", f"{way} 43,6 46,7 line", f"{way} 60,3 60,4"]
    secrets += [f"{kind} 40,20 42,22" for kind in ("pit", "water", "ice") if kind in kinds][:1]
    pair = Pair(home, script, "\n".join([script, *(f"terrain {e} secret" for e in secrets)]))
    pair.lead("start")
    assert pair.follow() and len(pair.play(2)) == 2
    assert_alike(pair.plain, pair.twin)
    assert ground(pair.plain, GM) != ground(pair.twin, GM)


def test_a_maps_notes_and_secret_doors_are_the_gms(home, tmp_path):
    room = '"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}]'
    door = '"doors": [{"x": 3, "y": 1, "type": 6}]'
    note = '"notes": [{"text": "Gold", "pos": {"x": 1, "y": 1}}]'
    far_room = room.replace("]", ', {"x": 4, "y": 0, "w": 1, "h": 3}]')
    (tmp_path / "plain").write_text(f"{{{far_room}}}", "utf-8")
    (tmp_path / "twin").write_text(f"{{{far_room}, {door}, {note}}}", "utf-8")
    scripts = (f'add Ada player=on\nmap from "{tmp_path / name}"' for name in ("plain", "twin"))
    pair = Pair(home, *scripts)
    assert_alike(pair.plain, pair.twin)
    assert [each.label for each in LiveView(pair.twin.fight, GM).board.markers] == ["Gold"]


def test_a_secret_door_is_found_by_opening_it(home):
    gm = GameMaster(Table(home, seed=1))
    gm.do(f"system wojac\n{HALL}\nterrain door 0.5,-1 1.5,1 secret")
    assert (ground(gm, PLAYERS), ground(gm, GM)) == ({"wall"}, {"wall", "secret door"})
    turn_of(gm, "Ada")
    gm.do("open")
    assert ground(gm, PLAYERS) == {"wall", "doorway"}


def test_a_secret_opening_is_found_by_walking_through(home):
    gm = GameMaster(Table(home, seed=1))
    gm.do(f"system mud-open\n{HALL}\nterrain clear 0.5,-1 1.5,1 secret")
    turn_of(gm, "Ada")
    assert gm.fight.state.terrain.as_it_seems.at(Point(1, 0))
    assert gm.do("move 3,0").log[-1].public == "Found: secret opening"
    assert not gm.fight.state.terrain.as_it_seems.at(Point(1, 0))


@pytest.mark.parametrize("command", ["set Ada.at 11,11", "terrain reveal 10,10"])
def test_a_secret_pit_is_found_by_someone_in_sight_or_revealed(home, command):
    gm = GameMaster(Table(home))
    gm.do("system wojac\nadd Ada\nterrain pit 10,10 12,12 secret\nadd Rat hidden=on at=11,11")
    assert "No secret" in gm.refused("terrain reveal 0,0 9,9").message
    assert ground(gm, PLAYERS) == set()
    gm.do(command)
    assert ground(gm, PLAYERS) == {"pit"}
    gm.do("undo")
    assert ground(gm, PLAYERS) == set()


@pytest.mark.parametrize("seed", range(5))
def test_players_walls_cover_the_same_ground_however_they_were_painted(home, seed):
    random, seen = Random(seed), []
    corners = [[random.randint(0, 6) for _ in range(4)] for _ in range(5)]
    for _ in range(2):
        gm = GameMaster(Table(home))
        gm.do("system gezo")
        for left, top, right, bottom in random.sample(corners, len(corners)):
            gm.do(f"terrain wall {left},{top} {right},{bottom}")
        terrain = gm.fight.state.terrain
        for point in map(Point._make, product(range(-1, 8), repeat=2)):
            assert bool(terrain.at(point)) == bool(terrain.as_it_seems.at(point))
        seen.append(terrain.as_it_seems.stored)
    assert seen[0] == seen[1]


def test_nobody_is_placed_in_a_secret_door(home):
    wall = "terrain wall -1,-1 1,1"
    pair = Pair(home, f"{wall}\nadd Ada", f"{wall}\nterrain door -1,-1 1,1 secret\nadd Ada")
    assert_alike(pair.plain, pair.twin, ["json"])
