"""Changing one's place in the order of turns."""

from typing import Literal

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.language.commands import ACTOR, Commands
from tracker.systems.wojac.common.commands import BOOST_WORDS, boost
from tracker.systems.wojac.common.sheet import Body
from tracker.systems.wojac.segments import clock, initiative
from tracker.systems.wojac.segments.points import mark
from tracker.systems.wojac.segments.state import WojacFight

COMMANDS = Commands()


@COMMANDS.declare(
    "boost early",
    *BOOST_WORDS,
    in_fight=True,
    open_to="groups",
    wording="boost early[ with {pcr} PCr][, spending {lactate} lactate]",
)
def boost_early(
    fight: WojacFight,
    groups: list[list[Body]],
    lactate: Literal["max"] | int | None = None,
    pcr: int | None = None,
) -> Rule[None]:
    """Boost before anyone has acted in a segment, so that it counts toward initiative."""
    if not initiative.is_untouched(fight):
        raise Refusal("This segment's turns have begun; a plain boost still works")
    boost(fight, groups, lactate, pcr)
    yield from initiative.set_order(fight)
    yield from clock.next_turn(fight)


@COMMANDS.declare("wait", in_fight=True, open_to=ACTOR)
def wait(fight: WojacFight) -> Rule[None]:
    """Act later in this segment. The turn is offered again after each of the others."""
    fighter = fight.actor()
    if not initiative.anyone_to_wait_for(fight):
        raise Refusal("Nobody is left to wait for in this segment")
    fight.forbid(initiative.why_not_wait(fight, fighter))
    initiative.stand_aside(fight, fighter)
    mark(fighter, "w")
    fight.log(f"{fighter.name} waits", public=True)
    yield from clock.next_turn(fight)
