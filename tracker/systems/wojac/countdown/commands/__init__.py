"""The commands of the countdown editions."""

from tracker.engine.language.commands import Commands
from tracker.systems.wojac.common import commands as bodily
from tracker.systems.wojac.common import hurt_and_heal, rout
from tracker.systems.wojac.countdown.commands import attacks, gear, journeys, movement

COMMANDS = Commands.joined(
    attacks.COMMANDS,
    movement.COMMANDS,
    gear.COMMANDS,
    journeys.COMMANDS,
    rout.COMMANDS,
    bodily.COMMANDS,
    hurt_and_heal.COMMANDS,
)
