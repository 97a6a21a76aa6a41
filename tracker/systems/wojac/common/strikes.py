"""Choosing an attack, and carrying it out."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import get_args

from tracker.engine.actions.questions import Rule, Stakes, roll_to_reach
from tracker.engine.dice.rolls import Die, Rolled
from tracker.engine.dice.sums import Sum
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.log.entries import Attacked
from tracker.engine.numbers import figure
from tracker.engine.text import listing
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.anatomy import Natural
from tracker.systems.wojac.common.breaking import breaking_stakes, strain
from tracker.systems.wojac.common.checks import with_roll
from tracker.systems.wojac.common.hands import drop
from tracker.systems.wojac.common.hardness_rolls import roll_for_hardness, wound_stakes
from tracker.systems.wojac.common.hit_rolls import Prospect, Stance, Strike, hardness, prospect
from tracker.systems.wojac.common.pairings import kept_by_pairing
from tracker.systems.wojac.common.reach import FOOT, Attack, Means, is_last_resort
from tracker.systems.wojac.common.sheet import RESTRAINED, UNAWARE, Body, BodyFight
from tracker.systems.wojac.common.shoving import displace, where_to
from tracker.systems.wojac.common.tables import BodyRules, Part
from tracker.systems.wojac.common.terrain import can_shoot, can_touch, is_out_of_depth, what_parts
from tracker.systems.wojac.common.wounds import Impact, inflict
from tracker.systems.wojac.common.wrestling import (
    choose_held,
    overpower,
    partner_of,
    risk_accident,
    why_not_wrestle,
)

_HITS: dict[Attack, str] = {
    "punch": "punches",
    "kick": "kicks",
    "finger": "jabs",
    "stab": "stabs",
    "slice": "slices",
    "swing": "strikes",
    "bash": "bashes",
    "shoot": "shoots",
    "throw": "hits",
    "trip": "trips",
    "hold": "takes hold of",
    "takedown": "takes down",
    "disarm": "disarms",
    "restrain": "restrains",
    "shove": "shoves",
    "bite": "bites",
    "claws": "claws",
    "horns": "gores",
    "tusks": "gashes",
    "hooves": "kicks",
    "beak": "pecks",
    "sting": "stings",
    "tail": "lashes",
}
BESIDE = 0.7  # Metres from a friend at which a walk to him stops.
_NOUNS = {
    "finger": "finger strike",
    "shoot": "shot",
    "restrain": "binding",
    "break": "breaking blow",
    "claws": "claw",
    "horns": "horn",
    "tusks": "tusk",
    "hooves": "hoof",
    "tail": "tail blow",
}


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


def noun(strike: Strike) -> str:
    """'stab', 'finger strike'."""
    if strike.means.attack == "hold" and strike.part:
        return "choke"
    return _NOUNS.get(strike.means.attack, strike.means.attack)


def words(strike: Strike) -> str:
    """As `attack` takes it."""
    return f"{strike.means.attack} {strike.part}" if strike.part else strike.means.attack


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


def out_of_range(attacker: Body, target: Body, strike: Strike) -> str:
    """For the log, when a blow finds nobody where it lands."""
    too_near = attacker.distance_to(target) < strike.means.span.near
    too_far = "out of range of" if strike.means.is_missile else "out of reach of"
    where = "too near for" if too_near else too_far
    return f"{target.name} is {where} {attacker.name}'s {noun(strike)}"


def has_line(fight: BodyFight, attacker: Body, target: Body, means: Means) -> bool:
    if means.is_missile:
        return can_shoot(fight, attacker.at, target.at)
    return can_touch(fight, attacker.at, target.at) and not is_out_of_depth(fight, attacker, target)


def why_not_strike(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> str | None:
    return why_unable(fight, attacker, target, strike) or why_out_of_range(
        fight, attacker, target, strike
    )


def expend(fight: BodyFight, attacker: Body, target: Body, means: Means) -> None:
    """A shot empties the weapon, and whatever is thrown lands by its target."""
    if means.attack == "throw" and means.weapon in attacker.wields:
        drop(fight, attacker, means.weapon, target.at)
    elif means.attack == "shoot" and fight.rules.weapons[means.weapon].reload:
        attacker.unloaded = sorted({*attacker.unloaded, means.weapon})


def purpose_of(target: Body, strike: Strike) -> str:
    """What the first roll is for. It reads on from 'Ada rolls'."""
    if strike.means.attack == "break":
        return f"to hit what {target.name} holds"
    return f"to {'hit' if strike.means.family else strike.means.attack} {target.name}"


def resolve(
    fight: BodyFight, attacker: Body, target: Body, strike: Strike, stance: Stance
) -> Rule[bool]:
    """Roll an attack and apply what it does. True if it hit. The caller pays for it."""
    rules, distance = fight.rules, round(attacker.distance_to(target), 4)

    def ahead() -> Prospect:
        return prospect(
            abilities_of(rules, attacker), abilities_of(rules, target), strike, distance, stance
        )

    rolled = yield from roll_to_hit(fight, attacker, target, strike, rules.die, ahead)
    return (yield from conclude(fight, attacker, target, strike, rolled, ahead()))


def roll_to_hit(
    fight: BodyFight,
    attacker: Body,
    target: Body,
    strike: Strike,
    die: Die,
    ahead: Callable[[], Prospect],
) -> Rule[Rolled]:
    """Only in wrestling does the margin count, as it may bring an accident."""
    means, wrestling = strike.means, fight.rules.wrestling
    purpose = purpose_of(target, strike)
    margin = 0 if means.family else max(wrestling.graze, wrestling.mishap)
    return roll_to_reach("hit", attacker, die, purpose, lambda: ahead().need, margin)


def conclude(
    fight: BodyFight, attacker: Body, target: Body, strike: Strike, rolled: Rolled, ahead: Prospect
) -> Rule[bool]:
    """Everything that follows the roll to hit."""
    distance = round(attacker.distance_to(target), 4)
    chance, against, need, prior = ahead
    hit = rolled.total >= need
    if not fight.quiet:
        told = _hit(attacker, target, strike) if hit else _miss(attacker, target, strike)
        event = Attacked(who=attacker.id, target=target.id, chance=prior, hit=hit)
        text = f"{told} (rolled {rolled.total}, needed {need})"
        # A victim feels a bite for a bite, but the name of a part would tell what was struck.
        felt = told if hit and not fight.any_hidden([target.id]) else ""
        sums = [with_roll(chance, rolled), against]
        fight.log(text, public=told, event=event, sums=sums, as_felt=felt)
    target.lose(UNAWARE)
    if hit and strike.means.family:
        yield from _wound(fight, attacker, target, strike, distance)
    elif hit and strike.means.displaces:
        yield from displace(fight, attacker, target, strike.means)
    elif hit and strike.means.attack == "break":
        yield from _try_to_break(fight, attacker, target, strike.means)
    elif hit:
        yield from overpower(fight, attacker, target, strike)
    if not strike.means.family:
        yield from risk_accident(fight, attacker, target, strike.means, rolled.total - need)
    expend(fight, attacker, target, strike.means)
    return hit


def _wound(
    fight: BodyFight, attacker: Body, target: Body, strike: Strike, distance: float
) -> Rule[None]:
    def impact() -> Impact:
        return Impact.of(abilities_of(fight.rules, target), strike, distance)

    points = yield from roll_hardness(
        fight, attacker, target, strike.means, lambda: wound_stakes(fight.rules, impact())
    )
    yield from inflict(fight, target, impact(), points)


def _try_to_break(fight: BodyFight, attacker: Body, target: Body, means: Means) -> Rule[None]:
    text = f"What of {target.name}'s does {attacker.name} try to break?"
    if item := (yield from choose_held(attacker, target, text)):
        stakes = partial(breaking_stakes, fight.rules, item)
        points = yield from roll_hardness(fight, attacker, target, means, stakes)
        strain(fight, target, item, points)


def roll_hardness(
    fight: BodyFight, attacker: Body, target: Body, means: Means, stakes: Callable[[], Stakes]
) -> Rule[Sum]:
    def before_the_roll() -> Sum:
        both_abilities = abilities_of(fight.rules, attacker), abilities_of(fight.rules, target)
        return hardness(*both_abilities, means, round(attacker.distance_to(target), 4))

    die = abilities_of(fight.rules, attacker).die
    return roll_for_hardness(attacker, die, before_the_roll, stakes)


def _hit(attacker: Body, target: Body, strike: Strike) -> str:
    if noun(strike) == "choke":
        return f"{attacker.name} chokes {target.name}"
    if strike.means.displaces:
        return f"{attacker.name} {strike.means.attack}s {target.name}"
    if strike.means.attack == "break":
        return f"{attacker.name} strikes what {target.name} holds"
    part = "eye" if strike.part == "blind" else strike.part
    where = f" in the {target.anatomy.name_of(part)}" if part else ""
    return f"{attacker.name} {_HITS[strike.means.attack]} {target.name}{where}"


def aim_of(target: Body, strike: Strike) -> str:
    """'Wolf's foreleg', or just 'Wolf'."""
    if strike.means.family and strike.part and strike.part != "blind":
        return f"{target.name}'s {target.anatomy.name_of(strike.part)}"
    return target.name


def _miss(attacker: Body, target: Body, strike: Strike) -> str:
    fails = "misses" if strike.means.family else "fails on"
    return f"{attacker.name}'s {noun(strike)} {fails} {target.name}"


def attack_command(attacker: Body, target: Body, strike: Strike, verb: str = "attack") -> str:
    weapon = strike.means.weapon
    using = f" with={quote(weapon)}" if weapon and len(attacker.wields) > 1 else ""
    return f"{verb} {quote(target.name)} {words(strike)}{using}"


def label(strike: Strike, abilities: Abilities, target: Body | None = None) -> str:
    """'stab belly', with the weapon if another could make the same attack.

    With a target, the part has the name that it has on that body.
    """
    means = strike.means
    first = next((way for way in abilities.means if way.attack == means.attack), means)
    text = "choke" if noun(strike) == "choke" else words(strike)
    if target and strike.part:
        text = text.replace(strike.part, target.anatomy.name_of(strike.part))
    if first.weapon == means.weapon or means.displaces:
        return text
    return f"{text} {means.weapon or 'bare-handed'}"


def label_on(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> str:
    """For a picker: 'stab foreleg', 'shove into the pit'."""
    text = label(strike, abilities_of(fight.rules, attacker), target)
    return f"{text} {where_to(fight, attacker, target, strike.means)}".rstrip()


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


def answer_for(strike: Strike, abilities: Abilities) -> str:
    """The words that choose this strike at a question."""
    return label(strike, abilities).replace("choke", "hold neck")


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
