"""The commands that work in every system."""

from tracker.engine.commands import (
    autopilot,
    clock,
    fighters,
    gear,
    overrides,
    party,
    reminders,
    renumber,
    speech,
    terrain,
    text_map,
)
from tracker.engine.language.commands import Commands

COMMON = Commands.joined(
    fighters.COMMANDS,
    renumber.COMMANDS,
    clock.COMMANDS,
    overrides.COMMANDS,
    speech.COMMANDS,
    reminders.COMMANDS,
    gear.COMMANDS,
    terrain.COMMANDS,
    autopilot.COMMANDS,
    party.COMMANDS,
    text_map.COMMANDS,
)
