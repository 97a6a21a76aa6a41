"""Carrying out an attack: the roll to hit, and all that follows it."""

from collections.abc import Callable
from functools import partial

from tracker.engine.actions.questions import Rule, Stakes, roll_to_reach
from tracker.engine.dice.rolls import Die, Rolled
from tracker.engine.dice.sums import Sum
from tracker.engine.log.entries import Attacked
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.breaking import breaking_stakes, strain
from tracker.systems.wojac.common.checks import with_roll
from tracker.systems.wojac.common.hands import drop
from tracker.systems.wojac.common.hardness_rolls import roll_for_hardness, wound_stakes
from tracker.systems.wojac.common.hit_rolls import Prospect, Stance, Strike, hardness, prospect
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.sheet import UNAWARE, Body, BodyFight
from tracker.systems.wojac.common.shoving import displace
from tracker.systems.wojac.common.strike_words import (
    hit_text,
    miss_text,
    purpose_of,
)
from tracker.systems.wojac.common.wounds import Impact, inflict
from tracker.systems.wojac.common.wrestling import (
    choose_held,
    overpower,
    risk_accident,
)


def expend(fight: BodyFight, attacker: Body, target: Body, means: Means) -> None:
    """A shot empties the weapon, and whatever is thrown lands by its target."""
    if means.attack == "throw" and means.weapon in attacker.wields:
        drop(fight, attacker, means.weapon, target.at)
    elif means.attack == "shoot" and fight.rules.weapons[means.weapon].reload:
        attacker.unloaded = sorted({*attacker.unloaded, means.weapon})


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
        told = hit_text(attacker, target, strike) if hit else miss_text(attacker, target, strike)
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
