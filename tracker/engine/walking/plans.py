"""Working out a walk: where it goes, what it costs and where it must stop."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.fight import AnyFight
from tracker.engine.fighters.orders import ARRIVED
from tracker.engine.numbers import quantise
from tracker.engine.space.corners import Clearance
from tracker.engine.space.geometry import TOLERANCE, Point, length_of
from tracker.engine.space.nearby import standing_within
from tracker.engine.space.pathfinding import shortest_route
from tracker.engine.walking.on_foot import game_of, metres_left, stretches
from tracker.engine.walking.walker import Walker, nearest_foes, spans, walls

CLEARANCE = Clearance(0.3)
ELBOW_ROOM = 0.7
SHUFFLE = 0.1  # A step back to make room, or in from the very edge of a reach.
BEARINGS = 12  # The directions tried, round a foe or away from them all.
FOES_WEIGHED = 8  # Only the nearest are worth a route.


class Walk(NamedTuple):
    """As much of a route as can be walked this turn."""

    path: list[Point]
    cost: float
    arrives: bool


def _is_crowded(fight: AnyFight, walker: Walker, spot: Point) -> bool:
    return any(
        other is not walker and other.at.distance_to(spot) < ELBOW_ROOM
        for other in standing_within(fight, spot, ELBOW_ROOM)
    )


def plan(fight: AnyFight, walker: Walker, route: Sequence[Point]) -> Walk:
    left = math.inf if fight.forced else metres_left(fight, walker)
    path, tolls, cost = [walker.at], [], 0.0
    for start, end, toll in stretches(fight, route):
        length = min(start.distance_to(end), (left - cost) / toll)
        if length > TOLERANCE:
            path.append(start.toward(end, length))
            tolls.append(toll)
            cost += length * toll
    # Step back along the path until there is room to stand.
    while tolls and not fight.forced and _is_crowded(fight, walker, path[-1]):
        step = min(SHUFFLE, path[-1].distance_to(path[-2]))
        path[-1], cost = path[-1].toward(path[-2], step), cost - step * tolls[-1]
        if path[-1].distance_to(path[-2]) <= TOLERANCE:
            del path[-1], tolls[-1]
    return Walk(path, quantise(cost), path[-1].distance_to(route[-1]) <= ARRIVED)


def walk_to(fight: AnyFight, walker: Walker, goal: Point) -> Walk | None:
    """None if walls leave no way there."""
    route = shortest_route(walker.at, goal, walls(fight), CLEARANCE)
    return plan(fight, walker, route) if route else None


def _round_about(centre: Point, radius: float, facing: Point) -> Iterator[Point]:
    first = math.atan2(facing.y - centre.y, facing.x - centre.x)
    for bearing in range(BEARINGS):
        angle = first + math.tau * bearing / BEARINGS
        x, y = centre.x + radius * math.cos(angle), centre.y + radius * math.sin(angle)
        yield Point(x, y).quantised()


def approach(fight: AnyFight, walker: Walker, foe: Walker) -> Walk | None:
    """To the best place from which to strike this turn; failing that, toward the nearest."""
    game, left = game_of(fight), metres_left(fight, walker)
    spots = [walker.at, *_round_about(foe.at, walker.reach - SHUFFLE, walker.at)]
    spots.sort(key=lambda spot: quantise(walker.at.distance_to(spot)))
    near = [spot for spot in spots if walker.at.distance_to(spot) <= left + TOLERANCE]
    near.sort(key=lambda spot: -game.worth_of(fight, spot, foe))

    def walks(among: list[Point]) -> Iterator[Walk]:
        for spot in among:
            free = spot == walker.at or not _is_crowded(fight, walker, spot)
            fit = free and spans(fight, walker.reach, spot, foe.at)
            if fit and (walk := walk_to(fight, walker, spot)):
                yield walk

    return next((walk for walk in walks(near) if walk.arrives), None) or next(walks(spots), None)


def retreat(fight: AnyFight, walker: Walker) -> Walk | None:
    """To wherever leaves the nearest foe farthest off."""
    if not (foes := nearest_foes(fight, walker)):
        return None
    stride = game_of(fight).allowance(fight, walker).total
    goals = _round_about(walker.at, stride, foes[0].at)
    walks = [walk for goal in goals if (walk := walk_to(fight, walker, goal))]

    def gap(point: Point) -> float:
        return quantise(min(foe.at.distance_to(point) for foe in foes))

    best = max(walks, key=lambda walk: gap(walk.path[-1]), default=None)
    return best if best and gap(best.path[-1]) > gap(walker.at) else None


def gets_anywhere(walk: Walk | None) -> bool:
    return walk is not None and length_of(walk.path) > ARRIVED
