"""A turn's allowance of walking, for a game that has a map but no rules for moving on it.

Its system extends `OnFoot`, its sheet extends `Walker`, and it joins `COMMANDS` to its own.
Walls stop a walk and a blow. Other fighters stop neither, but no walk ends on top of one.
"""

from tracker.engine.walking.autopilot import footwork, targets
from tracker.engine.walking.commands import COMMANDS
from tracker.engine.walking.improvisation import WalkerImprovisation
from tracker.engine.walking.map_cursor import closing_choices, move_choice, rings
from tracker.engine.walking.on_foot import OnFoot, metres_left
from tracker.engine.walking.walker import (
    PRONE,
    Walker,
    foes_reaching,
    metres,
    nearest_foes,
    reaches,
    spans,
    why_not_strike,
    why_out_of_reach,
)
