"""WOJAC's commands."""

from tracker.engine.language.commands import Commands
from tracker.systems.wojac.common import commands as bodily
from tracker.systems.wojac.common import hurt_and_heal, rout
from tracker.systems.wojac.segments.commands import attacks, gear, movement, turn_order

COMMANDS = Commands.joined(
    attacks.COMMANDS,
    movement.COMMANDS,
    gear.COMMANDS,
    turn_order.COMMANDS,
    rout.COMMANDS,
    bodily.COMMANDS,
    hurt_and_heal.COMMANDS,
)
