"""The roll to hit. The new edition takes WOJAC's; the old has its own, tripled (683-732)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.numbers import round_down
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hit_rolls import (
    Prospect,
    Stance,
    Strike,
    bulk,
    dodging,
    prospect,
    sure_footing,
)
from tracker.systems.wojac.common.odds import is_beset, lasting_share, worth_of_a_hit
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.sheet import UNAWARE
from tracker.systems.wojac.common.strike_results import conclude, roll_to_hit
from tracker.systems.wojac.common.strikes import strikes_with, striking_distance
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.wrestling import why_not_wrestle
from tracker.systems.wojac.countdown.prices import attack_cost, called_shot
from tracker.systems.wojac.countdown.rates import movement_of
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter
from tracker.systems.wojac.countdown.tables import CountdownRules

BODILY = ("motor control", "melee", "missile")
HOPELESS = 0.01
TYPICAL_COST = 60  # An attack's worth is scaled to this many points.


class Duel(NamedTuple):
    """All that the odds between two fighters depend on, as a key for caches."""

    rules: CountdownRules
    attacker: Abilities
    target: Abilities
    attacker_movement: float
    target_movement: float
    stance: Stance


def duel(fight: CountdownFight, attacker: Fighter, target: Fighter) -> Duel:
    rules = fight.rules
    return Duel(
        rules,
        abilities_of(rules, attacker),
        abilities_of(rules, target),
        movement_of(rules, attacker).total,
        movement_of(rules, target).total,
        Stance(target.motion.kind != "still", attacker.follows(target)),
    )


def weigh(duel: Duel, strike: Strike, distance: float) -> Prospect:
    if duel.rules.is_old:
        return _old_prospect(duel, strike, distance)
    return prospect(duel.attacker, duel.target, strike, distance, duel.stance)


def prospect_of(
    fight: CountdownFight,
    attacker: Fighter,
    target: Fighter,
    strike: Strike,
    lands: int | None = None,
) -> Prospect:
    """From here, or from the limit of the attack if that is nearer; now, or at a later count."""
    pair = duel(fight, attacker, target)
    if lands is not None:
        pair = pair._replace(stance=pair.stance._replace(moving=_will_be_moving(target, lands)))
    return weigh(pair, strike, striking_distance(strike.means, attacker.distance_to(target)))


def _will_be_moving(target: Fighter, count: int) -> bool:
    """By what has been declared so far."""
    if target.walk and target.walk.legs and target.walk.resumes > count:
        return True
    if target.task and target.task.deed in ("circle", "stop") and target.task.ends > count:
        return target.task.deed == "circle"
    return target.motion.kind != "still"


@lru_cache(maxsize=16_384)
def _old_prospect(duel: Duel, strike: Strike, distance: float) -> Prospect:
    if strike.means.family:
        chance, against = _old_strike(duel, strike, distance)
    else:
        chance, against = _old_wrestling(duel, strike)
    need = round_down((against.total - chance.total) / duel.rules.old.factor) + 1
    return Prospect(chance, against, need, duel.attacker.die.at_least(need))


def _tripled(duel: Duel, label: str, value: float) -> Term:
    old = duel.rules.old
    return Term(f"{old.factor} × {label}", old.factor * value, source_of(old, "factor"))


def _tripled_terms(duel: Duel, terms: list[Term]) -> list[Term]:
    """Terms that the old edition lacks, and borrows."""
    return [_tripled(duel, label, value)._replace(source=HOUSE) for label, value, _ in terms]


def _old_strike(duel: Duel, strike: Strike, distance: float) -> tuple[Sum, Sum]:
    """The old edition has no gear, so WOJAC's terms for it are tripled like any penalty (681)."""
    rules, attacker, target, movement, agility, stance = duel
    shared = prospect(attacker, target, strike, distance, stance)
    dodges = {term.label for term in dodging(target, stance)}
    mine = [term for term in shared.chance.terms if term.label not in BODILY]
    theirs = [term for term in shared.against.terms[1:] if term.label not in dodges]

    skill = attacker.missile if strike.means.is_missile else attacker.melee
    chance = Sum.of(
        "Chance",
        _tripled(duel, skill.label.lower(), skill.total),
        Term("2 × motor control", 2 * attacker.motor.total),
        Term("movement", movement),
        *_tripled_terms(duel, mine),
    )
    followed = stance.followed and not strike.means.is_missile
    rows = rules.rows(strike.means.family or "punch").values()
    harder = min(row.threshold for row in rows) - rules.rows("punch")["head"].threshold
    against = Sum.of(
        "Defence",
        added("followed", rules.old, "easy") if followed else added("a strike", rules.old, "usual"),
        *_tripled_terms(duel, [Term("harder than a punch", harder), *theirs]),
        Term("called shot", called_shot(rules, strike), source_of(rules, "wounds.threshold")),
    )
    if target.helpless:
        return chance, against
    moving = stance.moving and not target.hampered and not target.has(UNAWARE)
    return chance, against.plus(
        Term("2 × movement, moving", 2 * agility if moving else 0),
        Term("motor control", target.motor.total),
        _tripled(duel, "melee", target.melee.total),
    )


def _old_wrestling(duel: Duel, strike: Strike) -> tuple[Sum, Sum]:
    rules, attacker, target, _, agility, stance = duel
    motor, strength = attacker.motor.total, attacker.strength.total
    trips = strike.means.attack == "trip" or strike.means.is_at_gear
    if trips:
        body = Term("2 × motor control + strength", 2 * motor + strength)
    else:
        body = Term("motor control + 2 × strength", motor + 2 * strength)
    chance = Sum.of(
        "Wrestling",
        _tripled(duel, "melee", attacker.melee.total),
        body,
        *_tripled_terms(duel, [bulk(attacker)]),
    )
    if target.helpless:
        return chance, Sum.of("Defence", Term("helpless", 0, HOUSE))
    moving = stance.moving and not target.hampered
    if (stance.followed or target.wrestling) and (trips or not moving):
        footing = added("already touching", rules.old, "easy")
    elif moving:
        footing = added("moving", rules.old, "usual")
    else:
        footing = added("standing still", rules.old, "hard")
    grip = rules.wrestling.disarm * rules.old.factor if strike.means.is_at_gear else 0
    return chance, Sum.of(
        "Defence",
        footing,
        Term("the three attributes", agility + target.strength.total + target.motor.total),
        _tripled(duel, "melee", target.melee.total),
        *_tripled_terms(duel, [bulk(target), sure_footing(target)]),
        Term("keeping a grip", grip, source_of(rules, "wrestling.disarm", "old.factor")),
    )


def roll_attack(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike
) -> Rule[None]:
    """Roll an attack and apply what it does. The caller pays for it."""
    rules = fight.rules

    def ahead() -> Prospect:
        return prospect_of(fight, attacker, target, strike)

    die = abilities_of(rules, attacker).die
    rolled = yield from roll_to_hit(fight, attacker, target, strike, die, ahead)
    weighed = ahead()
    if rules.is_old:
        again = Term(
            f"the die × {rules.old.factor - 1} more", rolled.total * (rules.old.factor - 1)
        )
        weighed = weighed._replace(
            chance=Sum.of(weighed.chance.label, again, *weighed.chance.terms)
        )
    hit = yield from conclude(fight, attacker, target, strike, rolled, weighed)
    attacker.marks.append((fight.state.count, "×" if hit else "o"))


@lru_cache(maxsize=16_384)
def _rated(duel: Duel, means: Means, distance: float) -> list[tuple[float, Strike]]:
    rated = []
    for strike in strikes_with(duel.rules, [means]):
        hit = weigh(duel, strike, distance).hit
        harm = worth_of_a_hit(duel.attacker, duel.target, strike, distance) if hit > 1e-4 else 0
        cost = attack_cost(duel.rules, duel.attacker, strike, distance).total
        rated.append((hit * harm * TYPICAL_COST / cost, strike))
    return rated


def best_first(
    fight: CountdownFight,
    attacker: Fighter,
    target: Fighter,
    ways: Sequence[Means],
    part: Part | None = None,
) -> list[tuple[float, Strike]]:
    """Every strike with these means, and roughly its chance of ending the fight for its cost."""
    pair = duel(fight, attacker, target)
    # Half a metre is near enough for choosing, and lets fights share the work.
    distance = round(attacker.distance_to(target) * 2) / 2
    is_helped = is_beset(fight, attacker, target)
    rated = [
        (worth * lasting_share(strike, is_helped), strike)
        for means in ways
        for worth, strike in _rated(
            pair, means, max(means.span.near, min(distance, means.span.far))
        )
        if part in (None, strike.part)
        if means.family or not why_not_wrestle(fight, attacker, target, strike)
    ]
    return sorted(rated, key=lambda each: -each[0])
