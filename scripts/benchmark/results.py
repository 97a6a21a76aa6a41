"""A row of the benchmark's table."""

from collections.abc import Iterable
from typing import NamedTuple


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
