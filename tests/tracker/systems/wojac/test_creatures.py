"""Beasts, shoves and burdens, as the pickers, the log and the autopilot have them."""

import os
from random import Random

import pytest

from tests.support.random_play import random_command
from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.systems.wojac.common.sheet import Wound
from tracker.systems.wojac.common.wounds import bear_wounds, describe_wounds

EDITIONS = {
    "segments": "system wojac",
    "new": "system wojac-countdown",
    "old": "system wojac-countdown\nrule edition old",
}
BEASTS = ["Giant Rat", "Wolf", "Warhorse", "Terror Bird", "Crocodile", "Troll", "Giant", "Bull"]
SEEDS = range(max(1, int(os.environ.get("LUNGE_SEEDS", "0"))))


@pytest.fixture(params=EDITIONS)
def gm(request, gm):
    gm.do(EDITIONS[request.param])
    return gm


def menu(gm, key):
    (choice,) = [each for each in gm.fight.system.choices(gm.fight) if each.key == key]
    return {each.label: each for each in choice.does.choices()}


def begin_with_ada(gm, others):
    gm.do(f"add Ada side=party player=yes motor=200 at=0,0\n{others}")
    if gm.fight.system.name != "wojac":
        gm.do("set ada.movement 300")
    gm.do("start")


def test_four_legs_limp_on_three_and_fall_on_two(gm):
    gm.do("add Wolf shape=quadruped natural=claws")
    (wolf,), speed = gm.fight.fighters, gm.get("wolf.now.speed")
    wolf.wounds = [Wound(part="arm", harm="useless")]
    bear_wounds(gm.fight, wolf)
    assert gm.get("wolf.now.speed") == pytest.approx(speed / 2, abs=0.001)
    assert wolf.conditions == []
    wolf.wounds.append(Wound(part="leg", harm="broken"))
    bear_wounds(gm.fight, wolf)
    assert wolf.has("prone")
    assert describe_wounds(wolf) == ["foreleg useless", "hindleg broken"]


def test_the_picker_names_a_beast_s_own_limbs(gm):
    begin_with_ada(gm, "add Wolf from=Wolf at=0.6,0")
    every = menu(gm, "a")["Wolf: any attack…"].does.choices()
    assert {"punch foreleg", "kick hindleg"} <= {each.label for each in every}


def test_a_shove_into_a_pit_is_on_the_first_menu(gm):
    begin_with_ada(gm, "add Ogre from=Ogre at=0.6,0")
    assert not any("shove" in label for label in menu(gm, "a"))
    gm.do("terrain pit 1,-1 3,1")
    assert menu(gm, "a")["Ogre: shove into the pit"].does == "attack Ogre shove"


def test_a_fallen_friend_is_offered_and_then_put_down(gm):
    begin_with_ada(gm, "add Bo side=party status=dead at=0.5,0\nadd Orc at=90,0")
    offered = menu(gm, "x")
    assert offered["drag Bo"].refusal is None
    gm.do(offered["carry Bo"].does)
    if gm.fight.system.name != "wojac":
        gm.do("wait")
    assert gm.get("bo.conditions") == ["carried"]


@pytest.mark.parametrize(("depth", "command"), [(1, "escape"), (20, "surrender")])
def test_the_autopilot_leaves_a_pit_or_gives_up(gm, depth, command):
    gm.do(f"terrain pit -1,-1 1,1 level={depth}")
    begin_with_ada(gm, 'add Orc at=90,0\ncondition ada "in a pit"')
    assert gm.fight.system.suggest(gm.fight).command == command


def set_up_menagerie(gm, random):
    gm.do("terrain pit 2,-1 3,1\nterrain wall -1.5,-3 -1,3\nterrain ledge -1,1.5 4,4 level=3")
    for number, name in enumerate([*random.sample(BEASTS, 3), "Guard", "Guard"]):
        place = f"{random.uniform(-0.8, 1.8):.2f},{random.uniform(-1, 1.4):.2f}"
        keys = f"side={'wild' if number < 3 else 'men'} player={random.choice(['yes', 'no'])}"
        gm.do(f'add Foe x1 from="{name}" {keys} willpower=500 endurance=300 at={place}')
    gm.do("add Bo side=men status=unconscious at=0.5,0.5\nset foe5.wields none\nstart")


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_and_then_the_autopilot_keep_the_invariants(gm, seed):
    random = Random(seed)
    set_up_menagerie(gm, random)
    for _ in range(50):
        if command := random_command(gm.table, random):
            gm.do(command)
            assert gm.question or gm.fight.system.faults(gm.fight) == [], command
    while gm.question:
        gm.do(random_command(gm.table, random))
    fight, moment, commands = gm.fight, None, 0
    fight.quiet, last_round = True, fight.state.round + 2
    while not fight.decided and fight.state.round < last_round:
        run_unattended(take_suggestion(fight), random)
        now = fight.state.turns, fight.system.stamp(fight)
        moment, commands = now, commands + 1 if now == moment else 0
        assert commands < 10
        assert fight.system.faults(fight) == []


@pytest.mark.parametrize("gm", ["segments"], indirect=True)
def test_a_swordsman_does_not_back_away_from_a_rat_for_ever(gm):
    gm.do(
        'add Ada from=Guard side=party motor=99 at=0,0\nadd Rat from="Giant Rat" at=0.25,0\nstart'
    )
    command = gm.fight.system.suggest(gm.fight).command
    assert "bash" in command or "kick" in command
