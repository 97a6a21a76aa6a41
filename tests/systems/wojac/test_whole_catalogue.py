"""Random legal play, with every kind of gear on every kind of ground."""

import os
from random import Random

import pytest

from tests.support.random_play import random_command
from tracker.engine.board import LiveView
from tracker.engine.choices import Menu
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.runner import run_unattended
from tracker.engine.views import GM

FIGHTERS = 6
# Six seeds hand out every weapon. LUNGE_SEEDS=50 searches harder.
SEEDS = range(max(6, int(os.environ.get("LUNGE_SEEDS", "0"))))


def set_up_brawl(gm, seed):
    random, rules = Random(seed), gm.fight.rules
    weapons = list(rules.weapons)
    for kind in gm.fight.system.terrain:
        x, y = random.randint(-8, 12) / 2, random.randint(-8, 12) / 2
        width, height = random.sample([0.4, 2], 2)
        gm.do(f"terrain {kind} {x},{y} {x + width},{y + height} level={random.choice([1, 400])}")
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
            "lunges": random.choice(["ask", "always", "never"]),
            "broken": random.choice(["ask", "flee", "surrender"]),
        }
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
    turn, commands = fight.state.turns, 0
    while not fight.decided and fight.state.round < 4:
        run_unattended(take_suggestion(fight), random)
        turn, commands = fight.state.turns, commands + 1 if fight.state.turns == turn else 0
        assert commands < 10
        assert fight.system.faults(fight) == []
