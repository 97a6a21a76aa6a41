"""Which way a fighter faces, and so what is backwards or sideways (line 236)."""

import math

from tracker.engine.space.geometry import Point
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.words import COMPASS, Compass

# In points of the compass, to either side of the facing.
AHEAD = 1
BEHIND = 3


def bearing(start: Point, end: Point) -> Compass:
    turns = math.atan2(end.y - start.y, end.x - start.x) / math.tau
    return COMPASS[round(turns * len(COMPASS)) % len(COMPASS)]


def ahead_of(point: Point, facing: Compass) -> Point:
    """The next tile in this direction."""
    angle = math.tau * COMPASS.index(facing) / len(COMPASS)
    return Point(point.x + round(math.cos(angle)), point.y + round(math.sin(angle)))


def facing_of(fight: GezoFight, fighter: Fighter) -> Compass:
    if fighter.facing != "foe":
        return fighter.facing
    # An arrow that pointed at someone hidden would give them away.
    in_sight = (foe for foe in present_foes(fight, fighter) if not foe.unseen)
    nearest = min(in_sight, key=fighter.distance_to, default=fighter)
    return bearing(fighter.at, nearest.at)


def turn_toward(fighter: Fighter, point: Point) -> None:
    if point != fighter.at:
        fighter.facing = bearing(fighter.at, point)


def _points_off(fight: GezoFight, fighter: Fighter, direction: Compass) -> int:
    clockwise = (COMPASS.index(direction) - COMPASS.index(facing_of(fight, fighter))) % len(COMPASS)
    return min(clockwise, len(COMPASS) - clockwise)


def is_forward(fight: GezoFight, mover: Fighter, start: Point, end: Point) -> bool:
    return _points_off(fight, mover, bearing(start, end)) <= AHEAD


def is_behind(fight: GezoFight, attacker: Fighter, target: Fighter) -> bool:
    if attacker.at == target.at or not fight.rules.distance:
        return False
    return _points_off(fight, target, bearing(target.at, attacker.at)) >= BEHIND
