"""The map: distances in whole tiles, walls, and the way round them."""

import math
from functools import partial

from tracker.engine import limits
from tracker.engine.numbers import round_half_up
from tracker.engine.space.corners import Clearance
from tracker.engine.space.geometry import Point
from tracker.engine.space.nearby import foes_within
from tracker.engine.space.pathfinding import shortest_route
from tracker.engine.space.spatial_index import Index
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.stats import movement

NO_MAP = "This fight has no map; rule distance on gives it one"
HALF_A_TILE = 0.5  # From a tile's centre to its edge, where a ring or a wall runs.
DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def tile(point: Point) -> Point:
    """The tile of the map that a point lies on, or the nearest one."""
    x, y = (max(-limits.COORDINATE, min(limits.COORDINATE, round_half_up(n))) for n in point)
    return Point(float(x), float(y))


def tiles_between(start: Point, end: Point, rise: float = 0) -> int:
    """The straight distance to the nearest tile, so that a diagonal neighbour is 1 away."""
    return int(math.hypot(end.x - start.x, end.y - start.y, rise) + 0.5)


def apart(fighter: Fighter, other: Fighter) -> int:
    return tiles_between(fighter.at, other.at, other.altitude - fighter.altitude)


def tiles_to(fight: GezoFight, fighter: Fighter, point: Point, altitude: int | None = None) -> int:
    """How far a fighter must reach. Without a map, everything is at hand."""
    rise = 0 if altitude is None else altitude - fighter.altitude
    return tiles_between(fighter.at, point, rise) if fight.rules.distance else 0


def outruns(fight: GezoFight, fugitive: Fighter, pursuer: Fighter) -> bool:
    """Without a map, a turn of flight leaves slower pursuers behind (line 296)."""
    if fugitive.status != "fleeing" or fugitive.eluded is None:
        return False
    return movement(fight, fugitive).total > movement(fight, pursuer).total


def foes_in_range(fight: GezoFight, fighter: Fighter, tiles: float) -> list[Fighter]:
    """The foes on the field who are at most so many tiles off."""
    if not fight.rules.distance:
        return present_foes(fight, fighter)
    near = foes_within(fight, fighter, tiles + HALF_A_TILE)
    return [foe for foe in near if foe.present and apart(fighter, foe) <= tiles]


def nearest_foe(fight: GezoFight, fighter: Fighter) -> Fighter | None:
    return min(present_foes(fight, fighter), key=partial(apart, fighter), default=None)


def walls(fight: GezoFight) -> Index:
    return fight.state.terrain.only("wall").index


def walled_off(fight: GezoFight, start: Point, end: Point) -> bool:
    return fight.rules.distance and walls(fight).clear_for(start, end) is not None


def is_free(fight: GezoFight, point: Point, mover: Fighter) -> bool:
    """Whether someone can stop on this tile."""
    x, y = point
    for other in fight.state.combatants.values():
        taken = other.x == x and other.y == y and other.altitude == mover.altitude
        if taken and other is not mover and other.present:
            return False
    if not mover.altitude and any(thing.at == point for thing in fight.state.things):
        return False
    return not walls(fight).at(point)


def around(centre: Point, distance: float) -> list[Point]:
    """The tiles this far off in each of the eight directions."""
    x, y = centre
    return [tile(centre.toward(Point(x + dx, y + dy), distance)) for dx, dy in DIRECTIONS]


def can_dash_to(fight: GezoFight, fighter: Fighter, spot: Point) -> bool:
    return is_free(fight, spot, fighter) and not walled_off(fight, fighter.at, spot)


def way_out(fight: GezoFight, fighter: Fighter, spots: list[Point], danger: Point) -> Point | None:
    """Of these tiles, the one furthest from danger that a straight dash reaches."""
    for spot in sorted(spots, key=danger.distance_to, reverse=True):
        if can_dash_to(fight, fighter, spot):
            return spot
    return None


def route(fight: GezoFight, start: Point, goal: Point) -> list[Point] | None:
    """The shortest run of straight lines to the goal, by the corners of the walls."""
    way = shortest_route(start, goal, walls(fight), Clearance(HALF_A_TILE, on_tiles=True))
    return way and [tile(point) for point in way]
