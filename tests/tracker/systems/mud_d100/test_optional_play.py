"""Random legal play with every optional rule on, which the common suite leaves off."""

import os
from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.random_play import random_command
from tracker.table import Table


@pytest.mark.parametrize("seed", range(int(os.environ.get("LUNGE_SEEDS", "2"))))
def test_it_keeps_the_invariants(home, seed):
    gm, random = GameMaster(Table.demo(home, "mud-d100", seed, saved=False)), Random(seed)
    for name, value in gm.fight.rules.optional:
        if value is False:
            gm.do(f"rule optional.{name} on")
    gm.do("""
        rule breaks_on 50
        set bandit1.weapons whip,bolas
        set bandit2.weapons flail,bolas,bolas
    """)
    for _ in range(150):
        if (command := random_command(gm.table, random)) is None:
            break
        gm.do(command)
        assert gm.question or gm.fight.system.faults(gm.fight) == [], command
