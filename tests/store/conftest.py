import pytest

from tests.support.gm import GameMaster
from tracker.store.roster import Roster
from tracker.table import Table


@pytest.fixture
def gm(home):
    """A GM with a saved encounter, Gate, in which Ada and Bran are ready to start."""
    gm = GameMaster(Table.open(home, "Gate", create=True, seed=1))
    gm.do("system janus\nadd Ada player=on\nadd Bran")
    return gm


@pytest.fixture
def reopen(home):
    """Another window."""
    return lambda name="Gate", **options: GameMaster(Table.open(home, name, **options))


@pytest.fixture
def roster(home):
    return Roster(home)
