"""Carrying out a line as a rule."""

from types import GeneratorType

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.orders import drop_spent_orders
from tracker.engine.fog.dormant_foes import NO_FOE_IN_SIGHT
from tracker.engine.language.calls import Call, fight_call
from tracker.engine.language.commands import Result
from tracker.engine.log.entries import Ruled
from tracker.engine.secret_terrain import find_secrets


def carry_out(fight: AnyFight, call: Call) -> Rule[Result | None]:
    """The command alone, as when it is an aside in the middle of another."""
    if call.command.in_fight and fight.state.phase != "fighting":
        if fight.state.phase == "setup":
            raise Refusal("The fight has not started; start begins it")
        raise Refusal("The fight is finished; undo reopens it")
    if call.forced:
        fight.log(f"The GM forces: {call.discreet.partition(' ')[2]}", event=Ruled())
        fight.forced = True
    fight.look()
    outcome = call.run(fight)
    result: Result | None = (yield from outcome) if isinstance(outcome, GeneratorType) else outcome
    if call.forced:
        fight.forced = False
    fight.look()
    return result


def perform(fight: AnyFight, line: str) -> Rule[Result | None]:
    return perform_call(fight, fight_call(line, fight.system.vocabulary))


def perform_call(fight: AnyFight, call: Call) -> Rule[Result | None]:
    """The command, and whatever follows from it."""
    was_decided, turns = fight.state.announced, fight.state.turns
    # The turn of someone unseen must not move the clock on from the round of the verdict.
    was_in_sight = not ((active := fight.active) and active.unseen)
    result = yield from carry_out(fight, call)
    state = fight.state
    if state.phase == "fighting":
        fight.note_decision()
        yield from fight.system.settle(fight)
        fight.end_conditions()
        drop_spent_orders(fight)
        if was_decided and was_in_sight and state.turns != turns:
            state.decided_in = None
        announce_verdict(fight)
    fight.look()
    find_secrets(fight)
    return result


def announce_verdict(fight: AnyFight) -> None:
    """Once, when the fight is decided. A clock that may run on by itself calls this first."""
    state, decided = fight.state, fight.decided
    if decided and not state.announced:
        fight.log(verdict(fight), public=verdict_is_public(fight), about=())
        if not fight.quiet and state.decided_in not in (None, state.round):
            fight.entries[-1].when, fight.entries[-1].public_when = f"R{state.decided_in}", None
    state.announced = decided


def verdict(fight: AnyFight) -> str:
    """Who won, once the fight is decided or finished."""
    sides = fight.sides_left()
    if sides and not fight.system.has_victory:
        return "The fight is over"
    if len(sides) > 1:
        victor = _victor_over_those_met(fight)
        return f"Victory to {victor}" if victor else "The fight ends in a truce"
    if not sides:
        return "Nobody is left standing"
    met = (each for each in fight.fighters if each.status != "dormant")
    if all(fighter.side == sides[0] for fighter in met):
        if fight.state.fog.on:
            return NO_FOE_IN_SIGHT
        return f"Only one side is here: {sides[0]}"
    return f"Victory to {sides[0]}"


def _victor_over_those_met(fight: AnyFight) -> str | None:
    """Nobody has made peace with a foe who is still hidden, or was never met."""
    met = [e for e in fight.fighters if e.player or not (e.hidden or e.sight == "unmet")]
    standing = {each.side for each in met if each.takes_turns}
    beaten = {each.side for each in met if each.status != "dormant"} - standing
    return standing.pop() if len(standing) == 1 and beaten else None


def verdict_is_public(fight: AnyFight) -> bool:
    """A verdict would give away a side whose standing fighters are all hidden or never met."""
    met = (each for each in fight.fighters if not each.hidden and each.sight != "unmet")
    return {each.side for each in met if each.takes_turns} == set(fight.sides_left())
