"""Choosing an attack, and what bars one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import get_args

from tracker.engine.errors import Refusal
from tracker.engine.numbers import figure
from tracker.engine.text import listing
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.anatomy import Natural
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.pairings import kept_by_pairing
from tracker.systems.wojac.common.reach import FOOT, Attack, Means, is_last_resort
from tracker.systems.wojac.common.sheet import RESTRAINED, Body, BodyFight
from tracker.systems.wojac.common.shoving import where_to
from tracker.systems.wojac.common.strike_words import (
    noun,
)
from tracker.systems.wojac.common.tables import BodyRules, Part
from tracker.systems.wojac.common.terrain import can_shoot, can_touch, is_out_of_depth, what_parts
from tracker.systems.wojac.common.wrestling import (
    partner_of,
    why_not_wrestle,
)

BESIDE = 0.7  # Metres from a friend at which a walk to him stops.


def parts_for(rules: BodyRules, means: Means) -> Sequence[Part | None]:
    if means.family:
        return list(rules.rows(means.family))
    return [None, "neck"] if means.attack == "hold" else [None]


def strikes_with(rules: BodyRules, ways: Iterable[Means]) -> list[Strike]:
    return [Strike(means, part) for means in ways for part in parts_for(rules, means)]


def favourite(rules: BodyRules, body: Body, ways: Sequence[Means]) -> Strike:
    """The favourite among these means: the fighter's own if it is there, or else the first."""
    if not body.favourite:
        return _aimed(rules, ways[0], "")
    attack, _, part = body.favourite.partition(" ")
    means = next((way for way in ways if way.attack == attack), ways[0])
    return _aimed(rules, means, part if means.attack == attack else "")


@lru_cache(maxsize=1024)
def _aimed(rules: BodyRules, means: Means, wanted: str) -> Strike:
    parts = parts_for(rules, means)
    usual = rules.favourites.get(means.family) if means.family else None
    chosen = [each for wish in (wanted or usual, usual) for each in parts if each == wish]
    return Strike(means, (chosen or parts)[0])


def find_strike(
    fight: BodyFight,
    attacker: Body,
    target: Body,
    attack: Attack | None = None,
    part: Part | None = None,
    weapon: str | None = None,
) -> Strike:
    """The strike that some words mean. What they leave out is the favourite that reaches."""
    ways = means_meant(fight.rules, attacker, attack, part, weapon)
    legal = [way for way in ways if not why_not_strike(fight, attacker, target, Strike(way, part))]
    strike = favourite(fight.rules, attacker, legal or ways)
    return strike._replace(part=part) if part else strike


def means_meant(
    rules: BodyRules, attacker: Body, attack: Attack | None, part: Part | None, weapon: str | None
) -> list[Means]:
    """Those that fit some words, at any distance. If none does, the refusal says why."""
    ways = [
        way
        for way in abilities_of(rules, attacker).means
        if attack in (None, way.attack)
        and weapon in (None, way.weapon)
        and (attack or not is_last_resort(way))
    ]
    if not ways and (lack := _lack(attacker, attack)):
        raise Refusal(lack)
    if not ways:
        using = f" with the {weapon}" if weapon else " with what is in hand"
        raise Refusal(f"{attacker.name} cannot {attack or 'attack'}{using}")
    if part and not (fitting := [way for way in ways if part in parts_for(rules, way)]):
        parts = [each for each in parts_for(rules, ways[0]) if each]
        aims = f"aims at the {listing(parts, 'or')}" if parts else "aims at no part"
        raise Refusal(f"A {noun(Strike(ways[0], None))} {aims}", "value")
    return fitting if part else ways


def _lack(attacker: Body, attack: Attack | None) -> str | None:
    """What the body itself is missing for an attack."""
    if attack in attacker.natural:
        return f"{attacker.name} cannot use the {attack}: a limb is useless or full"
    if attack in get_args(Natural):
        return f"{attacker.name} has no {attack}"
    if attack == "throw":
        return f"{attacker.name} holds nothing and nobody to throw"
    if attack and not attacker.anatomy.has_hands:
        return f"{attacker.name} has no hands, and cannot {attack}"
    return None


def why_unable(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> str | None:
    """What bars an attack at any distance."""
    abilities, means = abilities_of(fight.rules, attacker), strike.means
    if attacker.conditions or attacker.holding:
        if attacker.has(RESTRAINED):
            return f"{attacker.name} is restrained"
        if (partner := partner_of(fight, attacker)) and (partner is not target or means.is_missile):
            return f"{attacker.name} is wrestling with {partner.name}"
    if means.family is None:
        return why_not_wrestle(fight, attacker, target, strike)
    return why_not_use(attacker, abilities, means)


@kept_by_pairing
def unbarred_melee(fight: BodyFight, attacker: Body, target: Body) -> tuple[Means, ...]:
    """The means of melee that nothing bars at any distance."""
    ways = abilities_of(fight.rules, attacker).melee_means
    return tuple(way for way in ways if not why_unable(fight, attacker, target, Strike(way, None)))


def why_not_use(attacker: Body, abilities: Abilities, means: Means) -> str | None:
    hitting, weapon = abilities.rules.hitting, abilities.rules.weapons.get(means.weapon)
    if means.attack == "finger" and (
        abilities.strength.total < hitting.finger_strength
        or abilities.melee.total < hitting.finger_melee
    ):
        least = f"strength {hitting.finger_strength} and melee {hitting.finger_melee}"
        return f"A finger strike needs {least}"
    if means.limb == FOOT and abilities.lame:
        return f"{attacker.name} cannot kick with a useless leg"
    if weapon and weapon.is_cord and attacker.entangling:
        return f"{attacker.name}'s {means.weapon} is tangled"
    if weapon and means.attack == "shoot":
        if means.weapon in attacker.unloaded:
            return f"{attacker.name}'s {means.weapon} is not loaded"
        if weapon.two_handed and not means.two_hands:
            return f"The {means.weapon} needs both hands"
    return None


def why_out_of_range(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> str | None:
    distance, span = attacker.distance_to(target), strike.means.span
    if not span.holds(distance):
        limit = f"reaches {figure(span.far)}" if distance > span.far else f"needs {span.near:.2f}"
        return f"{target.name} is {figure(distance)} m away; a {noun(strike)} {limit} m"
    if not has_line(fight, attacker, target, strike.means):
        obstacle = what_parts(fight, attacker.at, target.at)
        return f"A {obstacle} is between {attacker.name} and {target.name}"
    return None


def has_line(fight: BodyFight, attacker: Body, target: Body, means: Means) -> bool:
    if means.is_missile:
        return can_shoot(fight, attacker.at, target.at)
    return can_touch(fight, attacker.at, target.at) and not is_out_of_depth(fight, attacker, target)


def why_not_strike(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> str | None:
    return why_unable(fight, attacker, target, strike) or why_out_of_range(
        fight, attacker, target, strike
    )


def telling_shoves(fight: BodyFight, attacker: Body) -> list[tuple[Body, Strike]]:
    """The shoves and throws that would end at a wall or over an edge, and any throw of the held."""
    ways = [way for way in abilities_of(fight.rules, attacker).means if way.displaces]
    return [
        (foe, Strike(way, None))
        for way in ways
        for foe in fight.foes_of(attacker)
        if not why_not_strike(fight, attacker, foe, Strike(way, None))
        if way.attack == "throw" or where_to(fight, attacker, foe, way)
    ]


def striking_distance(means: Means, distance: float) -> float:
    """Whoever steps in to strike stops at the limit of the attack."""
    return round(min(distance, means.span.far), 4)


def closing_distance(fight: BodyFight, walker: Body, target: Body) -> float:
    """The reach of the favourite melee attack; or, for a friend, beside them."""
    if target.side == walker.side:
        return BESIDE
    abilities = abilities_of(fight.rules, walker)
    ways = [way for way in abilities.means if not way.is_missile]
    return min(favourite(fight.rules, walker, ways).means.span.far, abilities.reach)
