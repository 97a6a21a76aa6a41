import shutil
import subprocess
import tempfile

import pytest

from tests.support.gm import GameMaster
from tests.terminal.emulator import LUNGE, Terminal, environment
from tests.terminal.fights import DUEL
from tracker.table import Table


@pytest.fixture
def terminal():
    """Starts a program in a terminal of its own. Whatever still runs afterwards is killed."""
    opened = []

    def start(command, **options):
        opened.append(Terminal(command, **options))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def duel(home):
    """A saved fight named Duel, in which it is Ada's turn."""
    gm = GameMaster(Table.open(home, "Duel", create=True, seed=1))
    gm.do(DUEL)
    return gm


@pytest.fixture
def play(terminal, duel):
    """Opens the duel, and waits until the whole screen is drawn."""

    def start(*options, program=LUNGE, **variables):
        window = terminal([*program, "play", "Duel", *options], **variables)
        window.wait_for("? help")
        return window

    return start


@pytest.fixture(params=["tmux", "screen"])
def multiplexer(request):
    """The words that start a program under it, with a socket of its own and no user's settings."""
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        if request.param == "tmux":
            start, stop = ["tmux", "-S", f"{folder}/socket", "-f", "/dev/null"], ["kill-server"]
            yield [*start, "new-session"]
        else:
            start, stop = (
                ["env", f"SCREENDIR={folder}", "screen", "-c", "/dev/null"],
                ["-X", "quit"],
            )
            yield [*start, "-U"]
        subprocess.run([*start, *stop], env=environment(), capture_output=True)
