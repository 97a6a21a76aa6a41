"""The points in a fighter's round, and how far each one goes (545-573, 760-785)."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.numbers import percent, round_down
from tracker.engine.rule_numbers.terms import source_of
from tracker.engine.space.geometry import Point
from tracker.engine.space.terrain import Patch
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.load import weight_of
from tracker.systems.wojac.common.terrain import speed_over, stretches
from tracker.systems.wojac.countdown.state import MOST_POINTS, CountdownFight, Fighter
from tracker.systems.wojac.countdown.tables import CountdownRules

Gait = Literal["walking", "stairs", "swimming", "climbing", "gear_climbing"]


def movement_of(rules: CountdownRules, fighter: Fighter) -> Sum:
    return _movement(abilities_of(rules, fighter), fighter.movement)


@lru_cache(maxsize=4096)
def _movement(abilities: Abilities, score: int) -> Sum:
    return abilities.exerted("Movement", score)


def _root(*scores: float) -> float:
    """The geometric mean; a score below 0 gets nowhere."""
    return math.pow(math.prod(max(0, score) for score in scores), 1 / len(scores))


def most_lifted(rules: CountdownRules, abilities: Abilities) -> float:
    """Kilograms (566, 781)."""
    if rules.is_old:
        most = rules.old.lift * max(0, abilities.strength.total)
    else:
        most = rules.new.lift * _root(abilities.strength.total, abilities.skill("lifting").total)
    return most * rules.creatures.four_legged_load if abilities.anatomy.has_four_legs else most


def weight_carried(rules: CountdownRules, abilities: Abilities) -> float:
    """The new edition counts body fat too (568)."""
    build, gear = abilities.build, rules.gear()
    weight = sum(weight_of(gear[name]) for name in (*build.wields, *build.worn, *build.carried))
    weight += abilities.burden_weight
    return weight if rules.is_old else weight + build.good_fat_kg + build.bad_fat_kg


@lru_cache(maxsize=4096)
def burden(rules: CountdownRules, abilities: Abilities) -> float:
    """The share of the heaviest lift that is carried, at most 1."""
    if not rules.encumbrance:
        return 0.0
    most = most_lifted(rules, abilities)
    return min(1.0, weight_carried(rules, abilities) / most) if most else 1.0


def allowance(rules: CountdownRules, fighter: Fighter) -> Sum:
    """A round's movement points, before debt. Load takes points in the new edition (573)."""
    points = movement_of(rules, fighter)._replace(label="Movement points")
    if not rules.is_old:
        share = burden(rules, abilities_of(rules, fighter))
        left, source = round_down(points.total * (1 - share)), source_of(rules.new, "lift")
        points = points.becomes(left, f"load of {percent(share)}", source)
    return points.becomes(min(MOST_POINTS, max(1, points.total)), "at least 1", HOUSE)


def rate(rules: CountdownRules, fighter: Fighter, gait: Gait = "walking") -> Sum:
    return rate_of(rules, abilities_of(rules, fighter), fighter.movement, gait)


@lru_cache(maxsize=4096)
def rate_of(rules: CountdownRules, abilities: Abilities, movement: int, gait: Gait) -> Sum:
    if rules.is_old:
        metres = Sum.of("Metres for a point", _old_rate(rules, abilities, gait))
        share = burden(rules, abilities)
        source = source_of(rules, "old.lift", "weapons.weight", "armours.weight")
        metres = metres.becomes(metres.total * (1 - share), f"load of {percent(share)}", source)
    else:
        term = _new_rate(rules, abilities, _movement(abilities, movement).total, gait)
        metres = Sum.of("Metres for a point", term)
    for label, share, source in abilities.hindrances:
        metres = metres.becomes(metres.total * share, label, source)
    return metres


def _new_rate(rules: CountdownRules, abilities: Abilities, movement: float, gait: Gait) -> Term:
    strength, divisor = abilities.strength.total, getattr(rules.new, gait)
    skill = abilities.skill("walking" if gait == "stairs" else gait)
    name, source = skill.label.lower(), source_of(rules.new, gait)
    if gait == "walking":
        return Term("root of movement × walking", _root(movement, skill.total) / divisor, source)
    if gait == "swimming":
        power = _root(skill.total, 1) * _root(strength, abilities.motor.total, movement)
        return Term("roots of swimming and the attributes", power / divisor, source)
    return Term(f"root of strength × {name}", _root(strength, skill.total) / divisor, source)


def with_skill(skill: float) -> float:
    """100% and a fifth of the skill (762, 764)."""
    return max(0, 1 + skill / 500)


def stroke(abilities: Abilities) -> float:
    """The old edition's factor for swimming and rowing (768, 771)."""
    attributes = (abilities.strength.total + abilities.motor.total) / 200
    return max(0, attributes + abilities.skill("swimming").total / 500)


def _old_rate(rules: CountdownRules, abilities: Abilities, gait: Gait) -> Term:
    if gait == "swimming":
        metres, source = rules.old.swimming * stroke(abilities), source_of(rules.old, "swimming")
        return Term("by strength, motor control and swimming", metres, source)
    skill = abilities.skill("walking" if gait == "stairs" else gait)
    metres = rules.old.walking * with_skill(skill.total)
    if gait == "walking":
        return Term("by walking", metres, source_of(rules.old, "walking"))
    share = "stairs" if gait == "stairs" else "climbing_share"
    metres *= getattr(rules.movement, share)
    return Term(f"a share, by {skill.label.lower()}", metres, source_of(rules.movement, share))


def rate_over(rules: CountdownRules, walker: Fighter, patch: Patch | None) -> float:
    """Metres for a point over this terrain; 0 if it cannot be crossed."""
    abilities = abilities_of(rules, walker)
    gaits: list[Gait]
    if patch is None:
        gaits = ["walking"]
    elif not speed_over(abilities, patch):
        return 0.0
    elif patch.kind == "water":
        gaits = ["swimming"]
    elif patch.kind == "stairs" and patch.level <= rules.movement.steepest_walk:
        gaits = ["stairs"]
    elif any(item.climbs and name in walker.carries for name, item in rules.items.items()):
        gaits = ["climbing", "gear_climbing"]
    else:
        gaits = ["climbing"]
    return max([rate_of(rules, abilities, walker.movement, gait).total for gait in gaits])


def cover(
    fight: CountdownFight, walker: Fighter, path: Sequence[Point], points: float = math.inf
) -> tuple[float, float]:
    """The metres of a path that so many points cover, and the points that it takes."""
    metres, spent, start = 0.0, 0.0, path[0]
    for end, patch in stretches(fight, path):
        if (each := rate_over(fight.rules, walker, patch)) <= 0:
            break
        length = min(start.distance_to(end), (points - spent) * each)
        metres, spent, start = metres + length, spent + length / each, end
        if spent >= points:
            break
    return metres, spent
