"""A key in a dungeon of 2,000 wall pieces, against the same key on open ground."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path

from scripts.benchmark.fights import run
from scripts.benchmark.program import FIGHT_PAINTED, lunge, sessions
from scripts.benchmark.results import Result, ratio
from tracker.engine.commands.textmap import map_command
from tracker.engine.geometry import Point
from tracker.store.home import Home
from tracker.table import Table

PIECES = 2000
ROOM = 8  # Metres from wall to wall.
ROOMS = 26  # Each way.
SIZE = ROOM * ROOMS
SIDES_OF_A_CAVERN = 20
NEAR, FAR = Point(ROOM + 4, 6), Point(SIZE - 6, SIZE - 6)


def rooms() -> list[str]:
    """Square rooms, with a gap in the middle of each inner wall."""

    def mark(x: int, y: int) -> str:
        is_wall = x % ROOM == 0 or y % ROOM == 0
        is_gap = ROOM // 2 in (x % ROOM, y % ROOM) and 0 < x < SIZE and 0 < y < SIZE
        return "#" if is_wall and not is_gap else "."

    rows = ["".join(mark(x, y) for x in range(SIZE + 1)) for y in range(SIZE + 1)]
    # A line of the command language is too short for it all.
    strips = ((top, "\n".join(rows[top : top + 4 * ROOM])) for top in range(0, len(rows), 4 * ROOM))
    return [f"{map_command(strip)} at=0,{top}" for top, strip in strips]


def caverns() -> list[str]:
    """Round chambers of slanting lines, each with four openings."""
    across = math.ceil(math.sqrt(PIECES / (SIDES_OF_A_CAVERN - 4)))
    angles = [math.tau * (side + 0.5) / SIDES_OF_A_CAVERN for side in range(SIDES_OF_A_CAVERN + 1)]
    radius = ROOM / 2 / math.cos(angles[0])
    lines = []
    for x, y in product(range(ROOM // 2, across * ROOM, ROOM), repeat=2):
        rim = [Point(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]
        for side, (start, end) in enumerate(pairwise(rim), 1):
            if side % (SIDES_OF_A_CAVERN // 4):
                lines.append(f"terrain wall {start} {end} line")
    return lines


def fight(home: Home, name: str, terrain: list[str], foes_at: Point) -> None:
    """Three a side, with the players' feed on."""
    table = Table(home, seed=1)
    for line in terrain:
        run(table, line)
    if terrain and len(table.fight.state.terrain) < PIECES:
        raise RuntimeError(f"{name} has only {len(table.fight.state.terrain)} pieces")
    for number in range(3):
        run(table, f"add Blue x1 from=Guard side=blue at={3 + number},3")
        run(table, f"add Red x1 from=Guard side=red at={foes_at.x - 1 + number},{foes_at.y}")
    run(table, "start")
    table.save_as(name)
    table.share(home.data / f"{name}.feed")


def keys(folder: Path) -> Iterator[Result]:
    home = Home.locate(folder)
    pairs = {
        "A key among 2,000 wall pieces": (rooms(), NEAR),
        "The same with the sides at its far corners": (rooms(), FAR),
        "A key among 2,000 slanting walls": (caverns(), NEAR),
    }
    for number, (what, (terrain, foes_at)) in enumerate(pairs.items()):
        fight(home, f"walled {number}", terrain, foes_at)
        fight(home, f"open {number}", [], foes_at)
        walled, open_ground = sessions(
            (lunge(home, "play", f"walled {number}"), FIGHT_PAINTED, " "),
            (lunge(home, "play", f"open {number}"), FIGHT_PAINTED, " "),
        )
        yield ratio(f"{what}, against open ground", walled[0], open_ground[0], 2)
