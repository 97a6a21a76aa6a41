"""The four success levels of a d100 (line 77)."""

from collections import Counter
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache

from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import Sum
from tracker.engine.rule_numbers.terms import source_of
from tracker.systems.mud_d100.rules import D100Rules

D100 = Pool(100)


class Level(IntEnum):
    CF = 0
    MF = 1
    MS = 2
    CS = 3

    @property
    def succeeded(self) -> bool:
        return self >= Level.MS

    @property
    def spoken(self) -> str:
        degree = "critical" if self in (Level.CF, Level.CS) else "marginal"
        return f"{degree} {'success' if self.succeeded else 'failure'}"


def clamped(rules: D100Rules, target: Sum) -> Sum:
    least, most = rules.levels.least, rules.levels.most
    if least <= target.total <= most:
        return target
    source = source_of(rules.levels, "least", "most")
    return target.becomes(min(most, max(least, target.total)), f"kept to {least}-{most}", source)


def grade(rules: D100Rules, roll: int, target: float) -> Level:
    return _grade(roll, target, rules.levels.critical_every)


def _grade(roll: int, target: float, critical_every: int) -> Level:
    critical = roll % critical_every == 0
    if roll <= target:
        return Level.CS if critical else Level.MS
    return Level.CF if critical else Level.MF


def level_chances(rules: D100Rules, target: float) -> Mapping[Level, float]:
    return _level_chances(target, rules.levels.critical_every)


@lru_cache(maxsize=512)
def _level_chances(target: float, critical_every: int) -> Mapping[Level, float]:
    faces = Counter(_grade(roll, target, critical_every) for roll in D100.chances())
    return {level: count / D100.sides for level, count in faces.items()}
