"""Walls, doors, ledges and rough going: what can be reached, and how fast (288-337)."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from tracker.engine.geometry import TOLERANCE, Point, Rect
from tracker.engine.numbers import quantise
from tracker.engine.routes import in_sight
from tracker.engine.state import Patch
from tracker.engine.system import WALL, Terrain
from tracker.systems.wojac.body.form import Form
from tracker.systems.wojac.body.sheet import BodyFight

TERRAIN = {
    "wall": WALL,
    "door": Terrain("▒", "A shut door, which is a wall until opened."),
    "doorway": Terrain("'", "An open door, which can be shut."),
    "slit": Terrain("=", "Passes only shots."),
    "pit": Terrain("○", "Cannot be walked over, but can be jumped."),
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
OPAQUE = ("wall", "door")
SOLID = (*OPAQUE, "slit")
RAMPS = ("stairs", "cliff")
SLOW = (*RAMPS, "water")


def areas(fight: BodyFight, kinds: Collection[str]) -> list[Rect]:
    return [patch.area for patch in fight.state.terrain if patch.kind in kinds]


def can_shoot(fight: BodyFight, start: Point, end: Point) -> bool:
    return in_sight(start, end, areas(fight, OPAQUE))


def can_touch(fight: BodyFight, start: Point, end: Point) -> bool:
    return in_sight(start, end, areas(fight, SOLID)) and not _is_far_above(fight, start, end)


def what_parts(fight: BodyFight, start: Point, end: Point) -> str:
    """Why two points are out of touch."""
    return "ledge" if in_sight(start, end, areas(fight, SOLID)) else "wall"


def ledges(fight: BodyFight) -> list[Patch]:
    return [patch for patch in fight.state.terrain if patch.kind == "ledge"]


def height_at(fight: BodyFight, point: Point) -> float:
    return next((ledge.level for ledge in ledges(fight) if ledge.area.holds(point)), 0.0)


def differ_by_more(fight: BodyFight, one: Point, other: Point, metres: float) -> bool:
    """In height. Stairs and cliffs join the levels, so a point on one is level with any."""
    if abs(height_at(fight, one) - height_at(fight, other)) <= metres:
        return False
    return not any(ramp.holds(one) or ramp.holds(other) for ramp in areas(fight, RAMPS))


def _is_far_above(fight: BodyFight, one: Point, other: Point) -> bool:
    most = fight.rules.movement.highest_blow
    return bool(ledges(fight)) and differ_by_more(fight, one, other, most)


def is_hard(fight: BodyFight, point: Point) -> bool:
    return any(area.holds(point) for area in areas(fight, ["hard"]))


def distance_to_area(point: Point, area: Rect) -> float:
    across = max(area.left - point.x, 0, point.x - area.right)
    down = max(area.top - point.y, 0, point.y - area.bottom)
    return math.hypot(across, down)


def speed_over(form: Form, patch: Patch | None) -> float:
    """Metres a second over this terrain; 0 if it cannot be crossed."""
    movement = form.rules.movement
    if patch is None:
        return form.speed.total
    if patch.kind == "water":
        return _by_skill(form, "swimming") * movement.swimming_share
    walkable = min(movement.steepest_walk, _footing(form, "walking"))
    if patch.kind == "stairs" and patch.level <= walkable:
        return form.speed.total * movement.stairs
    items = form.rules.items
    has_gear = any(name in items and items[name].climbs for name in form.build.carried)
    bare_handed = patch.level <= min(movement.sheerest_climb, _footing(form, "climbing"))
    skills = ["climbing"] * bare_handed + ["gear_climbing"] * has_gear
    return _by_skill(form, *skills) * movement.climbing_share if skills else 0.0


def travel_speed(form: Form) -> float:
    """Metres a second on the road, with weapons put away (128)."""
    power = max(0, form.strength.total + form.skill("walking").total)
    full = power / form.rules.movement.speed_divisor * (1 - form.share_of_most(form.travel_torque))
    return quantise(full * math.prod(share for _, share in form.hindrances))


def _footing(form: Form, skill: str) -> float:
    """How difficult a surface can be managed (298-309)."""
    lifting = form.strength.total + form.skill("lifting").total
    return min(form.skill(skill).total, lifting, form.motor.total + form.skill("flexibility").total)


def _by_skill(form: Form, *skills: str) -> float:
    power = form.strength.total + sum(form.skill(skill).total for skill in skills)
    full = max(0, power) / form.rules.movement.speed_divisor * (1 - form.load)
    return full * math.prod(share for _, share in form.hindrances)


def impassable(fight: BodyFight, form: Form) -> list[Patch]:
    return [
        patch
        for patch in fight.state.terrain
        if patch.kind in (*SOLID, "pit") or (patch.kind in SLOW and not speed_over(form, patch))
    ]


def stretches(fight: BodyFight, path: Sequence[Point]) -> Iterator[tuple[Point, Patch | None]]:
    """A path cut wherever the going changes: the end of each stretch, and its slow terrain."""
    slow = [patch for patch in fight.state.terrain if patch.kind in SLOW]
    for start, end in pairwise(path):
        length = start.distance_to(end)
        spans = [(span, patch) for patch in slow if (span := patch.area.crossing(start, end))]
        cuts = sorted({0.0, length, *(edge for span, _ in spans for edge in span)})
        for near, far in pairwise(cuts):
            if far - near > TOLERANCE:
                middle = (near + far) / 2
                under = next((patch for span, patch in spans if span[0] < middle < span[1]), None)
                yield (end if far == length else start.toward(end, far)), under


def travel(
    fight: BodyFight, form: Form, path: Sequence[Point], seconds: float
) -> tuple[list[Point], float]:
    """As much of a path as is covered in so many seconds, and the time that it takes."""
    covered, spent = [path[0]], 0.0
    for end, patch in stretches(fight, path):
        speed, start = speed_over(form, patch), covered[-1]
        if speed <= 0 or spent >= seconds:
            break
        if (needed := start.distance_to(end) / speed) > seconds - spent:
            return [*covered, start.toward(end, (seconds - spent) * speed)], seconds
        covered.append(end)
        spent += needed
    return covered, spent
