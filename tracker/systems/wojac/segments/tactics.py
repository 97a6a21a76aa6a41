"""Weighing attacks against each other, and putting the choice to whoever may strike."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.numbers import figure, percent
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hit_rolls import Stance, Strike, prospect
from tracker.systems.wojac.common.odds import is_beset, lasting_share, worth
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.strikes import (
    answer_for,
    favourite,
    label,
    strikes_with,
    striking_distance,
)
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.wrestling import why_not_wrestle
from tracker.systems.wojac.segments.points import attack_cost, stance_of
from tracker.systems.wojac.segments.state import (
    Fighter,
    Following,
    Readiness,
    WojacFight,
    WojacRules,
)

HOPELESS = 0.02
# How much each action point counts against an attack, beside one of the usual cost.
HASTE = 0.25
USUAL_COST = 3
HABIT = 0.03  # And the usual aim is better by this much.
BEFORE_NO = 2  # The named attacks that a question lists between `yes` and `no`.


@lru_cache(maxsize=16_384)
def _ranked(
    rules: WojacRules,
    attacker: Abilities,
    target: Abilities,
    means: Means,
    distance: float,
    stance: Stance,
) -> list[tuple[float, Strike]]:
    cost = attack_cost(rules, attacker, means, distance)
    slowness = (1 + HASTE * cost) / (1 + HASTE * USUAL_COST)
    usual = rules.favourites.get(means.family) if means.family else None

    def rate(strike: Strike) -> float:
        habit = 1 + HABIT * (strike.part == usual)
        return worth(attacker, target, strike, distance, stance) * habit / slowness

    return [(rate(strike), strike) for strike in strikes_with(rules, [means])]


def ranked(
    fight: WojacFight, attacker: Fighter, target: Fighter, ways: Sequence[Means], stance: Stance
) -> list[tuple[float, Strike]]:
    """Every strike with these means and its worth, the best first."""
    rules = fight.rules
    mine, theirs = abilities_of(rules, attacker), abilities_of(rules, target)
    # A quarter of a metre is near enough for choosing, and lets fights share the work.
    distance = round(attacker.distance_to(target) * 4) / 4
    is_helped = is_beset(fight, attacker, target)
    found: list[tuple[float, Strike]] = []
    for means in ways:
        near = max(means.span.near, min(distance, means.span.far))
        rated = _ranked(rules, mine, theirs, means, near, stance)
        if means.family is None:
            rated = [
                (value * lasting_share(strike, is_helped), strike)
                for value, strike in rated
                if not why_not_wrestle(fight, attacker, target, strike)
            ]
        found += rated
    return sorted(found, key=lambda each: -each[0])


def odds_and_price(
    fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike, stance: Stance
) -> tuple[str, str]:
    """'41%' and '3 AP'."""
    rules, abilities = fight.rules, abilities_of(fight.rules, attacker)
    distance = striking_distance(strike.means, attacker.distance_to(target))
    hit = prospect(abilities, abilities_of(rules, target), strike, distance, stance).hit
    return percent(hit), f"{figure(attack_cost(rules, abilities, strike.means, distance), 1)} AP"


def detail(
    fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike, stance: Stance
) -> str:
    return " · ".join(odds_and_price(fight, attacker, target, strike, stance))


class Offer(NamedTuple):
    """A chance to strike out of turn. Both functions are read afresh after a boost or override."""

    key: str
    text: str
    readiness: Callable[[], Readiness]
    ways: Callable[[], list[Means]]
    aside: str = ""  # Added to the text for the GM alone.
    part: Part | None = None  # The only one that can be aimed at.
    planned: Following | None = None  # For a follower's closing strike.


def choose_strike(
    fight: WojacFight, striker: Fighter, target: Fighter, offer: Offer
) -> Rule[Strike | None]:
    named: dict[str, Strike] = {}

    def question() -> Ask | None:
        if offer.readiness() != "ask" or not (ways := offer.ways()):
            return None
        abilities, stance = abilities_of(fight.rules, striker), stance_of(fight, target, striker)
        rated = ranked(fight, striker, target, ways, stance)
        rated = [each for each in rated if offer.part in (None, each[1].part)]
        named.clear()
        named["yes"] = usual = _usual(ways)
        # An attack named without a part is the first listed, so its usual aim must come first.
        aims = [each for _, each in rated if each == _usual([each.means])]
        for strike in [*aims, *(each for _, each in rated)]:
            named.setdefault(answer_for(strike, abilities), strike)
        yes, *others = (
            Option(word, label(strike, abilities), _detail(strike, stance))
            for word, strike in named.items()
        )
        shown = [each for each in others if named[each.word] in aims and each.label != yes.label]
        shown = shown[:BEFORE_NO]
        rest = [each for each in others if each not in shown]
        options = [yes, *shown, Option("no", "hold back"), *rest]
        best = answer_for(rated[0][1], abilities) if rated else "yes"
        plan = offer.planned
        as_planned = plan and plan.names_attack and plan.allows(fight.rules, usual.means)
        default = "yes" if as_planned else _sensible(rated, usual, best, plan)
        aside = ", with no real chance" if default == "no" else offer.aside
        return Ask(offer.key, striker, offer.text + aside, options, default, offer.text)

    def _usual(ways: list[Means]) -> Strike:
        plan, part = offer.planned, offer.part
        if plan and (meant := [way for way in ways if plan.allows(fight.rules, way)]):
            ways, part = meant, plan.part
        strike = favourite(fight.rules, striker, ways)
        return strike._replace(part=part or strike.part)

    def _detail(strike: Strike, stance: Stance) -> str:
        return "" if fight.quiet else detail(fight, striker, target, strike, stance)

    if answer := (yield from ask(question)):
        return named.get(answer)
    if offer.readiness() != "always" or not (ways := offer.ways()):
        return None
    return _usual(ways)


def _sensible(
    rated: list[tuple[float, Strike]], usual: Strike, best: str, planned: Following | None
) -> str:
    """The favourite, unless another attack is clearly better or all are hopeless."""
    most = rated[0][0] if rated else 0
    if most < HOPELESS and not planned:
        return "no"
    usual_worth = next((value for value, strike in rated if strike == usual), 0)
    return "yes" if usual_worth >= most * 0.95 else best
