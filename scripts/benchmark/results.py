"""A row of the benchmark's table."""

from collections.abc import Callable, Iterable
from statistics import mean
from typing import NamedTuple

SMALL_RUNS = 3


class Result(NamedTuple):
    what: str
    measured: str
    target: str
    is_met: bool


def ratio(what: str, ours: float, floor: float, most: float, unit: str = "ms") -> Result:
    measured = f"{ours / floor:.2f} × ({ours:.1f} against {floor:.1f} {unit})"
    return Result(what, measured, f"at most {most:g} ×", ours <= most * floor)


def middle(pairs: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """The pair with the median ratio. Its two were timed together, so drift hit both alike."""
    ranked = sorted(pairs, key=lambda pair: pair[0] / pair[1])
    return ranked[len(ranked) // 2]


def timed_together(large: Callable[[], float], small: Callable[[], float]) -> tuple[float, float]:
    """The small one is timed on either side of the large, so that drift hits both alike."""
    before = [small() for _ in range(SMALL_RUNS)]
    slow = large()
    after = [small() for _ in range(SMALL_RUNS)]
    return slow, mean(before + after)
