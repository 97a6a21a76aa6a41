"""Every module that is imported before the first frame delays it."""

import subprocess
import sys

PROGRAM = """
import sys
from pathlib import Path

import screens.app, screens.cli.arguments, screens.fight.screen
from tracker.store.home import Home
from tracker.table import Table

Table.demo(Home.locate(Path(sys.argv[1])), "wojac")
print(*sys.modules)
"""
# Before raising this, see whether the new module can be imported where it is first used.
MOST_OF_OUR_OWN = 385
NOT_YET_NEEDED = (
    "aiohttp",
    "charset_normalizer",
    "multiprocessing",
    "openpyxl",
    "plotext",
    "screens.fight.seats",
    "screens.home",
    "screens.replay",
    "screens.report",
    "screens.roster",
    "screens.seat",
    "screens.simulation",
    "screens.watch",
    "segno",
    "textual_plotext",
    "tracker.analysis",
    "tracker.engine.dice.notation",
    "tracker.engine.posts",
    "tracker.facade",
    "tracker.hosting",
    "tracker.store.importing",
    "tracker.store.maps",
    "tracker.store.sharing.feed",
    "tracker.systems.wojac.countdown",
)


def test_a_fight_opens_without_what_it_does_not_yet_need(tmp_path):
    command = [sys.executable, "-c", PROGRAM, str(tmp_path)]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in NOT_YET_NEEDED if name in loaded] == []
    games = {name.split(".")[2] for name in loaded if name.startswith("tracker.systems.")}
    assert games == {"wojac"}
    ours = [name for name in loaded if name.startswith(("screens", "tracker"))]
    assert len(ours) <= MOST_OF_OUR_OWN
