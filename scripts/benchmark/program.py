"""The installed program in a terminal: its start and its keys."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from scripts.benchmark import fights
from scripts.benchmark.results import Result, ratio
from scripts.benchmark.stopwatch import Burst, timing
from tracker.store.home import Home

STARTS = 21
PRESSES = 40
ROUNDS = 3
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
FIGHT_PAINTED = "Combatants"
# A press and a release of the mouse, each far from the last.
SCRUB_BAR_CLICKS = [
    f"\x1b[<0;{x};23M\x1b[<0;{x};23m" for x in (3 + n * 29 % 75 for n in range(PRESSES))
]


class Session(NamedTuple):
    """Medians over many presses of one key, and what the program cost besides."""

    milliseconds: float
    size: float
    largest: int
    idle_bytes: int
    megabytes: float


def lunge(home: Home, *arguments: str) -> list[str]:
    return [str(Path(sys.executable).with_name("lunge")), "--home", str(home.data), *arguments]


def starts(*programs: tuple[Sequence[str], str]) -> list[float]:
    """The median time to first paint of each, taken in turn so that drift hits all alike."""
    times: list[list[float]] = [[] for _ in programs]
    for _ in range(STARTS):
        for (command, text), taken in zip(programs, times, strict=True):
            with timing(command) as watch:
                taken.append(watch.first_paint(text))
    return [median(taken) for taken in times]


def sessions(*programs: tuple[Sequence[str], str, Sequence[str]]) -> list[Session]:
    """The middle one of several sessions with each, likewise taken in turn."""
    rounds = [[session(*program) for program in programs] for _ in range(ROUNDS)]
    return [sorted(taken)[ROUNDS // 2] for taken in zip(*rounds, strict=True)]


def session(command: Sequence[str], text: str, keys: Sequence[str]) -> Session:
    with timing(command) as watch:
        watch.first_paint(text)
        bursts: list[Burst] = [watch.press(keys[each % len(keys)]) for each in range(PRESSES)]
        sizes = [burst.size for burst in bursts]
        took = median(burst.milliseconds for burst in bursts)
        return Session(took, median(sizes), max(sizes), watch.idle_bytes(2), watch.peak_megabytes())


def keys(folder: Path) -> Iterator[Result]:
    home = Home.locate(folder)
    fights.long_fight(home, "5000", 5000)
    fights.crowd(home, "six", 6)
    fights.crowd(home, "sixty", 60)
    bare, demo, long, six, sixty, step, seek = sessions(
        (BARE, "Tally", " "),
        (lunge(home, "demo", "--seed", "1"), FIGHT_PAINTED, " "),
        (lunge(home, "play", "5000"), FIGHT_PAINTED, " "),
        (lunge(home, "play", "six"), FIGHT_PAINTED, " "),
        (lunge(home, "play", "sixty"), FIGHT_PAINTED, " "),
        (lunge(home, "replay", "5000"), FIGHT_PAINTED, "..,"),
        (lunge(home, "replay", "5000"), FIGHT_PAINTED, SCRUB_BAR_CLICKS),
    )
    yield ratio("Ending a turn, save included, against the bare key", demo[0], bare[0], 4)
    sent = f"{demo.size:.0f} (largest {demo.largest}); {demo.idle_bytes}"
    is_lean = demo.size <= 4000 and demo.idle_bytes == 0
    yield Result("Bytes sent for that key; while idle", sent, "at most 4,000; 0", is_lean)
    yield ratio("That key at 5,000 steps, against the bare key", long[0], bare[0], 8)
    yield ratio("That key with 60 combatants, against 6", sixty[0], six[0], 3)
    yield ratio("Peak memory at 5,000 steps, against bare", long.megabytes, bare.megabytes, 3, "MB")
    yield ratio("A seek in the replay of 5,000 steps, against a step", seek[0], step[0], 3)


def openings(folder: Path) -> Iterator[Result]:
    home, few, many = (Home.locate(folder / name) for name in ("home", "few", "many"))
    for steps in (500, 5000):
        fights.long_fight(home, str(steps), steps)
    fights.save_demos(few, 5)
    fights.save_demos(many, 500)
    bare, demo, short, long, five, five_hundred = starts(
        (BARE, "Tally"),
        (lunge(home, "demo"), FIGHT_PAINTED),
        (lunge(home, "play", "500"), FIGHT_PAINTED),
        (lunge(home, "play", "5000"), FIGHT_PAINTED),
        (lunge(few), "Fight "),
        (lunge(many), "Fight "),
    )
    yield ratio("`lunge demo` to a painted fight, against the bare app", demo, bare, 1.8)
    yield ratio("Opening 5,000 steps, against 500", long, short, 1.5)
    yield ratio("The home screen with 500 encounters, against 5", five_hundred, five, 1.3)
