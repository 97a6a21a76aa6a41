import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.gm import GameMaster
from tracker.store.roster.roster import Roster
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


@pytest.fixture
def public_folder():
    """Unlike pytest's own folders, other users can reach this one."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    yield folder
    for path in folder.rglob("*"):
        path.chmod(0o700)
    shutil.rmtree(folder)
