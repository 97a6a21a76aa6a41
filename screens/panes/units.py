"""Metres or feet. Feet are for display only: commands and files always hold metres."""

import re

from tracker.engine.numbers import figure, round_half_up
from tracker.engine.text import counted

METRES_A_FOOT = 0.3048
FIVE_FEET = 1.524

_METRES = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?) m\b")


def in_feet(text: str) -> str:
    """Text that the rules wrote, with each '2.4 m' in feet."""
    return _METRES.sub(lambda found: f"{figure(float(found[1]) / METRES_A_FOOT, 1)} ft", text)


def square_size(is_game_in_feet: bool) -> str:
    """What to add to the command for a text map, whose squares are otherwise metres."""
    return f" size={FIVE_FEET}" if is_game_in_feet else ""


def length(distance: float, unit: str | None, feet: bool = False) -> str:
    if unit == "tiles":
        return counted(round_half_up(distance), "tile")
    return f"{figure(distance / METRES_A_FOOT, 1)} ft" if feet else f"{figure(distance)} m"
