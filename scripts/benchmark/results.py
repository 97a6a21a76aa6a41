"""A row of the benchmark's table."""

from typing import NamedTuple


class Result(NamedTuple):
    what: str
    measured: str
    target: str
    is_met: bool


def ratio(what: str, ours: float, floor: float, most: float, unit: str = "ms") -> Result:
    measured = f"{ours / floor:.2f} × ({ours:.1f} against {floor:.1f} {unit})"
    return Result(what, measured, f"at most {most:g} ×", ours <= most * floor)
