"""WOJAC's commands."""

from tracker.engine.language.commands import Commands
from tracker.systems.wojac.body import commands as bodily
from tracker.systems.wojac.commands import attacking, handling, moving, timing

COMMANDS = Commands.joined(
    attacking.COMMANDS, moving.COMMANDS, handling.COMMANDS, timing.COMMANDS, bodily.COMMANDS
)
