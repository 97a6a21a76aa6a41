"""Weighing attacks against each other, and putting the choice to whoever may strike."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.numbers import figure, percent
from tracker.systems.wojac.common import strike_words, strikes
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.attack_offers import hit_and_out, repays_debt
from tracker.systems.wojac.common.hit_rolls import Stance, Strike, prospect
from tracker.systems.wojac.common.odds import is_beset, lasting_share, worth
from tracker.systems.wojac.common.pairings import kept_by_pairing
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.wrestling import why_not_wrestle
from tracker.systems.wojac.segments.points import (
    attack_cost,
    next_attack,
    segments_to_land,
    stance_of,
)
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
    rated = []
    for strike in strikes.strikes_with(rules, [means]):
        habit = 1 + HABIT if strike.part == usual else 1
        rated.append((worth(attacker, target, strike, distance, stance) * habit / slowness, strike))
    return rated


def ranked(
    fight: WojacFight, attacker: Fighter, target: Fighter, ways: Sequence[Means], stance: Stance
) -> list[tuple[float, Strike]]:
    """Every strike with these means and its worth, the best first."""
    # A quarter of a metre is near enough for choosing, and lets fights share the work.
    distance = round(attacker.distance_to(target) * 4) / 4
    is_helped = is_beset(fight, attacker, target)
    return list(_ranking(fight, attacker, target, tuple(ways), distance, stance, is_helped))


@kept_by_pairing
def _ranking(
    fight: WojacFight,
    attacker: Fighter,
    target: Fighter,
    ways: tuple[Means, ...],
    distance: float,
    stance: Stance,
    is_helped: bool,
) -> list[tuple[float, Strike]]:
    rules = fight.rules
    mine, theirs = abilities_of(rules, attacker), abilities_of(rules, target)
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


def _hit_and_cost(
    fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike, stance: Stance
) -> tuple[float, float]:
    rules, abilities = fight.rules, abilities_of(fight.rules, attacker)
    distance = strikes.striking_distance(strike.means, attacker.distance_to(target))
    hit = prospect(abilities, abilities_of(rules, target), strike, distance, stance).hit
    return hit, attack_cost(rules, abilities, strike.means, distance)


def odds_and_price(
    fight: WojacFight,
    attacker: Fighter,
    target: Fighter,
    strike: Strike,
    stance: Stance,
    at_once: bool = False,
) -> tuple[str, str]:
    """'41% · 18% out' and '3 AP, next s4'."""
    hit, cost = _hit_and_cost(fight, attacker, target, strike, stance)
    again = next_attack(fight, attacker, cost, 0 if at_once else segments_to_land(fight, target))
    return hit_and_out(fight, attacker, target, strike, hit), f"{figure(cost, 1)} AP, next {again}"


def detail(
    fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike, stance: Stance
) -> str:
    """'41% · 3 AP'."""
    hit, cost = _hit_and_cost(fight, attacker, target, strike, stance)
    return f"{percent(hit)} · {figure(cost, 1)} AP"


class Offer(NamedTuple):
    """A chance to strike out of turn. Both functions are read afresh after a boost or override."""

    key: str
    text: str
    readiness: Callable[[], Readiness]
    ways: Callable[[], list[Means]]
    aside: str = ""  # Added to the text for the GM alone.
    part: Part | None = None  # The only one that can be aimed at.
    planned: Following | None = None  # For a follower's closing strike.
    found: list[Means] | None = None  # What `ways` has just given, if it has been read.


def choose_strike(
    fight: WojacFight, striker: Fighter, target: Fighter, offer: Offer
) -> Rule[Strike | None]:
    question = _StrikeQuestion(fight, striker, target, offer)
    if answer := (yield from ask(question.put)):
        return question.strikes.get(answer)
    if offer.readiness() != "always" or not (ways := question.ways()):
        return None
    return question.usual(ways)


class _StrikeQuestion:
    def __init__(self, fight: WojacFight, striker: Fighter, target: Fighter, offer: Offer) -> None:
        self.fight, self.striker, self.target, self.offer = fight, striker, target, offer
        self.strikes: dict[str, Strike] = {}  # What each answer meant, when it was last put.
        self._found = offer.found

    def ways(self) -> list[Means]:
        """Nothing has changed when they are first wanted."""
        found, self._found = self._found, None
        return found or self.offer.ways()

    def put(self) -> Ask | None:
        fight, striker, target, offer = self.fight, self.striker, self.target, self.offer
        if offer.readiness() != "ask" or not (ways := self.ways()):
            return None
        self.strikes = {"yes": self.usual(ways)}
        if fight.quiet and self._is_as_planned() and not self._attacks_owed():
            # Nothing could change the default, so there is no need to weigh the others.
            return Ask(offer.key, striker, offer.text, [Option("yes"), Option("no")], "yes")
        abilities, stance = abilities_of(fight.rules, striker), stance_of(fight, target, striker)
        rated = ranked(fight, striker, target, ways, stance)
        if offer.part:
            rated = [(value, strike) for value, strike in rated if strike.part == offer.part]
        default = self._default(abilities, rated)
        best_first = [strike for _, strike in rated]
        if fight.quiet:  # Nobody reads the options, and the answer is the default.
            best_first = [] if default in ("yes", "no") else best_first[:1]
        # An attack named without a part is the first listed, so its usual aim must come first.
        aims = [strike for strike in best_first if strike == self.usual([strike.means])]
        for strike in aims + best_first:
            self.strikes.setdefault(strike_words.answer_for(strike, abilities), strike)
        options = self._options(abilities, stance, aims)
        aside, is_hopeless = offer.aside, default == "no"
        if is_hopeless:
            aside = ", with no real chance"
        elif rated and not repays_debt(rated[0][0], self._attacks_owed()):
            default, aside = "no", f", but is at {figure(striker.ap, 1)} AP already"
        return Ask(
            offer.key, striker, offer.text + aside, options, default, offer.text, is_hopeless
        )

    def _is_as_planned(self) -> bool:
        plan, usual = self.offer.planned, self.strikes["yes"]
        return plan is not None and plan.names_attack and plan.allows(self.fight.rules, usual.means)

    def _attacks_owed(self) -> float:
        return 0 if self.striker.ap > 0 else (1 - self.striker.ap) / USUAL_COST

    def usual(self, ways: list[Means]) -> Strike:
        rules, plan, part = self.fight.rules, self.offer.planned, self.offer.part
        if plan and (meant := [way for way in ways if plan.allows(rules, way)]):
            ways, part = meant, plan.part
        strike = strikes.favourite(rules, self.striker, ways)
        return strike._replace(part=part or strike.part)

    def _options(self, abilities: Abilities, stance: Stance, aims: list[Strike]) -> list[Option]:
        if self.fight.quiet:
            return [Option(word) for word in (*self.strikes, "no")]
        options = [
            Option(
                word,
                strike_words.label(strike, abilities, self.target),
                self._detail(strike, stance),
            )
            for word, strike in self.strikes.items()
        ]
        yes, *others = options
        aimed = [each for each in others if self.strikes[each.word] in aims]
        shown = [each for each in aimed if each.label != yes.label][:BEFORE_NO]
        rest = [each for each in others if each not in shown]
        return [yes, *shown, Option("no", "hold back"), *rest]

    def _detail(self, strike: Strike, stance: Stance) -> str:
        told = odds_and_price(self.fight, self.striker, self.target, strike, stance, at_once=True)
        return " · ".join(told)

    def _default(self, abilities: Abilities, rated: list[tuple[float, Strike]]) -> str:
        """The plan or the favourite, unless another is clearly better or all are hopeless."""
        plan, usual = self.offer.planned, self.strikes["yes"]
        if self._is_as_planned():
            return "yes"
        most, best = rated[0] if rated else (0, usual)
        if most < HOPELESS and not plan:
            return "no"
        usual_worth = next((value for value, strike in rated if strike == usual), 0)
        return "yes" if usual_worth >= most * 0.95 else strike_words.answer_for(best, abilities)
