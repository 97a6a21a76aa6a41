"""The map: distances in whole tiles, walls, and the way round them."""

import heapq
import math

from tracker.engine import limits
from tracker.engine.geometry import Point, Rect
from tracker.engine.numbers import round_half_up
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight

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


def walls(fight: GezoFight) -> list[Rect]:
    return [patch.area for patch in fight.state.terrain if patch.kind == "wall"]


def walled_off(fight: GezoFight, start: Point, end: Point) -> bool:
    return _crosses(walls(fight), start, end)


def _crosses(blocks: list[Rect], start: Point, end: Point) -> bool:
    # Whoever has been put inside a wall can still get out of it.
    return any(wall.crossing(start, end) and not wall.holds(start) for wall in blocks)


def is_free(fight: GezoFight, point: Point, mover: Fighter) -> bool:
    """Whether someone can stop on this tile."""
    x, y = point
    for other in fight.state.combatants.values():
        taken = other.x == x and other.y == y and other.altitude == mover.altitude
        if taken and other is not mover and other.present:
            return False
    return not any(wall.holds(point) for wall in walls(fight))


def around(centre: Point, distance: float) -> list[Point]:
    """The tiles this far off in each of the eight directions."""
    x, y = centre
    return [tile(centre.toward(Point(x + dx, y + dy), distance)) for dx, dy in DIRECTIONS]


def way_out(fight: GezoFight, fighter: Fighter, spots: list[Point], danger: Point) -> Point | None:
    """Of these tiles, the one furthest from danger that a straight dash reaches."""
    for spot in sorted(spots, key=danger.distance_to, reverse=True):
        if is_free(fight, spot, fighter) and not walled_off(fight, fighter.at, spot):
            return spot
    return None


def route(fight: GezoFight, start: Point, goal: Point) -> list[Point] | None:
    """The shortest run of straight lines to the goal, by the corners of the walls."""
    blocks = walls(fight)
    if not _crosses(blocks, start, goal):
        return [start, goal]
    corners = (tile(corner) for wall in blocks for corner in wall.grown(0.5).corners)
    unreached = dict.fromkeys([goal, *corners])
    frontier = [(start.distance_to(goal), 0.0, [start])]
    while frontier:
        _, length, path = heapq.heappop(frontier)
        here = path[-1]
        if here == goal:
            return path
        if here != start and here not in unreached:
            continue
        unreached.pop(here, None)
        for corner in unreached:
            if not _crosses(blocks, here, corner):
                longer = length + here.distance_to(corner)
                heapq.heappush(
                    frontier, (longer + corner.distance_to(goal), longer, [*path, corner])
                )
    return None
