"""Planning a run across the tiles (lines 233-236)."""

from itertools import pairwise
from typing import NamedTuple

from tracker.engine.numbers import round_half_up
from tracker.engine.space.geometry import Point
from tracker.systems.gezo.mobility.facing import is_forward
from tracker.systems.gezo.mobility.tiles import (
    NO_MAP,
    around,
    is_free,
    route,
    tile,
    tiles_between,
    walled_off,
)
from tracker.systems.gezo.offence.holds import holds_of
from tracker.systems.gezo.sheet import FLYING, Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.stats import movement
from tracker.systems.gezo.turns.actions import why_locked

# The cosine of the widest bend, about 25 degrees, that still counts as one straight line.
STRAIGHT = 0.9
# A run that would end on someone looks this many tiles back for room to stop.
MOST_BACKED_OFF = 20


class Run(NamedTuple):
    path: list[Point]
    cost: float

    @property
    def goes(self) -> bool:
        return len(self.path) > 1


def tiles_left(fight: GezoFight, mover: Fighter) -> float:
    return max(0, round_half_up(movement(fight, mover).total) - mover.turn.moved)


def why_not_move(fight: GezoFight, mover: Fighter) -> str | None:
    if not fight.rules.distance:
        return NO_MAP
    if holds_of(fight, mover):
        return f"{mover.name} is in a clinch"
    if mover.altitude and not (mover.jumped or mover.has(FLYING)):
        return f"{mover.name} is falling"
    if tiles_left(fight, mover) < 1:
        return f"{mover.name} has no movement left this turn"
    return why_locked(fight, mover)


def heading_of(start: Point, end: Point) -> Point:
    step = start.toward(end, 1)
    return Point(step.x - start.x, step.y - start.y).quantised()


def _rate(
    fight: GezoFight, mover: Fighter, last: Point | None, heading: Point, askew: bool
) -> float:
    """The Speed spent on each tile of a line."""
    rules = fight.rules.mobility
    if "free-runner" in mover.perks:
        return 1
    swerves = last is not None and last.x * heading.x + last.y * heading.y < STRAIGHT
    return max(rules.strafe_cost if askew else 1, rules.swerve_cost if swerves else 1)


def plan_run(fight: GezoFight, mover: Fighter, goal: Point, strafe: bool = False) -> Run:
    """As much of the way to the goal as this turn allows, ending on a free tile."""
    way = route(fight, mover.at, tile(goal)) or []
    budget = float("inf") if fight.forced else tiles_left(fight, mover)
    path, cost, last = [mover.at], 0.0, mover.turn.heading
    best = Run([mover.at], 0)
    for start, end in pairwise(way):
        heading = heading_of(start, end)
        askew = strafe and not is_forward(fight, mover, start, end)
        rate, length = _rate(fight, mover, last, heading, askew), tiles_between(start, end)
        tiles = int(min(length, (budget - cost) / rate))
        for covered in range(tiles, max(0, tiles - MOST_BACKED_OFF), -1):
            stop = end if covered == length else tile(start.toward(end, covered))
            if is_free(fight, stop, mover) and not walled_off(fight, start, stop):
                best = Run([*path, stop], cost + covered * rate)
                break
        if tiles < length:
            break
        path, cost, last = [*path, end], cost + length * rate, heading
    return best


def beside(fight: GezoFight, mover: Fighter, target: Fighter, reach: int = 1) -> Point:
    """The nearest free tile from which the target is within reach."""
    spots = [tile(target.at.toward(mover.at, reach)), *around(target.at, 1)]
    for spot in sorted(spots, key=mover.at.distance_to):
        near = tiles_between(spot, target.at) <= reach
        if near and is_free(fight, spot, mover) and not walled_off(fight, spot, target.at):
            return spot
    return target.at


def refuge(fight: GezoFight, mover: Fighter) -> Point:
    """The tile, among those in a straight run, that lies furthest from the nearest foe."""
    foes, left = present_foes(fight, mover), tiles_left(fight, mover)
    spots = [mover.at, *around(mover.at, left), *around(mover.at, left // 2)]
    reached = [spot for spot in spots if not walled_off(fight, mover.at, spot)]
    return max(reached, key=lambda spot: min((spot.distance_to(foe.at) for foe in foes), default=0))
