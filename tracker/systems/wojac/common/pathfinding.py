"""Finding a way across the map: round walls and standing foes, up to someone, or away."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product, repeat

from tracker.engine.numbers import figure
from tracker.engine.space.corners import Clearance
from tracker.engine.space.geometry import TOLERANCE, Point, Rect, circle_entry, cut_short, length_of
from tracker.engine.space.nearby import foes_along
from tracker.engine.space.pathfinding import shortest_route
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Patch
from tracker.systems.wojac.common import terrain
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.gear import INCH
from tracker.systems.wojac.common.heights import (
    BRINK,
    height_to_clear,
    ledges_to_skirt,
    up_to_an_edge,
)
from tracker.systems.wojac.common.sheet import PRONE, Body, BodyFight

CLEARANCE = 0.25  # Metres by which a walker misses a corner, or stops short of a wall.
TURNS = Clearance(CLEARANCE)
DOOR_REACH = 1.0
DIRECTIONS = 16
NEAR_MISS = 0.001  # Metres, well beyond any rounding.
LONG_WAY = 20.0
FEW_TURNS = 4


def way_to(fight: BodyFight, walker: Body, goal: Point, start: Point | None = None) -> list[Point]:
    """The way to a point. It ends early at a foe, shut door or edge that cannot be got round.

    It is empty if walls leave no way at all.
    """
    start = start or walker.at
    walls = terrain.impassable(fight, walker)
    skirted = ledges_to_skirt(fight, start, goal)
    route = _round_walls(fight, walker, start, goal, walls, skirted)
    return up_to_an_edge(fight, _round_foes(fight, walker, route, walls, skirted)) if route else []


def long_way_to(fight: BodyFight, walker: Body, goal: Point) -> list[Point]:
    """A long and winding way, heedless of foes, who will have moved. Empty if it is neither."""
    walls = terrain.impassable(fight, walker)
    skirted = ledges_to_skirt(fight, walker.at, goal)
    route = _round_walls(fight, walker, walker.at, goal, walls, skirted)
    route = up_to_an_edge(fight, route) if route else []
    return route if len(route) > FEW_TURNS and length_of(route) > LONG_WAY else []


def first_stage(way: list[Point]) -> Point:
    """The corner of a long way that is worth heading for now."""
    return way[len(cut_short(way, LONG_WAY / 2)) - 1]


def _round_walls(
    fight: BodyFight, walker: Body, start: Point, goal: Point, walls: Index, skirted: list[Rect]
) -> list[Point]:
    route = shortest_route(start, goal, walls, TURNS, skirted)
    if route is None:
        return _up_to_a_door(fight, walker, start, goal)
    if up_to_an_edge(fight, route) != route:
        return by_a_ramp(fight, start, goal, walls, skirted) or route
    return route


def by_a_ramp(
    fight: BodyFight, start: Point, goal: Point, walls: Index, skirted: list[Rect]
) -> list[Point]:
    """The shortest way onto or off a ledge by stairs or a cliff; empty if there is none."""
    routes = []
    rising = terrain.height_at(fight, goal) > terrain.height_at(fight, start)
    low, high = (start, goal) if rising else (goal, start)
    tops = [ledge.area for ledge in terrain.ledges(fight).at(high)]
    for ramp, top in product(terrain.areas(fight, terrain.RAMPS), tops):
        foot, inside = ramp.centre, top.grown(-BRINK)
        head = Point(
            min(max(foot.x, inside.left), inside.right), min(max(foot.y, inside.top), inside.bottom)
        )
        below = shortest_route(
            low, foot, walls, TURNS, skirted if top.holds(foot) else [*skirted, top]
        )
        above = shortest_route(head, high, walls, TURNS, skirted)
        if below and above and up_to_an_edge(fight, below + above) == below + above:
            routes.append(below + above)
    best = min(routes, key=length_of, default=[])
    return best if rising else best[::-1]


def _up_to_a_door(fight: BodyFight, walker: Body, start: Point, goal: Point) -> list[Point]:
    doors = terrain.blocks(fight, ["door"])
    walls = terrain.impassable(fight, walker, doors=False)
    route = shortest_route(start, goal, walls, TURNS) if doors.shapes else None
    walked = 0.0
    for near, far in pairwise(route or []):
        if route and (clear := doors.clear_for(near, far)) is not None:
            return cut_short(route, walked + clear - CLEARANCE)
        walked += near.distance_to(far)
    return []


def elbow_room(fight: BodyFight, walker: Body) -> float:
    """How near a walker can come to a standing foe. The small come nearer, to be in reach."""
    shoulders, size = fight.rules.frame.shoulders, walker.size
    return (shoulders * size if size < 1 else shoulders) * INCH


def _blockers(
    fight: BodyFight, walker: Body, start: Point, end: Point, width: float
) -> list[Point]:
    """Those near enough to be met on a line. Standing foes block; allies and the fallen do not."""
    return [
        foe.at
        for foe in foes_along(fight, walker, start, end, width + NEAR_MISS)
        if foe.id != walker.holding and not (foe.conditions and foe.has(PRONE))
    ]


def _round_foes(
    fight: BodyFight, walker: Body, route: list[Point], walls: Index, avoided: list[Rect]
) -> list[Point]:
    start, goal = route[0], route[-1]
    skirted: list[Point] = []
    while bump := _first_bump(fight, walker, route, skirted):
        (walked, foe), width = bump, elbow_room(fight, walker)
        if goal.distance_to(foe) <= width:
            return cut_short(route, walked)
        # A square stands in for the foe, small enough to leave both ends of the way outside it.
        ends = [max(abs(end.x - foe.x), abs(end.y - foe.y)) for end in (start, goal)]
        avoided = [*avoided, Rect(*foe, *foe).grown(min(width, *ends) * 0.99)]
        if not (round_him := shortest_route(start, goal, walls, TURNS, avoided)):
            return cut_short(route, walked)
        route = round_him
        skirted.append(foe)
    return route


def _first_bump(
    fight: BodyFight, walker: Body, route: list[Point], skirted: Sequence[Point] = ()
) -> tuple[float, Point] | None:
    """How far along a route a foe is met, and where that foe stands."""
    width, walked = elbow_room(fight, walker), 0.0
    for start, end in pairwise(route):
        foes = _blockers(fight, walker, start, end, width)
        for foe in skirted:
            if foe in foes:
                foes.remove(foe)
        bumps = []
        for foe in foes:
            if (gap := math.dist(start, foe)) > width + TOLERANCE:
                entry = circle_entry(start, end, foe, width)
            else:
                presses_on = start.toward(end, 0.01).distance_to(foe) < gap - TOLERANCE
                entry = 0.0 if presses_on else None
            if entry is not None:
                bumps.append((walked + entry, foe))
        if bumps:
            return min(bumps)
        walked += start.distance_to(end)
    return None


def straight_way(fight: BodyFight, walker: Body, goal: Point, leaping: bool = False) -> list[Point]:
    """A straight line toward a point, as far as nothing is in the way."""
    start = walker.at
    walls = terrain.blocks(fight, terrain.SOLID) if leaping else terrain.impassable(fight, walker)
    if (clear := walls.clear_for(start, goal)) is not None:
        goal = start.toward(goal, max(0, clear - CLEARANCE))
    bump = _first_bump(fight, walker, [start, goal])
    goal = start.toward(goal, bump[0]) if bump else goal
    return [start, up_to_an_edge(fight, [start, goal])[-1]]


def why_not_leap(
    fight: BodyFight, jumper: Body, goal: Point, longest: float, rise: float = 0
) -> str | None:
    """What the ground has against a jump. `rise` is for a height that is not on the map."""
    highest = abilities_of(fight.rules, jumper).jump_height.total
    if jumper.at.distance_to(goal) > longest + TOLERANCE:
        return f"{jumper.name} can jump {figure(longest)} m"
    if max(rise, height_to_clear(fight, jumper, goal)) > highest:
        return f"{jumper.name} can jump {figure(highest)} m up"
    if terrain.blocks(fight, terrain.SOLID).clear_for(jumper.at, goal) is not None:
        return "A wall is in the way"
    if _first_bump(fight, jumper, [jumper.at, goal]):
        return "A foe is in the way"
    return "That lands in the pit" if terrain.is_on(fight, goal, "pit") else None


def way_through(fight: BodyFight, walker: Body, waypoints: Sequence[Point]) -> list[Point]:
    path = [walker.at]
    for waypoint in waypoints:
        if not (leg := way_to(fight, walker, waypoint, path[-1])):
            return []
        path += leg[1:]
        if leg[-1] != waypoint:
            break
    return path


def way_within(fight: BodyFight, walker: Body, place: Point, distance: float) -> list[Point]:
    """The way toward a place, until it is this near with nothing in between."""

    def arrived(point: Point) -> bool:
        near = point.distance_to(place) <= distance + TOLERANCE
        return near and terrain.can_touch(fight, point, place)

    if arrived(here := walker.at):
        return [here]
    route = way_to(fight, walker, place, here)
    for index, (start, end) in enumerate(pairwise(route), 1):
        entry = circle_entry(start, end, place, distance)
        for point in (start.toward(end, entry or 0), end):
            if arrived(point):
                return [*route[:index], point]
    return route


def way_away(
    fight: BodyFight, walker: Body, length: float, dangers: Sequence[Point]
) -> list[Point]:
    """The straight way that ends farthest from the nearest danger; empty if none gains ground."""
    ways = list(ever_safer_ways(fight, walker, length, dangers))
    return ways[-1] if ways else []


def ever_safer_ways(
    fight: BodyFight, walker: Body, length: float, dangers: Sequence[Point]
) -> Iterator[list[Point]]:
    """Straight ways, each of which ends farther from the nearest danger than the last."""

    def safety(point: Point) -> float:
        return min(map(math.dist, dangers, repeat(point)))

    if not dangers:
        return
    start = walker.at
    nearest = min(dangers, key=start.distance_to)
    straight_away = math.atan2(start.y - nearest.y, start.x - nearest.x)
    at_first = start.distance_to(nearest)
    most = at_first + 0.01
    for turn in range(DIRECTIONS):
        angle = straight_away + turn * math.tau / DIRECTIONS
        end = Point(start.x + length * math.cos(angle), start.y + length * math.sin(angle))
        if safety(end) > most and safety((way := straight_way(fight, walker, end))[-1]) > most:
            yield way
            if (most := safety(way[-1])) >= at_first + length - TOLERANCE:
                return


def doors_near(fight: BodyFight, body: Body, kind: str) -> list[Patch]:
    """The shut doors, or open doorways, within reach, the nearest first."""
    doors = fight.state.terrain.only(kind).within(body.at, DOOR_REACH)
    return sorted(doors, key=lambda door: door.shape.distance_to(body.at))


def why_not_shut(fight: BodyFight, door: Patch) -> str | None:
    blocker = next((each for each in fight.fighters if door.shape.holds(each.at)), None)
    return "Someone is in the doorway" if blocker and blocker.status != "escaped" else None


def why_no_way(walker: Body, way: list[Point]) -> str | None:
    if not way:
        return f"{walker.name} has no way to get there"
    return f"{walker.name} can get no nearer" if length_of(way) <= TOLERANCE else None
