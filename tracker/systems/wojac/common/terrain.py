"""Walls, doors, ledges and rough going: what can be reached, and how fast (288-337)."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from tracker.engine.numbers import quantise
from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Layout, Patch
from tracker.engine.system import WALL, Terrain
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.sheet import IN_A_PIT, Body, BodyFight

TERRAIN = {
    "wall": WALL,
    "door": Terrain("▒", "A shut door, which is a wall until opened.", thin=True, opaque=True),
    "doorway": Terrain("'", "An open door, which can be shut.", thin=True),
    "slit": Terrain("=", "Passes only shots.", thin=True),
    "pit": Terrain(
        "○", "Can be jumped, or fallen into, but not walked over.", level="Depth in metres", usual=3
    ),
    "stairs": Terrain(
        "/", "Slow, and climbed by anyone who finds it too hard.", level="Difficulty"
    ),
    "cliff": Terrain("^", "Climbed, with gear if it is too hard without.", level="Difficulty"),
    "water": Terrain("~", "Swum."),
    "hard": Terrain("_", "Stone or concrete, on which a knockout can kill.", layer="surface"),
    "ledge": Terrain(
        "░", "Raised ground, reached by stairs, a cliff or a jump.", "height", "Height in metres"
    ),
}
OPAQUE = tuple(name for name, kind in TERRAIN.items() if kind.opaque)
SOLID = (*OPAQUE, "slit")
BARRIERS = (*SOLID, "pit")
RAMPS = ("stairs", "cliff")
SLOW = (*RAMPS, "water")


def areas(fight: BodyFight, kinds: Collection[str]) -> list[Rect]:
    return [patch.area for patch in fight.state.terrain.only(*kinds)]


def blocks(fight: BodyFight, kinds: Collection[str]) -> Index:
    return fight.state.terrain.only(*kinds).index


def is_on(fight: BodyFight, point: Point, *kinds: str) -> bool:
    return bool(blocks(fight, kinds).at(point))


def can_shoot(fight: BodyFight, start: Point, end: Point) -> bool:
    return blocks(fight, OPAQUE).in_sight(start, end)


def can_touch(fight: BodyFight, start: Point, end: Point) -> bool:
    terrain = fight.state.terrain
    if not terrain.only(*SOLID).index.in_sight(start, end):
        return False
    return not ("ledge" in terrain.kinds and _is_far_above(fight, start, end))


def what_parts(fight: BodyFight, start: Point, end: Point) -> str:
    """Why two points are out of touch."""
    if not blocks(fight, SOLID).in_sight(start, end):
        return "wall"
    return "ledge" if _is_far_above(fight, start, end) else "drop"


def ledges(fight: BodyFight) -> Layout:
    return fight.state.terrain.only("ledge")


def height_at(fight: BodyFight, point: Point) -> float:
    """Over a pit it is that of the rim, where a jumper passes."""
    return next((ledge.level for ledge in ledges(fight).at(point)), 0.0)


def depth_at(fight: BodyFight, point: Point) -> float:
    """Of a pit, however its level is signed."""
    return next((abs(pit.level) for pit in fight.state.terrain.only("pit").at(point)), 0.0)


def height_of(fight: BodyFight, body: Body) -> float:
    depth = depth_at(fight, body.at) if body.has(IN_A_PIT) else 0
    return height_at(fight, body.at) - depth


def is_out_of_depth(fight: BodyFight, one: Body, other: Body) -> bool:
    """Whether one of the two is too far down a pit for a blow between them."""
    if not (one.conditions or other.conditions) or one.has(IN_A_PIT) == other.has(IN_A_PIT):
        return False
    most = fight.rules.movement.highest_blow * max(one.size, other.size)
    return abs(height_of(fight, one) - height_of(fight, other)) > most


def differ_by_more(fight: BodyFight, one: Point, other: Point, metres: float) -> bool:
    """In height. Stairs and cliffs join the levels, so a point on one is level with any."""
    if abs(height_at(fight, one) - height_at(fight, other)) <= metres:
        return False
    return not (is_on(fight, one, *RAMPS) or is_on(fight, other, *RAMPS))


def _is_far_above(fight: BodyFight, one: Point, other: Point) -> bool:
    most = fight.rules.movement.highest_blow
    return differ_by_more(fight, one, other, most)


def is_hard(fight: BodyFight, point: Point) -> bool:
    return is_on(fight, point, "hard")


def speed_over(abilities: Abilities, patch: Patch | None) -> float:
    """Metres a second over this terrain; 0 if it cannot be crossed."""
    movement = abilities.rules.movement
    if patch is None:
        return abilities.speed.total
    if patch.kind == "water":
        return _by_skill(abilities, "swimming") * movement.swimming_share
    walkable = min(movement.steepest_walk, _footing(abilities, "walking"))
    if patch.kind == "stairs" and patch.level <= walkable:
        return abilities.speed.total * movement.stairs
    bare_handed = patch.level <= min(movement.sheerest_climb, _footing(abilities, "climbing"))
    skills = ["climbing"] if bare_handed else []
    if abilities.has_climbing_gear:
        skills.append("gear_climbing")
    return _by_skill(abilities, *skills) * movement.climbing_share if skills else 0.0


def travel_speed(abilities: Abilities) -> float:
    """Metres a second on the road, with weapons put away (128)."""
    power = max(0, abilities.strength.total + abilities.skill("walking").total)
    unhindered = 1 - abilities.share_of_most(abilities.travel_torque)
    full = power / abilities.rules.movement.speed_divisor * unhindered
    return quantise(full * math.prod(share.value for share in abilities.hindrances))


def _footing(abilities: Abilities, skill: str) -> float:
    """How difficult a surface can be managed (298-309)."""
    lifting = abilities.strength.total + abilities.skill("lifting").total
    agility = abilities.motor.total + abilities.skill("flexibility").total
    return min(abilities.skill(skill).total, lifting, agility)


def _by_skill(abilities: Abilities, *skills: str) -> float:
    power = abilities.strength.total + sum(abilities.skill(skill).total for skill in skills)
    full = max(0, power) / abilities.rules.movement.speed_divisor * (1 - abilities.load)
    return full * math.prod(share.value for share in abilities.hindrances)


def impassable(fight: BodyFight, walker: Body, doors: bool = True) -> Index:
    """Without `doors`, it is as if they were all open."""
    terrain = fight.state.terrain
    if doors and terrain.kinds.isdisjoint(SLOW):  # The rest bars everyone alike.
        return terrain.only(*BARRIERS).index
    return _impassable(terrain, abilities_of(fight.rules, walker), doors)


@lru_cache(maxsize=64)
def _impassable(terrain: Layout, abilities: Abilities, doors: bool) -> Index:
    return terrain.where(lambda patch: bars_the_way(abilities, patch, doors)).index


def bars_the_way(abilities: Abilities, patch: Patch, doors: bool) -> bool:
    if patch.kind in SLOW:
        return not speed_over(abilities, patch)
    return doors if patch.kind == "door" else patch.kind in BARRIERS


def stretches(fight: BodyFight, path: Sequence[Point]) -> Iterator[tuple[Point, Patch | None]]:
    """A path cut wherever the going changes: the end of each stretch, and its slow terrain."""
    slow = fight.state.terrain.only(*SLOW)
    for start, end in pairwise(path):
        length = math.dist(start, end)
        spans = slow.along(start, end) if slow.patches else []
        if not spans:
            if length > TOLERANCE:
                yield end, None
            continue
        cuts = sorted({0.0, length, *(edge for span, _ in spans for edge in span)})
        for near, far in pairwise(cuts):
            if far - near > TOLERANCE:
                middle = (near + far) / 2
                under = next((patch for span, patch in spans if span[0] < middle < span[1]), None)
                yield (end if far == length else start.toward(end, far)), under


def travel(
    fight: BodyFight, abilities: Abilities, path: Sequence[Point], seconds: float
) -> tuple[list[Point], float]:
    """As much of a path as is covered in so many seconds, and the time that it takes."""
    covered, spent = [path[0]], 0.0
    for end, patch in stretches(fight, path):
        speed, start = speed_over(abilities, patch), covered[-1]
        if speed <= 0 or spent >= seconds:
            break
        if (needed := math.dist(start, end) / speed) > seconds - spent:
            return [*covered, start.toward(end, (seconds - spent) * speed)], seconds
        covered.append(end)
        spent += needed
    return covered, spent
