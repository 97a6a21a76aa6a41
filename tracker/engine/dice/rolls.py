"""Dice: how faces make a total, and the exact chance of each total."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.numbers import round_up
from tracker.engine.text import shorten

# An open die has no largest total. Its chains are followed until they are rarer than this.
NEGLIGIBLE = 1e-16


class Rolled(NamedTuple):
    """A finished roll. It has no faces if the table gave only its total."""

    total: int
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Die(ABC):
    sides: int

    @abstractmethod
    def faces_wanted(self, faces: Sequence[int]) -> int:
        """How many more faces the roll needs for certain, after these."""

    @abstractmethod
    def total(self, faces: Sequence[int]) -> int: ...

    @abstractmethod
    def can_total(self, total: int) -> bool: ...

    @abstractmethod
    def chances(self) -> Mapping[int, float]:
        """The chance of each total."""

    def direction(self, faces: Sequence[int]) -> int:
        """1 if follow-ups to these faces add, and -1 if they subtract; 0 if there are none."""
        return 0

    def at_least(self, need: float) -> float:
        """The chance of this total or better."""
        lowest, tails = _tails(self)
        index = round_up(need) - lowest
        if index <= 0:
            return 1.0
        return tails[index] if index < len(tails) else 0.0


@dataclass(frozen=True)
class Pool(Die):
    """Several dice, added up: `Pool(6, count=2)` is 2d6."""

    count: int = 1

    def __str__(self) -> str:
        return f"d{self.sides}" if self.count == 1 else f"{self.count}d{self.sides}"

    def faces_wanted(self, faces: Sequence[int]) -> int:
        return max(0, self.count - len(faces))

    def total(self, faces: Sequence[int]) -> int:
        return sum(faces)

    def can_total(self, total: int) -> bool:
        return self.count <= total <= self.count * self.sides

    def chances(self) -> Mapping[int, float]:
        return _pool_chances(self)


@dataclass(frozen=True)
class OpenDie(Die):
    """A die that is rolled again: added from `high` up, subtracted from `low` down.

    A follow-up of `high` or more goes on in the same direction.
    """

    low: int
    high: int

    def __str__(self) -> str:
        return f"open d{self.sides}"

    def faces_wanted(self, faces: Sequence[int]) -> int:
        if not faces or faces[-1] >= self.high:
            return 1
        return 1 if len(faces) == 1 and faces[0] <= self.low else 0

    def total(self, faces: Sequence[int]) -> int:
        first, follow_ups = faces[0], sum(faces[1:])
        return first + self.direction(faces) * follow_ups

    def direction(self, faces: Sequence[int]) -> int:
        if not faces:
            return 0
        return 1 if faces[0] >= self.high else -1

    def can_total(self, total: int) -> bool:
        return abs(total) <= limits.DICE * self.sides

    def chances(self) -> Mapping[int, float]:
        return _open_chances(self)


@cache
def _tails(die: Die) -> tuple[int, list[float]]:
    """The lowest total, and from it upward the chance of each total or better."""
    chances = die.chances()
    lowest, highest = min(chances), max(chances)
    from_the_top = accumulate(chances.get(total, 0.0) for total in range(highest, lowest - 1, -1))
    return lowest, [min(1.0, tail) for tail in from_the_top][::-1]


@cache
def _pool_chances(pool: Pool) -> Mapping[int, float]:
    chances = {0: 1.0}
    for _ in range(pool.count):
        wider: defaultdict[int, float] = defaultdict(float)
        for total, chance in chances.items():
            for face in range(1, pool.sides + 1):
                wider[total + face] += chance / pool.sides
        chances = dict(wider)
    return chances


@cache
def _open_chances(die: OpenDie) -> Mapping[int, float]:
    follow_ups = _follow_up_chances(die)
    # Sums over a run of first faces, as differences of these, keep this quick at start-up.
    tails = list(accumulate(reversed(follow_ups)))[::-1]

    def follow_up_between(least: int, most: int) -> float:
        ends = [tails[max(0, end)] if end < len(tails) else 0.0 for end in (least, most + 1)]
        return ends[0] - ends[1]

    chances = {}
    for total in range(-len(follow_ups), len(follow_ups) + die.sides):
        plain = 1.0 if die.low < total < die.high else 0.0
        added = follow_up_between(total - die.sides, total - die.high)
        subtracted = follow_up_between(1 - total, die.low - total)
        if (chance := (plain + added + subtracted) / die.sides) > 0:
            chances[total] = chance
    return chances


def _follow_up_chances(die: OpenDie) -> list[float]:
    """By index, the chance that the rolls after the first add up to it."""
    chances = [0.0]
    while len(chances) <= die.sides or sum(chances[-die.sides :]) > NEGLIGIBLE:
        total = len(chances)
        stops = 1.0 if total < die.high else 0.0
        goes_on = sum(chances[max(0, total - die.sides) : max(0, total - die.high + 1)])
        chances.append((stops + goes_on) / die.sides)
        if total > limits.DICE * die.sides:
            break
    return chances


def read_face(text: str, sides: int | None = None) -> int:
    """One face as it is read off a die: '00' is 100."""
    if not re.fullmatch(r"[0-9]{1,7}", text):
        raise Refusal(f'"{shorten(text)}" is not the face of a die', "value")
    face = 100 if text == "00" else int(text)
    if face < 1 or (sides is not None and face > sides):
        raise Refusal(f"A {f'd{sides}' if sides else 'die'} cannot show {text}", "value")
    return face
