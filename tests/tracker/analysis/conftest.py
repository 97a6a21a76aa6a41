from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.toy import ToyLibrary
from tracker.engine.encounter import Encounter
from tracker.table import Table


@pytest.fixture
def toy(home):
    """A GM at the toy game, after two steps that add Ada and Bran."""
    table = Table(home)
    table.encounter = Encounter(ToyLibrary(), random=Random(1))
    gm = GameMaster(table)
    gm.do("add Ada side=blue player=on\nadd Bran side=red")
    return gm


@pytest.fixture
def duel(toy):
    """Ada hits, misses and kills, with a chance of 21/36 each time. Bran misses, then hits."""
    toy.do("""
        start         # step 3, round 1
        dice 6 6 1 2 2 2 4 4 5 5
        attack Bran   # 4
        attack Ada    # 5, and round 2 opens
        note the "Ünder""croft" floods
        attack Bran   # 7
        attack Ada    # 8, and round 3 opens
        attack Bran   # 9
    """)
    return toy
