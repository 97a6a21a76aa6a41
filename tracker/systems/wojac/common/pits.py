"""Getting out of a pit."""

import math

from tracker.engine.actions.questions import Rule, roll_to_reach
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import figure, round_up
from tracker.engine.rule_numbers.terms import source_of
from tracker.engine.space.geometry import Point
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.checks import with_roll
from tracker.systems.wojac.common.sheet import IN_A_PIT, Body, BodyFight
from tracker.systems.wojac.common.terrain import SOLID, blocks, depth_at, is_on

DIRECTIONS = 16
# Metres at which the rim is looked for, out to the far side of any likely pit.
RIM_DISTANCES = [0.5 * 1.25**step for step in range(30)]


def points_around(centre: Point, distance: float) -> list[Point]:
    angles = [turn * math.tau / DIRECTIONS for turn in range(DIRECTIONS)]
    return [
        Point(centre.x + distance * math.cos(angle), centre.y + distance * math.sin(angle))
        for angle in angles
    ]


def _climbing(fight: BodyFight, body: Body) -> tuple[Sum, Sum]:
    """Hands climb, and whatever has none leaps. A tall body has less far to go."""
    abilities, shoving = abilities_of(fight.rules, body), fight.rules.shoving
    skill = "climbing" if abilities.hands else "jumping"
    terms = [Term("strength", abilities.strength.total), Term(skill, abilities.skill(skill).total)]
    if abilities.has_climbing_gear:
        terms.append(Term("climbing with gear", abilities.skill("gear_climbing").total))
    depth = depth_at(fight, body.at)
    points = round_up(depth * shoving.climb_out / body.size)
    sides = Term(f"{figure(depth)} m deep", points, source_of(shoving, "climb_out"))
    return Sum.of("Climbing out", *terms), Sum.of("The pit", sides)


def _need(fight: BodyFight, body: Body) -> int:
    chance, against = _climbing(fight, body)
    return round_up(against.total - chance.total)


def why_not_climb_out(fight: BodyFight, body: Body) -> str | None:
    if abilities_of(fight.rules, body).lame:
        return f"{body.name} cannot climb on a useless leg"
    return None if _rim(fight, body) else f"{body.name}'s pit has no way out"


def chance_to_climb_out(fight: BodyFight, body: Body) -> float:
    return 0.0 if why_not_climb_out(fight, body) else fight.rules.die.at_least(_need(fight, body))


def _rim(fight: BodyFight, body: Body) -> Point | None:
    walls = blocks(fight, SOLID)
    for distance in RIM_DISTANCES:
        for point in points_around(body.at, distance):
            if not is_on(fight, point, "pit") and walls.clear_for(body.at, point) is None:
                return point
    return None


def climb_out(fight: BodyFight, body: Body) -> Rule[None]:
    if reason := why_not_climb_out(fight, body):
        fight.log(reason, public=True)
        return
    purpose = "to get out of the pit"
    rolled = yield from roll_to_reach(
        "escape", body, fight.rules.die, purpose, lambda: _need(fight, body)
    )
    need, (chance, against) = _need(fight, body), _climbing(fight, body)
    told = f"{body.name} {'gets' if rolled.total >= need else 'fails to get'} out of the pit"
    text = f"{told} (rolled {rolled.total}, needed {need})"
    fight.log(text, public=told, sums=[with_roll(chance, rolled), against])
    if rolled.total >= need:
        body.place(_rim(fight, body) or body.at)
        body.lose(IN_A_PIT)
