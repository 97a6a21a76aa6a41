from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.toy import ToyLibrary
from tracker.engine.encounter import Encounter
from tracker.table import Table


@pytest.fixture
def gm(home):
    """A GM at the toy game, with Ada and Bran ready to start."""
    table = Table(home)
    table.encounter = Encounter(ToyLibrary(), random=Random(1))
    gm = GameMaster(table)
    gm.do("add Ada side=blue\nadd Bran side=red")
    return gm
