"""The dice behind a line of the log, as far as the whole table may know them."""

import re

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Entry
from tracker.engine.views.viewer import PLAYERS


def players_rolls(entry: Entry, fight: AnyFight) -> tuple[Sum, ...]:
    """The dice alone: a skill that is added to them may hold a secret modifier."""
    return tuple(
        _sum_of(f"{roller.public_name}'s roll", roll.text)
        for roll in entry.rolls or ()
        if (roller := fight.find(roll.of)) and PLAYERS.knows(roller)
    )


def _sum_of(label: str, roll: str) -> Sum:
    """From a total and any faces, such as '-38 [5 43]', where the follow-up was subtracted."""
    total, *faces = map(int, re.findall(r"-?[0-9]+", roll))
    first, *others = faces or [total]
    sign = -1 if first - sum(others) == total else 1
    dice = Sum.of(label, Term("rolled", first), *(Term("then", sign * face) for face in others))
    return dice.becomes(total, "as the game counts these dice")
