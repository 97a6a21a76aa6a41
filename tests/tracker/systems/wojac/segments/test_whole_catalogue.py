"""Random legal play, with every kind of gear on every kind of ground, in every edition."""

import os
from random import Random

import pytest

from tests.support.random_play import random_command
from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.views.board import LiveView
from tracker.engine.views.choices import Menu
from tracker.engine.views.viewer import GM

FIGHTERS = 6
# Six seeds hand out every weapon. LUNGE_SEEDS=50 searches harder.
SEEDS = range(max(6, int(os.environ.get("LUNGE_SEEDS", "0"))))

EDITIONS = {
    "segments": "system wojac",
    "new": "system wojac-countdown",
    "old": "system wojac-countdown\nrule edition old",
}
LEVELS = {"ledge": [0.3, 1, 3, 9]}


@pytest.fixture(params=EDITIONS)
def gm(request, gm):
    gm.do(EDITIONS[request.param])
    return gm


def set_up_brawl(gm, seed):
    random, rules = Random(seed), gm.fight.rules
    weapons = list(rules.weapons)
    for kind in gm.fight.system.terrain:
        x, y = random.randint(-8, 12) / 2, random.randint(-8, 12) / 2
        width, height = random.sample([0.4, 2], 2)
        level = random.choice(LEVELS.get(kind, [1, 400]))
        gm.do(f"terrain {kind} {x},{y} {x + width},{y + height} level={level}")
    gm.do(f"terrain ledge 3,-1 5,2 level={random.choice(LEVELS['ledge'])}")
    for number in range(FIGHTERS):
        wields = [weapons[(seed * FIGHTERS + number) % len(weapons)]]
        wields += random.choice([[], [], [random.choice([*rules.shields, *weapons])]])
        keys = {
            "side": "red" if number % 2 else "blue",
            "player": random.choice(["yes", "no"]),
            "at": f"{random.uniform(0, 4):.2f},{random.uniform(0, 4):.2f}",
            "wields": ",".join(wields) if random.random() < 0.95 else "none",
            "armour": random.choice([*rules.armours, "none"]),
            "carries": ",".join([random.choice(weapons), *random.sample(list(rules.items), 2)]),
            "lifting": 300,
            "willpower": random.choice([63, 600]),
            "endurance": random.choice([20, 63, 400]),
            "broken": random.choice(["ask", "flee", "surrender"]),
            "opportunity": random.choice(["ask", "ask", "always"]),
            "jumping": random.choice([100, 900]),
            "ammunition": random.choice([0, 1, 20]),
            "good_fat": random.choice([0, 60_000]),
            "fat_debt": random.choice([0, 0, 100_000]),
        }
        if gm.fight.system.name == "wojac":
            keys["lunges"] = random.choice(["ask", "always", "never"])
            keys["least_odds"] = random.choice([0, 0, 30])
        gm.do(f"add Brawler x1 {' '.join(f'{key}={value}' for key, value in keys.items())}")
    gm.do("start")


def test_the_seeds_hand_out_every_weapon(gm):
    assert len(gm.fight.rules.weapons) <= 6 * FIGHTERS


@pytest.mark.parametrize("seed", SEEDS)
def test_random_legal_play_keeps_the_invariants(gm, seed):
    set_up_brawl(gm, seed)
    random = Random(seed)
    for step in range(100):
        if (command := random_command(gm.table, random)) is None:
            break
        gm.do(command)
        if gm.question is None:
            assert gm.fight.system.faults(gm.fight) == [], command
        if step % 10 == 0:
            view = LiveView(gm.fight, GM)
            assert all(view.row(each, 25) and view.detail(each) for each in view.fighters)


def leaves(choices):
    for choice in choices:
        if choice.refusal is None and isinstance(choice.does, Menu):
            yield from leaves(choice.does.choices())
        elif choice.refusal is None and isinstance(choice.does, str):
            yield choice.does


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_every_choice_that_is_offered_succeeds(gm, seed):
    set_up_brawl(gm, seed)
    for command in set(leaves(gm.fight.system.choices(gm.fight))):
        gm.do(command)
        gm.do("undo")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_autopilot_never_sticks_in_a_turn(gm, seed):
    set_up_brawl(gm, seed)
    fight, random = gm.fight, Random(seed)
    fight.quiet = True
    moment, commands = None, 0
    while not fight.decided and fight.state.round < 4:
        run_unattended(take_suggestion(fight), random)
        # In the countdown, one turn can hold many actions; but each of them moves the count.
        now = fight.state.turns, fight.system.stamp(fight)
        moment, commands = now, commands + 1 if now == moment else 0
        assert commands < 10
        assert fight.system.faults(fight) == []


@pytest.mark.parametrize("gm", ["segments", "new"], indirect=True)
@pytest.mark.parametrize("cord", ["chain", "rope-dart"])
def test_random_legal_play_from_a_tangle_on_a_ledge(gm, cord):
    """Chance alone seldom tangles a cord, and seldom waits for anyone to come round."""
    gm.do(f"""
        terrain ledge -0.2,-0.2 2.6,0.2 level=4
        add Ada side=blue wields={cord} auto_pcr=3 willpower=600 at=0,0
        add Bran side=red wields=sword opportunity=ask willpower=600 at=2.4,0
        add Cole side=red status=unconscious out_for=10 at=3,1
        start
        attack bran
        dice 99 99 99 50
        answer tangle
    """)
    assert gm.get("bran.conditions") == ["tangled"]
    random = Random(cord)
    for _ in range(40):
        if command := random_command(gm.table, random):
            gm.do(command)
            assert gm.question or gm.fight.system.faults(gm.fight) == [], command
