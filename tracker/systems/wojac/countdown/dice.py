"""The old edition's die for someone who is conserving energy (lines 654-659, 732)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from tracker.engine.dice.rolls import OpenDie


def halved(total: int) -> int:
    """What is positive is halved, rounding down, and what is negative is doubled."""
    return total // 2 if total > 0 else total * 2


@dataclass(frozen=True)
class HalvedDie(OpenDie):
    def __str__(self) -> str:
        return f"{super().__str__()}, halved,"

    def total(self, faces: Sequence[int]) -> int:
        return halved(super().total(faces))

    def chances(self) -> Mapping[int, float]:
        return _halved_chances(OpenDie(self.sides, self.low, self.high))


@cache
def _halved_chances(die: OpenDie) -> Mapping[int, float]:
    chances: defaultdict[int, float] = defaultdict(float)
    for total, chance in die.chances().items():
        chances[halved(total)] += chance
    return dict(chances)
