import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from screens.cli import OBJECTS_BETWEEN_COLLECTIONS
from tests.support.gm import GameMaster
from tracker.store.home import Home
from tracker.table import Table

pytest.register_assert_rewrite("tests.support.cases", "tests.support.screen")

settings.register_profile(
    "lunge",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("lunge")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of terminals and servers mostly wait."""
    return min(8, (os.cpu_count() or 1) + 1)


def pytest_configure():
    """Collect garbage as seldom as the program does."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now lasts to the end, so it need not be scanned again.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the files of whoever runs it."""
    monkeypatch.setenv("LUNGE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    # Many tests start Lunge anew, and compiling it each time would double their cost.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return Home.locate()


@pytest.fixture
def gm(home):
    return GameMaster(Table(home, seed=1))
