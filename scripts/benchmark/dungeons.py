"""A key in a dungeon of 2,000 wall pieces, against the same key on open ground."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from statistics import median

from scripts.benchmark.fights import run
from scripts.benchmark.program import FIGHT_PAINTED, ROUNDS, lunge, session, sessions
from scripts.benchmark.results import Result, ratio
from tracker import systems
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment
from tracker.engine.space.terrain import Layout, Patch
from tracker.store.home import Home
from tracker.table import Table

PIECES = 2000
ROOM = 8  # Metres from wall to wall.
ROOMS = 32  # Each way.
SIZE = ROOM * ROOMS
SIDES_OF_A_CAVERN = 20
NEAR = Point(ROOM + 4, 6)
FAR = Point(10 * ROOM + 4, 5 * ROOM + 3)  # Too far for the sides to meet while they are timed.
GOAL = Point(5 * ROOM + 4, ROOM + 4)  # Five rooms on, which is not reached while it is timed.


def rooms() -> Layout:
    """Square rooms, with a gap in the middle of each inner wall."""
    edges = [-0.5, *range(ROOM // 2, SIZE, ROOM), SIZE + 0.5]
    walls = [Rect(0, y, SIZE, y).grown(0.5) for y in (0, SIZE)]
    for y, (left, right) in product(range(ROOM, SIZE, ROOM), pairwise(edges)):
        walls.append(Rect(left + 0.5, y - 0.5, right - 0.5, y + 0.5))
    walls += [Rect(top, left, bottom, right) for left, top, right, bottom in walls]
    return Layout(Patch("wall", wall) for wall in walls)


def caverns() -> Layout:
    """Round chambers of slanting lines, each with four openings."""
    across = math.ceil(math.sqrt(PIECES / (SIDES_OF_A_CAVERN - 4)))
    angles = [math.tau * (side + 0.5) / SIDES_OF_A_CAVERN for side in range(SIDES_OF_A_CAVERN + 1)]
    radius = ROOM / 2 / math.cos(angles[0])
    lines = []
    for x, y in product(range(ROOM // 2, across * ROOM, ROOM), repeat=2):
        rim = [Point(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]
        for side, (start, end) in enumerate(pairwise(rim), 1):
            if side % (SIDES_OF_A_CAVERN // 4):
                lines.append(Segment(start.quantised(), end.quantised()))
    return Layout(Patch.of("wall", line, 0) for line in lines)


def fight(home: Home, name: str, terrain: Layout, foes_at: Point, *more: str) -> None:
    """Three a side, with the players' feed on. `more` are further commands of the set-up."""
    table = Table(home, seed=1)
    run(table, f"system {systems.DEFAULT}")
    drawn = table.encounter.snapshots.fight_from(table.encounter.history.state)
    drawn.state.terrain = terrain
    table.encounter.commit("map", drawn)
    for number in range(3):
        run(table, f"add Blue x1 from=Guard side=blue at={3 + number},3")
        run(table, f"add Red x1 from=Guard side=red at={foes_at.x - 1 + number},{foes_at.y}")
    for command in (*more, "start"):
        run(table, command)
    table.save_as(name)
    table.share(home.data / f"{name}.feed")


def keys(folder: Path) -> Iterator[Result]:
    home = Home.locate(folder)
    cases = {
        "Ending a turn among 2,000 wall pieces": (rooms(), NEAR, " "),
        "The same among 2,000 slanting walls": (caverns(), NEAR, " "),
        "Walking toward foes 90 m off among those pieces": (rooms(), FAR, "\r"),
    }
    for number, (what, (terrain, foes_at, key)) in enumerate(cases.items()):
        fight(home, f"walled {number}", terrain, foes_at)
        fight(home, f"open {number}", Layout(), foes_at)
        walled, open_ground = sessions(
            (lunge(home, "play", f"walled {number}"), FIGHT_PAINTED, key),
            (lunge(home, "play", f"open {number}"), FIGHT_PAINTED, key),
        )
        yield ratio(f"{what}, against open ground", walled[0], open_ground[0], 2)


def keys_in_fog(folder: Path) -> Iterator[Result]:
    """Blue is the party. When it explores, a key plays a whole turn of walking."""
    home = Home.locate(folder)
    party = ["set Blue*.player on", "order Red* attack Blue1"]  # Or they would lie dormant.
    exploring = [
        *party,
        "remove Red2",
        "remove Red3",
        f"order Red1 walk {FAR.x + 5 * ROOM},{FAR.y}",
        f"order Blue* walk {GOAL}",
    ]
    cases = {
        "Ending a turn in fog among 2,000 wall pieces": (rooms(), NEAR, party, " "),
        "A turn of exploring those": (rooms(), FAR, exploring, "G"),
        "A turn of exploring 2,000 slanting walls": (caverns(), FAR, exploring, "G"),
    }
    for number, (what, (terrain, foes_at, more, key)) in enumerate(cases.items()):
        in_fog, open_ground = [], []
        # Each session has a fight of its own, or the later ones would find the walk over.
        for name in (f"{number} {each}" for each in range(ROUNDS)):
            fight(home, f"fog {name}", terrain, foes_at, *more, "fog on")
            fight(home, f"open {name}", Layout(), foes_at, *more)
            in_fog.append(session(lunge(home, "play", f"fog {name}"), FIGHT_PAINTED, key)[0])
            open_ground.append(session(lunge(home, "play", f"open {name}"), FIGHT_PAINTED, key)[0])
        row = f"{what}, against open ground without fog"
        yield ratio(row, median(in_fog), median(open_ground), 2)
