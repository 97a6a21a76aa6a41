"""Weighing attacks against each other, and putting the choice to whoever may strike."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.numbers import figure, percent
from tracker.engine.questions import Ask, Option, Rule, ask
from tracker.systems.wojac.body.form import Form, form_of
from tracker.systems.wojac.body.hitting import Stance, Strike, prospect
from tracker.systems.wojac.body.odds import worth
from tracker.systems.wojac.body.reach import Means
from tracker.systems.wojac.body.striking import (
    favourite,
    label,
    strikes_with,
    striking_distance,
)
from tracker.systems.wojac.body.tables import Part
from tracker.systems.wojac.body.wrestling import why_not_wrestle
from tracker.systems.wojac.points import attack_cost, stance_of
from tracker.systems.wojac.state import Fighter, Readiness, WojacFight, WojacRules

HOPELESS = 0.02
# Of two attacks that are as likely to win, the quicker is better by this much for each point.
HASTE = 0.03
HABIT = 0.03  # And the usual aim is better by this much.
BEFORE_NO = 2  # The named attacks that a question lists between `yes` and `no`.


@lru_cache(maxsize=16_384)
def _ranked(
    rules: WojacRules, attacker: Form, target: Form, means: Means, distance: float, stance: Stance
) -> list[tuple[float, Strike]]:
    slowness = 1 + HASTE * attack_cost(rules, attacker, means, distance)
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
    mine, theirs = form_of(rules, attacker), form_of(rules, target)
    # A quarter of a metre is near enough for choosing, and lets fights share the work.
    distance = round(attacker.distance_to(target) * 4) / 4
    found: list[tuple[float, Strike]] = []
    for means in ways:
        near = max(means.span.near, min(distance, means.span.far))
        rated = _ranked(rules, mine, theirs, means, near, stance)
        if means.family is None:
            rated = [
                each for each in rated if not why_not_wrestle(fight, attacker, target, each[1])
            ]
        found += rated
    return sorted(found, key=lambda each: -each[0])


def detail(
    fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike, stance: Stance
) -> str:
    """'41% · 3 AP'."""
    rules, form = fight.rules, form_of(fight.rules, attacker)
    distance = striking_distance(strike.means, attacker.distance_to(target))
    hit = prospect(form, form_of(rules, target), strike, distance, stance).hit
    return f"{percent(hit)} · {figure(attack_cost(rules, form, strike.means, distance), 1)} AP"


class Offer(NamedTuple):
    """A chance to strike out of turn. Both functions are read afresh after a boost or override."""

    key: str
    text: str
    readiness: Callable[[], Readiness]
    ways: Callable[[], list[Means]]
    aside: str = ""  # Added to the text for the GM alone.
    part: Part | None = None  # The only one that can be aimed at.
    picks_best: bool = False  # Whether, unasked, the attack is chosen by its odds.


def choose_strike(
    fight: WojacFight, striker: Fighter, target: Fighter, offer: Offer
) -> Rule[Strike | None]:
    named: dict[str, Strike] = {}

    def question() -> Ask | None:
        if offer.readiness() != "ask" or not (ways := offer.ways()):
            return None
        form, stance = form_of(fight.rules, striker), stance_of(fight, target, striker)
        rated = ranked(fight, striker, target, ways, stance)
        rated = [each for each in rated if offer.part in (None, each[1].part)]
        named.clear()
        named["yes"] = usual = _usual(ways)
        for _, strike in rated:
            named.setdefault(label(strike, form).replace("choke", "hold neck"), strike)
        yes, *others = (
            Option(word, label(strike, form), _detail(strike, stance))
            for word, strike in named.items()
        )
        # Attacks with the same odds and cost are near enough alike to show only the best.
        unlike = {yes.detail: yes}
        for option in others:
            unlike.setdefault(option.detail, option)
        shown = list(unlike.values())[1 : 1 + BEFORE_NO]
        rest = [each for each in others if each not in shown]
        options = [yes, *shown, Option("no", "hold back"), *rest]
        default = _sensible(rated, usual, others[0].word if others else "yes", offer.picks_best)
        return Ask(offer.key, striker, offer.text + offer.aside, options, default, offer.text)

    def _usual(ways: list[Means]) -> Strike:
        strike = favourite(fight.rules, striker, ways)
        return strike._replace(part=offer.part or strike.part)

    def _detail(strike: Strike, stance: Stance) -> str:
        return "" if fight.quiet else detail(fight, striker, target, strike, stance)

    if answer := (yield from ask(question)):
        return named.get(answer)
    if offer.readiness() != "always" or not (ways := offer.ways()):
        return None
    if offer.picks_best and not striker.favourite:
        rated = ranked(fight, striker, target, ways, stance_of(fight, target, striker))
        return rated[0][1] if rated else None
    return _usual(ways)


def _sensible(rated: list[tuple[float, Strike]], usual: Strike, best: str, must: bool) -> str:
    """The favourite, unless another attack is clearly better or all are hopeless."""
    most = rated[0][0] if rated else 0
    if most < HOPELESS and not must:
        return "no"
    usual_worth = next((value for value, strike in rated if strike == usual), 0)
    return "yes" if usual_worth >= most * 0.95 else best
