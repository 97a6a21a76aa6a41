"""The commands of the countdown editions."""

from tracker.engine.language.commands import Commands
from tracker.systems.wojac.body import commands as bodily
from tracker.systems.wojac.countdown.commands import attacking, handling, journeys, moving

COMMANDS = Commands.joined(
    attacking.COMMANDS, moving.COMMANDS, handling.COMMANDS, journeys.COMMANDS, bodily.COMMANDS
)
