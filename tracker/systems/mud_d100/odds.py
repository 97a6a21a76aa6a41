"""The exact chances of an exchange, from the same rules that play it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tracker.engine.dice.rolls import Pool
from tracker.systems.mud_d100.body import armour_at
from tracker.systems.mud_d100.checks import kill_roll_for, target_of
from tracker.systems.mud_d100.comparison import Outcome, compare, unopposed
from tracker.systems.mud_d100.impact import LOCATION_DIE, region_struck, through_armour
from tracker.systems.mud_d100.levels import D100, level_chances
from tracker.systems.mud_d100.skills import Bout, attack_skill, defence_skill
from tracker.systems.mud_d100.state import D100Fight
from tracker.systems.mud_d100.words import Region


class Odds(NamedTuple):
    """What follows from the attacker's strike; a bare-handed block's own harm is left out."""

    hit: float
    miss: float
    blocked: float  # The weapons meet.
    countered: float
    wound: float
    serious: float  # It calls for a shock roll.
    kill: float  # Outright, by the kill roll.
    injury: float  # The mean, misses included.
    dice: Mapping[str, float]


def outcomes(fight: D100Fight, bout: Bout) -> Iterator[tuple[Outcome, float]]:
    rules = fight.rules
    attacks = level_chances(rules, attack_skill(fight, bout).total)
    if bout.defence == "ignore":
        for level, chance in attacks.items():
            yield unopposed(rules.comparison, level), chance
        return
    for answer, share in level_chances(rules, defence_skill(fight, bout).total).items():
        for level, chance in attacks.items():
            yield compare(rules.comparison, bout.defence, level, answer), chance * share


def hit_chance(fight: D100Fight, bout: Bout) -> float:
    return sum(chance for outcome, chance in outcomes(fight, bout) if outcome.strike)


def region_chances(fight: D100Fight, bout: Bout) -> Mapping[Region, float]:
    faces = Counter(region_struck(fight.rules, roll, bout.zone) for roll in LOCATION_DIE.chances())
    return {region: count / LOCATION_DIE.sides for region, count in faces.items()}


def _dice_chances(every: Iterable[tuple[Outcome, float]]) -> Mapping[int, float]:
    chances: defaultdict[int, float] = defaultdict(float)
    for outcome, chance in every:
        if outcome.strike:
            chances[outcome.strike] += chance
    return dict(sorted(chances.items()))


def _impact_chances(bout: Bout, dice: Mapping[int, float]) -> Mapping[int, float]:
    chances: defaultdict[int, float] = defaultdict(float)
    for count, chance in dice.items():
        for total, share in Pool(6, count).chances().items():
            chances[total + bout.weapon.impact] += chance * share
    return chances


def _injuries(
    fight: D100Fight, bout: Bout, impacts: Mapping[int, float], armour: int
) -> Iterator[tuple[int, float]]:
    for impact, chance in impacts.items():
        yield through_armour(fight.rules, impact, bout.weapon.family, armour).points, chance


def mean_injury(fight: D100Fight, bout: Bout) -> float:
    """As `odds_of` gives it, but cheap enough for the autopilot."""
    impacts = _impact_chances(bout, _dice_chances(outcomes(fight, bout)))
    armours: defaultdict[int, float] = defaultdict(float)
    for region, share in region_chances(fight, bout).items():
        armours[armour_at(bout.defender, region)] += share
    return sum(
        points * chance * share
        for armour, share in armours.items()
        for points, chance in _injuries(fight, bout, impacts, armour)
    )


def _kill_chance(fight: D100Fight, bout: Bout, region: Region, points: int) -> float:
    due = kill_roll_for(fight.rules, bout.defender, region, points)
    return D100.at_least(target_of(fight, bout.defender, due).total + 1) if due else 0.0


def odds_of(fight: D100Fight, bout: Bout) -> Odds:
    every = list(outcomes(fight, bout))
    dice = _dice_chances(every)
    impacts = _impact_chances(bout, dice)
    wounds = [
        (region, points, chance * share)
        for region, share in region_chances(fight, bout).items()
        for points, chance in _injuries(fight, bout, impacts, armour_at(bout.defender, region))
    ]
    serious_above = fight.rules.injuries.serious_above
    return Odds(
        hit=sum(dice.values()),
        miss=1 - sum(dice.values()),
        blocked=sum(chance for outcome, chance in every if outcome.weapons_meet),
        countered=sum(chance for outcome, chance in every if outcome.counterstrike),
        wound=sum(chance for _, points, chance in wounds if points),
        serious=sum(chance for _, points, chance in wounds if points > serious_above),
        kill=sum(chance * _kill_chance(fight, bout, at, points) for at, points, chance in wounds),
        injury=sum(points * chance for _, points, chance in wounds),
        dice={f"{count}d6": chance for count, chance in dice.items()},
    )
