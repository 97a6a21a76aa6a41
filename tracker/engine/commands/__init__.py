"""The commands that work in every system."""

from tracker.engine.commands import (
    autopilot,
    clock,
    fighters,
    overrides,
    party,
    renumbering,
    scenery,
    textmap,
)
from tracker.engine.language.commands import Commands

COMMON = Commands.joined(
    fighters.COMMANDS,
    renumbering.COMMANDS,
    clock.COMMANDS,
    overrides.COMMANDS,
    scenery.COMMANDS,
    autopilot.COMMANDS,
    party.COMMANDS,
    textmap.COMMANDS,
)
