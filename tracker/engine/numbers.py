"""Rounding, and numbers as people read them."""

import math

PLACES = 6
_SCALE = 10.0**PLACES
_SCALABLE = 1e6  # Below this, scaling errs by far less than a hundredth.
DAY = 86_400  # Seconds.


def quantise(value: float) -> float:
    """Drop float residue, so that 'at or below 0' means what it says. Never gives -0.0."""
    if not value % 1:
        return value + 0.0
    # Rounding to decimal places is slow. Scaling gives the same, except very near a half.
    if -_SCALABLE < value < _SCALABLE:
        nearest = round(scaled := value * _SCALE)
        if -0.49 < scaled - nearest < 0.49:
            return nearest / _SCALE
    return round(value, PLACES) + 0.0


def round_half_up(value: float) -> int:
    """12.5 is 13, as in every rulebook; Python's own round() gives 12."""
    return math.floor(quantise(value) + 0.5)


def round_down(value: float) -> int:
    return math.floor(quantise(value))


def round_up(value: float) -> int:
    return math.ceil(quantise(value))


def figure(value: float, places: int = 2) -> str:
    """A number with no needless zeros: '3', '2.5'."""
    text = f"{round(value, places) + 0.0:.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: float, places: int = 2) -> str:
    return figure(value, places) if value < 0 else f"+{figure(value, places)}"


def compact(value: float) -> str:
    """At most five characters: '980', '24.9k', '1.2M'."""
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            # Rounded down, so that a pool just short of full does not look full.
            scaled = math.floor(value / size * 10) / 10
            return f"{scaled:.1f}{suffix}" if abs(scaled) < 100 else f"{int(scaled)}{suffix}"
    return figure(value, 0)


def percent(chance: float) -> str:
    """A chance that never reads as certain or impossible unless it is."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    places = 1 if chance < 0.01 or chance > 0.99 else 0
    return f"{figure(chance * 100, places)}%"


def duration(seconds: float) -> str:
    """'3s', '10m', '1h 30m', '2d'."""
    days, rest = divmod(seconds, DAY)
    hours, rest = divmod(rest, 3600)
    minutes, rest = divmod(rest, 60)
    parts = [(days, "d"), (hours, "h"), (minutes, "m"), (rest, "s")]
    return " ".join(f"{figure(size)}{unit}" for size, unit in parts if size) or "0s"
