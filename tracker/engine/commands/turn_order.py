"""Changing the order of turns, in a game where each fighter has one in a round."""

from typing import Any

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import one_of
from tracker.engine.state import Combatant
from tracker.engine.turn_by_turn import TurnByTurn, still_to_act, why_not_delay

COMMANDS = Commands()


def _clock_of(fight: AnyFight) -> TurnByTurn[Any, Any, Any]:
    system = fight.system
    if not isinstance(system, TurnByTurn):
        refusal = f"{system.title}'s order of turns cannot be rearranged"
        raise Refusal(": ".join(filter(None, [refusal, system.improvisation.about_order])))
    return system


@COMMANDS.declare(
    "reorder",
    required("mover", FIGHTER, "NAME"),
    required("side", one_of("place", ("before", "after")), "before|after"),
    required("other", FIGHTER, "NAME"),
    in_fight=True,
)
def reorder(fight: AnyFight, mover: Combatant, side: str, other: Combatant) -> Rule[None]:
    """Give someone another place in the order of turns, for the rest of the fight. Nobody gains
    or loses a turn."""
    clock = _clock_of(fight)
    if mover is other:
        raise Refusal(f"Name someone else for {mover.name} to act {side}")
    fight.log(f"{mover.name} now acts {side} {other.name}", public=True)
    yield from clock.reorder(fight, mover, other, after=side == "after")


@COMMANDS.declare("delay", in_fight=True)
def delay(fight: AnyFight) -> Rule[None]:
    """Let the next in the order go first, and keep that place for the rest of the fight."""
    clock, fighter = _clock_of(fight), fight.actor()
    if reason := why_not_delay(fight):
        raise Refusal(reason)
    fight.log(f"{fighter.name} delays", public=True)
    yield from clock.reorder(fight, fighter, still_to_act(fight)[0], after=True)
