"""The basic formula (lines 23-32), and its exact chances."""

from functools import lru_cache
from itertools import count, takewhile
from typing import NamedTuple

from tracker.engine.dice.rolls import OpenDie
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.rule_numbers.terms import source_of
from tracker.systems.mud_open.bonuses import defence, offence
from tracker.systems.mud_open.state import Fighter, OpenFight


class Odds(NamedTuple):
    hit: float
    harm: float  # A hit that gets through the armour.
    down: float
    damage: float  # The mean, misses included.


def open_die(fight: OpenFight) -> OpenDie:
    return OpenDie(100, fight.rules.open_roll.low, fight.rules.open_roll.high)


def need(fight: OpenFight, attacker: Fighter, target: Fighter) -> int:
    """The least roll that hits: a margin of nothing is a miss."""
    return int(defence(fight, target, attacker).total - offence(fight, attacker, target).total) + 1


def damage_of(fight: OpenFight, attacker: Fighter, target: Fighter, margin: int) -> Sum:
    damage = Sum.of(
        "Damage",
        Term("weapon", attacker.damage),
        Term("margin", margin // fight.rules.margin_step, source_of(fight.rules, "margin_step")),
        Term("armour", -target.armour),
    )
    return damage.becomes(max(0, damage.total), "never below 0", HOUSE)


def odds_of(fight: OpenFight, attacker: Fighter, target: Fighter) -> Odds:
    die, least = open_die(fight), need(fight, attacker, target)
    tails = _damage_tails(die, least, attacker.damage - target.armour, fight.rules.margin_step)

    def at_least(points: int) -> float:
        return tails[points - 1] if 0 < points <= len(tails) else 0.0

    return Odds(die.at_least(least), at_least(1), at_least(target.hp), sum(tails))


@lru_cache(maxsize=1024)
def _damage_tails(die: OpenDie, least: int, base: int, step: int) -> tuple[float, ...]:
    """The chance of 1 point of damage or more, of 2 or more, and so on."""
    margins = (max(1, (points - base) * step) for points in count(1))
    return tuple(takewhile(bool, (die.at_least(least - 1 + margin) for margin in margins)))
