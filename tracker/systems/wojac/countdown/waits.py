"""Letting points pass (466)."""

from tracker.engine.actions.questions import Rule
from tracker.systems.wojac.common.sheet import UNAWARE
from tracker.systems.wojac.countdown.clock import settle
from tracker.systems.wojac.countdown.movement import when
from tracker.systems.wojac.countdown.other_actions import cost_of, why_not_circle
from tracker.systems.wojac.countdown.prices import change_cost, steadied
from tracker.systems.wojac.countdown.public_count import in_sight
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Task
from tracker.systems.wojac.countdown.tasks import note_acting


def wait_until(fight: CountdownFight, fighter: Fighter, count: int) -> None:
    """With footwork, a wait that is long enough is spent getting into a circle (466)."""
    rules, circling = fight.rules, Task(deed="circle")
    count = min(
        count, fighter.mp - int(change_cost(rules, fighter, steadied(rules, fighter)).value)
    )
    fighter.motion = steadied(rules, fighter)
    if fighter.motion.kind == "still" and fighter.footwork and not fighter.has(UNAWARE):
        circling.ends = fighter.mp - max(1, int(cost_of(fight, fighter, circling).total))
        if circling.ends >= count and not why_not_circle(fight, fighter):
            fighter.task = circling
    fighter.spend(fighter.mp - count)
    note_acting(fight, fighter)
    until = "out the round" if count == 0 else f"until {when(count).removeprefix('at ')}"
    fight.log(f"{fighter.name} waits {until}")


def end_turn(fight: CountdownFight) -> Rule[None]:
    """Wait for whoever is next, and for a pause at least; or, with nobody next, for the round."""
    if fighter := fight.active:
        # Waiting for someone hidden would make their points the count.
        others = [each.mp for each in in_sight(fight) if each is not fighter]
        until = min(fighter.mp - fight.rules.prices.pause, max(others, default=0))
        wait_until(fight, fighter, max(0, until))
    yield from settle(fight)


def advance(fight: CountdownFight) -> Rule[None]:
    began = fight.state.round
    while fight.state.round == began and (fighter := fight.active):
        wait_until(fight, fighter, 0)
        yield from settle(fight)
