"""The offer to apply the steps that followed an amended one."""

from functools import partial
from typing import NamedTuple

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.picker import Item
from screens.toolkit.modes.question import OfferPrompt
from tracker.engine.text import counted


class LaterSteps(NamedTuple):
    """Those of another branch, which wait while an amended step's questions are answered."""

    branch: int
    first: int
    how_many: int


def offer_later_steps(screen: FightScreen) -> bool:
    """True if one was opened."""
    if screen.later_steps is None or screen.table.question:
        return False
    (branch, first, how_many), screen.later_steps = screen.later_steps, None
    if screen.table.encounter.history.depth < first - 1:  # The amended step was cancelled.
        return False
    resume = partial(screen.run, f"amend resume {branch + 1} {first}")
    items = [
        Item("apply them", resume, key="y"),
        Item("play on from here", screen.close, key="n"),
    ]
    text = f"Apply the {counted(how_many, 'later step')} again, with the same dice?"
    screen.open(OfferPrompt(screen, "The later steps", text, items))
    return True
