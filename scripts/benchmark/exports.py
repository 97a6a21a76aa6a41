"""How the processor time of exporting the web page grows with ten times the steps."""

import gc
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from screens.cli import OBJECTS_BETWEEN_COLLECTIONS
from scripts.benchmark.fights import long_fight
from scripts.benchmark.results import Result, middle, ratio, timed_together
from tracker.analysis.export import ExportSource, export_to
from tracker.store.home import Home
from tracker.table import Table

MOST_GROWTH = 12
SHORT, LONG = 500, 5000
ROUNDS = 3


def seconds(home: Home, steps: int, players: bool, page: Path) -> float:
    table = Table.open(home, f"{steps} steps", viewing=True)
    source = ExportSource(f"{steps} steps", table.encounter, table.file, players)
    gc.collect()
    began = time.process_time()
    export_to(page, source, "html")
    return time.process_time() - began


def exports(folder: Path) -> Iterator[Result]:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the program does.
    home, page = Home.locate(folder), folder / "fight.html"
    for steps in (SHORT, LONG):
        long_fight(home, f"{steps} steps", steps)

    def both(players: bool) -> tuple[float, float]:
        return timed_together(
            partial(seconds, home, LONG, players, page),
            partial(seconds, home, SHORT, players, page),
        )

    for whose, players in (("the GM's", False), ("the players'", True)):
        what = f"Exporting {whose} page of {LONG:,} steps, against {SHORT}"
        yield ratio(what, *middle(both(players) for _ in range(ROUNDS)), MOST_GROWTH, "s")
