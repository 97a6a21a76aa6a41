"""In every game with a map: dormant foes, and the party's march up to them."""

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import assert_alike
from tracker.analysis.playout import Autopilot, Start
from tracker.engine.marching.map_cursor import march_aim
from tracker.engine.space.geometry import Point
from tracker.table import Table

GAMES = ["wojac", "wojac-countdown", "gezo", "mud-d100", "mud-open", "plain"]
# A wall runs down x = 10 as far as y = 6. Behind it is the guard, and south of it the way round.
PARTY = """
terrain wall 10,-30 10,6
add Ada player=yes at=0,0
add Bo player=yes at=0,1
fog on
"""
GUARD = "add Guard at=13,0"
# Two rooms, with a door between them at 10,0 and an empty closet before that.
ROOMS = """
system wojac
terrain wall -2,-5 20,-5 line
terrain wall -2,5 20,5 line
terrain wall -2,-5 -2,5 line
terrain wall 20,-5 20,5 line
terrain wall 5,-5 5,5 line
terrain wall 10,-5 10,5 line
terrain door 5,-0.5 5,0.5 line
terrain door 10,-0.5 10,0.5 line
add Ada player=yes at=0,0
add Bo player=yes at=0,1
fog on
"""


@pytest.fixture
def gm(home):
    return GameMaster(Table(home, seed=1))


def play(gm, script):
    for command in script.strip().splitlines():
        gm.do(command)
        for _ in range(50):
            if gm.question:
                gm.do(f"answer {gm.question.default}")


def begin(home, system, *more):
    gm = GameMaster(Table(home, seed=1))
    gm.do(f"system {system}")
    if system == "plain":
        gm.do("rule map on")
    play(gm, "\n".join([PARTY.strip(), *more, "start"]))
    return gm


def at(gm, name):
    return Point(gm.get(f"{name}.x"), gm.get(f"{name}.y"))


def public_log(gm):
    return [entry.text for entry in gm.table.encounter.public_entries()][::-1]


def deciders(gm, turns):
    names = set()
    for _ in range(turns):
        names.add(gm.fight.decider.name)
        play(gm, "end")
    return names


@pytest.mark.parametrize("system", GAMES)
def test_a_foe_out_of_sight_takes_no_turn_until_woken(home, system):
    gm = begin(home, system, GUARD)
    assert deciders(gm, 5) == {"Ada", "Bo"}
    assert at(gm, "guard") == Point(13, 0)
    gm.do("wake guard")
    assert "Guard" in deciders(gm, 6)
    assert gm.refused("wake guard").message == "Guard is not dormant"
    assert not any("Guard" in line for line in public_log(gm))


@pytest.mark.parametrize("system", GAMES)
def test_players_cannot_tell_whether_anyone_is_dormant(home, system):
    empty, guarded = begin(home, system), begin(home, system, GUARD)
    for gm in (empty, guarded):
        play(gm, "end\nmarch 7,0\nend")
    assert_alike(empty, guarded, ["json", "md"])


@pytest.mark.parametrize("system", GAMES)
def test_a_march_halts_at_first_sight_and_the_fight_is_on(home, system):
    gm = begin(home, system, GUARD)
    play(gm, "march 13,-2")
    leader, follower = sorted([at(gm, "ada"), at(gm, "bo")], key=lambda point: -point.x)
    assert 9 < leader.x < 12
    assert leader.y > 5
    assert 0.7 <= leader.distance_to(follower) < 3
    assert gm.fight.state.seconds > 0
    assert "Guard comes into view" in public_log(gm)
    assert not gm.fight.system.faults(gm.fight)
    assert "Guard" in deciders(gm, 3)
    assert "Guard is still in the fight" in gm.refused("march 0,0").message


def test_the_clock_runs_at_the_pace_of_the_slowest_and_slower_with_a_burden(home):
    gm = begin(home, "mud-open", "set ada.pace 10", "set bo.pace 2")
    gm.do("march 0,-19")  # Bo ends a metre behind, having walked 19 m.
    assert gm.get("round") == 1 + 10
    gm.do("set bo.status unconscious\nmarch 0,-49")
    assert gm.get("round") == 11 + 2 * 3
    assert at(gm, "bo") == Point(0, -48)
    assert "Bo is carried" in public_log(gm)


def test_doors_are_opened_on_the_way_and_the_last_one_halts_it(gm):
    play(gm, f"{ROOMS}add Guard at=15,0\nadd Cook at=10.5,4\nmarch 18,0")
    assert at(gm, "ada") == Point(9.6, 0)
    assert not gm.fight.state.terrain.only("door")
    assert (gm.get("guard.status"), gm.get("cook.status")) == ("active", "dormant")
    gm.do("undo")
    assert len(gm.fight.state.terrain.only("door")) == 2


def test_no_march_goes_through_a_secret_door(gm):
    play(gm, f"{ROOMS}terrain door 10,-0.5 10,0.5 line secret\nstart")
    assert "The only way to 18,0 is secret" in gm.refused("march 18,0").message
    assert gm.refused("march 40,0").message == "The party has no way to 40,0"
    play(gm, "terrain reveal 10,0\nmarch 18,0")
    assert at(gm, "ada") == Point(18, 0)


def test_the_places_offered_where_there_is_no_door(gm):
    rows = '"#########" "#.......#" "#######.#" "#######.#" "#######.#" "#.......#" "#########"'
    play(gm, f"system mud-open\nmap {rows}\nadd Ada player=yes at=1,1\nadd Rat at=1,5")
    play(gm, "fog on\nstart")
    toward_the_rat, stop = march_aim(gm.fight).stops()
    assert toward_the_rat.at == Point(1, 5)
    assert stop.label == "the unknown to the east"
    assert 6.5 < stop.at.x < 7.5
    assert stop.at.y > 1.5


def test_exploring_spends_no_lactate(gm):
    play(gm, ROOMS)
    lactate = gm.get("ada.lactate")
    play(gm, "march 8,3\nmarch 0,0\nadvance 10")
    assert gm.get("ada.lactate") == lactate


def test_an_ambush_lets_the_party_come_close(gm):
    play(gm, f"{ROOMS}add Wolf from=Wolf at=18,1 hidden=on\norder wolf ambush\nmarch 12,0")
    assert at(gm, "ada") == Point(12, 0)
    play(gm, "march 19,0")
    assert 2.4 < at(gm, "ada").distance_to(at(gm, "wolf")) <= 3
    for _ in range(12):
        play(gm, "auto")
    assert gm.get("ada.pcr") == gm.get("bo.pcr") == 3
    assert any(line.startswith("Something") for line in public_log(gm))
    assert not any("Wolf" in line for line in public_log(gm))


@pytest.mark.parametrize(
    "command", ["fog off", "order guard walk 13,9", "set ada.at 13,5", "hurt guard 1", "wake *"]
)
def test_what_else_wakes_a_foe(home, command):
    gm = begin(home, "mud-open", GUARD)
    gm.do(command)
    assert gm.get("guard.status") == "active"


def test_a_latecomer_out_of_sight_is_dormant_and_one_on_an_errand_is_not(home):
    gm = begin(home, "wojac", GUARD, "order guard walk 13,20")
    play(gm, "add Cook at=13,-5")
    assert (gm.get("guard.status"), gm.get("cook.status")) == ("active", "dormant")


def test_a_simulation_fights_those_who_wait(home):
    gm = begin(home, "mud-open", GUARD)
    ending = Autopilot(Start.of(gm.table.encounter), seed=1).play(0)
    assert set(ending.statuses.values()) - {"active", "dormant"}


def test_a_game_without_a_map_has_no_march(gm):
    gm.do("system janus\nadd Ada player=yes")
    assert "has no map" in gm.refused("march 1,1").message


TWO_ROOMS = "terrain wall 5,-20 5,20 line\nfog on"


@pytest.mark.parametrize("lurking", ["hidden=on at=2,2", "at=9,0"])
def test_a_foe_who_was_never_met_makes_no_truce(gm, lurking):
    gm.do(f"system mud-d100\n{TWO_ROOMS}\nadd Ada player=yes at=0,0\nadd Rat at=1,0")
    gm.do(f"add Spy {lurking}\norder spy walk 9,1\nstart")
    assert gm.do("finish").log[-1].text == "The fight ends in a truce"
    gm.do("undo\nset rat.status dead")
    ending = gm.do("finish").log[-1]
    assert (ending.text, ending.public) == ("Victory to party", "The fight is over")


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
@pytest.mark.parametrize(
    ("scene", "at", "left"),
    [(TWO_ROOMS, "6,0", 3), (TWO_ROOMS, "-20,0", 3), (TWO_ROOMS, "4,0", 2), ("", "-20,0", 2)],
)
def test_in_fog_an_ambusher_keeps_his_pcr_until_he_sees_a_foe_near(gm, system, scene, at, left):
    gm.do(f"system {system}\n{scene}\nadd Ada player=yes at=0,0\nadd Rat at=0,15")
    gm.do(f"add Spy hidden=on at={at}\norder spy ambush\nstart")
    if gm.get("spy.status") == "dormant":
        gm.do("wake spy")
        while gm.get("round") < 2:
            gm.do("end")
    assert gm.get("spy.pcr") == left


@pytest.mark.parametrize("order", ["Ada Rat", "Rat Ada"])
def test_a_foe_out_of_sight_takes_no_column(gm, order):
    gm.do("system wojac\nterrain wall 20,-20 20,20\nfog on\nadd Spy side=spies at=30,0")
    for name in order.split():
        gm.do(f"add {name} player={'yes' if name == 'Ada' else 'no'}")
    assert (gm.get("ada.at"), gm.get("rat.at")) == ([0, 0], [8, 0])
