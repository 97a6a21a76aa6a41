"""Working out a march: who goes, by what way, through which doors, and where it must halt."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fog.dormant_foes import dormant_among, lies_in_ambush
from tracker.engine.fog.party_sight import is_clear, walls_of
from tracker.engine.marching.pace import Marching
from tracker.engine.space.geometry import Point, cut_short, length_of
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Layout, Patch
from tracker.engine.state import Combatant
from tracker.engine.text import counted

# In metres, or in tiles.
STRIDE = 0.5
MOST_STRIDES = 400
FILE_GAP = 1.0
ELBOW_ROOM = 0.7
AT_A_DOOR = 0.4
NEAREST_AMBUSH = 3.0  # Any nearer, and a stride might carry the party past.

CARRYING = 2  # How many times as long a march takes with someone to carry.


class March(NamedTuple):
    walks: dict[str, list[Point]]  # By fighter id, the leader's first.
    doors: list[Patch]  # Those to open.
    seconds: float
    carried: list[Combatant]
    cut_off: list[Combatant]  # Who have no way to follow.
    met: list[Combatant]  # Whoever halts it.

    @property
    def path(self) -> list[Point]:
        return next(iter(self.walks.values()))


def marching_of(fight: AnyFight) -> Marching[Any, Any]:
    if (marching := fight.system.marching) is None or not fight.system.views.has_map(fight):
        raise Refusal("This fight has no map to march on", "value")
    return marching


def party_of(fight: AnyFight) -> list[Combatant]:
    """The player characters and their companions, awake or not."""
    sides = {each.side for each in fight.fighters if each.player}
    stay = ("dead", "escaped", "dormant")
    return [each for each in fight.fighters if each.side in sides and each.status not in stay]


def foes_about(fight: AnyFight) -> list[Combatant]:
    """Those who would not stand by while the party marched."""
    sides = {each.side for each in fight.fighters if each.player}
    foes = (each for each in fight.fighters if each.side not in sides and each.takes_turns)
    return [each for each in foes if not lies_in_ambush(each)]


def why_not_march(fight: AnyFight) -> str | None:
    if not (foes := foes_about(fight)):
        return None
    others = f" and {counted(len(foes) - 1, 'other')} are" if foes[1:] else " is"
    return f"{foes[0].name}{others} still in the fight, so the party must move turn by turn"


def barriers_for(fight: AnyFight, fighter: Combatant) -> Index:
    return _with_secret_ways(_barring(fight, fighter), fight.state.terrain.secrets)


def _barring(fight: AnyFight, fighter: Combatant) -> Layout:
    terrain: Layout = fight.state.terrain
    return terrain.where(lambda patch: marching_of(fight).bars_the_way(fight, fighter, patch))


@lru_cache(maxsize=4)
def _with_secret_ways(barred: Layout, secrets: Layout) -> Index:
    """The party goes through no door that it has not found."""
    return Layout(dict.fromkeys([*barred, *(e for e in secrets if e.seems_a_wall)])).index


def ways_to(fight: AnyFight, party: Sequence[Combatant], goal: Point) -> dict[str, list[Point]]:
    """Of those who have one, the shortest first."""
    marching = marching_of(fight)
    ways = {each.id: marching.way(fight, each, goal, barriers_for(fight, each)) for each in party}
    ranked = sorted((each for each in ways if ways[each]), key=lambda each: length_of(ways[each]))
    return {each: ways[each] for each in ranked}


def lead_way(fight: AnyFight, goal: Point) -> tuple[Combatant, list[Point]]:
    """The player character on their feet who is nearest leads."""
    marching = marching_of(fight)
    if not (able := [each for each in party_of(fight) if each.player and each.takes_turns]):
        raise Refusal("No player character is on their feet to lead a march")
    if not (ways := ways_to(fight, able, marching.spot(goal))):
        raise Refusal(_why_no_way(fight, able[0], goal))
    for fighter_id, way in ways.items():
        leader = fight.state.combatants[fighter_id]
        if marching.seconds_for(fight, leader, way) is not None:
            return leader, way
    raise Refusal("No player character can walk there")


def _why_no_way(fight: AnyFight, fighter: Combatant, goal: Point) -> str:
    marching = marching_of(fight)
    if marching.way(fight, fighter, marching.spot(goal), _barring(fight, fighter).index):
        return f"The only way to {goal} is secret; terrain reveal lets the party find it"
    return f"The party has no way to {goal}"


def plan_march(fight: AnyFight, goal: Point) -> March:
    leader, way = lead_way(fight, goal)
    path, doors, met = _as_far_as_contact(fight, leader, way)
    followers = [each for each in party_of(fight) if each is not leader]
    ways = ways_to(fight, followers, path[-1])
    walks = {leader.id: path}
    for place, (fighter_id, way) in enumerate(ways.items(), 1):
        ends = {each: walk[-1] for each, walk in walks.items()}
        stops = cut_short(way, length_of(way) - place * FILE_GAP)
        walks[fighter_id] = _back_to_room(fight, fight.state.combatants[fighter_id], stops, ends)
    doors += [door for walk in walks.values() for _, door in doors_on(fight, walk)]
    seconds, carried = _time_and_burdens(fight, walks)
    cut_off = [each for each in followers if each.id not in ways]
    return March(walks, list(dict.fromkeys(doors)), seconds, carried, cut_off, met)


def doors_on(fight: AnyFight, path: Sequence[Point]) -> list[tuple[float, Patch]]:
    """The shut ones, each with how far along the path it is."""
    doors, walked = fight.state.terrain.only("door"), 0.0
    found: dict[Patch, float] = {}
    for start, end in pairwise(path):
        for (enters, _), door in doors.along(start, end):
            if not door.secret:
                found.setdefault(door, walked + enters)
        walked += start.distance_to(end)
    return sorted(((distance, door) for door, distance in found.items()), key=lambda e: e[0])


def with_doors_open(terrain: Layout, doors: Sequence[Patch]) -> Layout:
    for door in doors:
        terrain = terrain.with_kind(door, "doorway")
    return terrain


def _as_far_as_contact(
    fight: AnyFight, leader: Combatant, way: list[Point]
) -> tuple[list[Point], list[Patch], list[Combatant]]:
    """The leader's path, the doors opened on it, and whoever is met at its end."""
    length, terrain = length_of(way), fight.state.terrain
    stride = max(STRIDE, length / MOST_STRIDES)
    halts: list[tuple[float, Patch | None]] = [
        *((max(0, distance - AT_A_DOOR), door) for distance, door in doors_on(fight, way)),
        *((stride * count, None) for count in range(1, int(length / stride) + 1)),
        (length, None),
    ]
    opened: list[Patch] = []
    watchers = _watchers(fight, leader)
    for distance, door in sorted(halts, key=lambda halt: halt[0]):
        if door:
            opened.append(door)
            terrain = with_doors_open(terrain, [door])
        path = cut_short(way, distance)
        if met := _met_at(fight, terrain, marching_of(fight).spot(path[-1]), watchers):
            break
    return _back_to_room(fight, leader, path, {}), opened, met


def _watchers(fight: AnyFight, leader: Combatant) -> list[Combatant]:
    """An ambush that the party stands in already has had its chance."""
    foes = [each for each in fight.fighters if each.side != leader.side]
    waiting = [*dormant_among(foes), *(e for e in foes if e.takes_turns and lies_in_ambush(e))]
    sprung = _met_at(fight, fight.state.terrain, leader.at, waiting)
    return [each for each in waiting if not any(each is other for other in sprung)]


def _met_at(
    fight: AnyFight, terrain: Layout, point: Point, watchers: Sequence[Combatant]
) -> list[Combatant]:
    def is_near_enough(foe: Combatant) -> bool:
        if not lies_in_ambush(foe):
            return is_fogged
        reach = max(NEAREST_AMBUSH, marching_of(fight).ambush_range(fight, foe))
        return point.distance_to(foe.at) <= reach

    is_fogged: bool = fight.state.fog.on
    walls = walls_of(terrain, fight.system.opaque_terrain)
    return [each for each in watchers if is_near_enough(each) and is_clear(walls, point, each.at)]


def _back_to_room(
    fight: AnyFight, fighter: Combatant, path: list[Point], ends: dict[str, Point]
) -> list[Point]:
    """As much of a path as ends where there is room. `ends` are of those who have gone ahead."""
    marching, barriers = marching_of(fight), barriers_for(fight, fighter)
    taken = [
        ends.get(each.id, each.at)
        for each in fight.fighters
        if each is not fighter and each.status not in ("dead", "escaped")
    ]
    while len(path) > 1:
        spot = marching.spot(path[-1])
        is_free = all(spot.distance_to(each) >= ELBOW_ROOM for each in taken)
        if is_free and barriers.in_sight(path[-1], spot) and not barriers.at(spot):
            return [*path[:-1], spot]
        path = cut_short(path, length_of(path) - STRIDE / 2)
    return path


def _time_and_burdens(
    fight: AnyFight, walks: dict[str, list[Point]]
) -> tuple[float, list[Combatant]]:
    """Everyone keeps to the pace of the slowest."""
    marching, seconds, carried = marching_of(fight), 0.0, []
    for fighter_id, walk in walks.items():
        fighter = fight.state.combatants[fighter_id]
        own = marching.seconds_for(fight, fighter, walk) if fighter.takes_turns else None
        if own is None:
            carried.append(fighter)
        else:
            seconds = max(seconds, own)
    return seconds * (CARRYING if carried else 1), carried
