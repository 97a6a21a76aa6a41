"""The commands that work in every system."""

from tracker.engine.commands import (
    autopilot,
    clock,
    conditions,
    fighters,
    fog,
    gear,
    improvise,
    loot,
    map_file,
    next_fight,
    overrides,
    party,
    reminders,
    renumber,
    speech,
    terrain,
    text_map,
    turn_order,
)
from tracker.engine.language.commands import Commands

COMMON = Commands.joined(
    fighters.COMMANDS,
    renumber.COMMANDS,
    clock.COMMANDS,
    turn_order.COMMANDS,
    improvise.COMMANDS,
    overrides.COMMANDS,
    conditions.COMMANDS,
    speech.COMMANDS,
    reminders.COMMANDS,
    gear.COMMANDS,
    loot.COMMANDS,
    terrain.COMMANDS,
    fog.COMMANDS,
    autopilot.COMMANDS,
    party.COMMANDS,
    next_fight.COMMANDS,
    text_map.COMMANDS,
    map_file.COMMANDS,
)
