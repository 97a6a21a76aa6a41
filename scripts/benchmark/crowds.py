"""How a command's processor time grows with ten times the fighters, or the pieces of a map."""

import gc
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from screens.cli import OBJECTS_BETWEEN_COLLECTIONS
from scripts.benchmark.fights import run
from scripts.benchmark.results import Result, middle, ratio, timed_together
from tracker.store.home import Home
from tracker.table import Table

SEEDS = 7
MOST_GROWTH = 15
FEW, MANY = 30, 300
MAP_COLUMNS = 90


class Trial(NamedTuple):
    setup: Sequence[str]
    timed: str


def battle(system: str, entry: str, fighters: int, command: str) -> Trial:
    """Two files face each other a step apart, so that everyone has a foe to hand."""
    sides = [
        f"add {side} x{fighters // 2} from={entry} side={side} at={x},0"
        for x, side in enumerate(["Blue", "Red"])
    ]
    return Trial([f"system {system}", *sides, "start"], command)


def chequered_map(rows: int) -> Trial:
    """No two walls share a side, so each is a piece. It is drawn over another like it."""
    drawing = [("#." if row % 2 else ".#") * (MAP_COLUMNS // 2) for row in range(rows)]
    command = " ".join(["map", *(f'"{row}"' for row in drawing)])
    return Trial(["system wojac", f"{command} at=1,0"], command)


def milliseconds(home: Home, trial: Trial, seed: int) -> float:
    table = Table(home, seed=seed)
    for line in trial.setup:
        run(table, line)
    gc.collect()  # Or this command would pay for sweeping away the fights before it.
    began = time.process_time()
    run(table, trial.timed)
    return (time.process_time() - began) * 1000


def growth(home: Home, what: str, large: Trial, small: Trial) -> Result:
    def both(seed: int) -> tuple[float, float]:
        return timed_together(
            partial(milliseconds, home, large, seed), partial(milliseconds, home, small, seed)
        )

    return ratio(what, *middle(map(both, range(SEEDS))), MOST_GROWTH)


def crowds(folder: Path) -> Iterator[Result]:
    home = Home.locate(folder)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the program has it.
    yield growth(home, "`map` of 1,800 pieces, against 180", chequered_map(40), chequered_map(4))
    for what, system, entry, command in (
        ("`g` in WOJAC", "wojac", "Guard", "onward"),
        ("`g` in WOJAC's countdown", "wojac-countdown", "Guard", "onward"),
        ("`g` in Janus", "janus", "Thug", "onward"),
        ("`auto` in WEM3", "wem3", "Bruiser", "auto"),
        ("A Gezo round", "gezo", "Guard", "onward"),
    ):
        large, small = (battle(system, entry, size, command) for size in (MANY, FEW))
        yield growth(home, f"{what} with {MANY} fighters, against {FEW}", large, small)
