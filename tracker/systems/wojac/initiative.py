"""Who acts when: the order of a segment, and waiting for a later place in it (87-89)."""

from itertools import groupby

from tracker.engine.dice import Pool
from tracker.engine.questions import Ask, Option, Rule, ask, roll
from tracker.engine.text import listing
from tracker.systems.wojac.body.form import form_of
from tracker.systems.wojac.state import Fighter, WojacFight

PLAIN_DIE = Pool(100)


def rank(fight: WojacFight, fighters: list[Fighter]) -> Rule[list[Fighter]]:
    """By motor control. A tie is rolled off, and its result kept for as long as it is a tie."""
    motors = {each.id: form_of(fight.rules, each).motor.total for each in fighters}
    by_motor = sorted(fighters, key=lambda each: -motors[each.id])
    ranked: list[Fighter] = []
    for _, group in groupby(by_motor, key=lambda each: motors[each.id]):
        tied = list(group)
        if len(tied) > 1:
            tied = yield from _roll_off(fight, tied, 0)
        elif tied[0].tied_rolls:
            tied[0].tied_rolls = []
        ranked += tied
    return ranked


def _roll_off(fight: WojacFight, tied: list[Fighter], attempt: int) -> Rule[list[Fighter]]:
    rollers = [each for each in tied if len(each.tied_rolls) <= attempt]
    for fighter in rollers:
        rolled = yield from roll("initiative", fighter, PLAIN_DIE, "to break a tie for initiative")
        fighter.tied_rolls.append(rolled.total)
    if 0 < len(rollers) <= 6 and not fight.quiet:
        rolls = listing(f"{each.name} {each.tied_rolls[attempt]}" for each in rollers)
        fight.log(f"Tied for initiative: {rolls}")
    by_roll = sorted(tied, key=lambda each: -each.tied_rolls[attempt])
    ranked: list[Fighter] = []
    for _, group in groupby(by_roll, key=lambda each: each.tied_rolls[attempt]):
        still = list(group)
        ranked += (yield from _roll_off(fight, still, attempt + 1)) if len(still) > 1 else still
    return ranked


def _standing(fight: WojacFight, ids: list[str]) -> list[str]:
    return [each for each in ids if (fighter := fight.find(each)) and fighter.takes_turns]


def why_not_wait(fight: WojacFight, fighter: Fighter) -> str | None:
    if fight.state.this_turn.acted:
        return f"{fighter.name} has already begun this turn"
    if fight.state.waiting_settled:
        return "The order of those who waited is settled"
    return None


def anyone_to_wait_for(fight: WojacFight) -> bool:
    return bool(_standing(fight, [*fight.state.to_act, *fight.state.waiting]))


def stand_aside(fight: WojacFight, fighter: Fighter) -> None:
    state = fight.state
    state.waiting = [each for each in state.order if each in (*state.waiting, fighter.id)]
    state.passed.append(fighter.id)


def next_to_act(fight: WojacFight) -> Rule[Fighter | None]:
    """Those who wait are offered each place first. None when the segment is over."""
    state = fight.state
    if state.waiting:
        state.waiting, state.to_act = (
            _standing(fight, state.waiting),
            _standing(fight, state.to_act),
        )
        if not state.to_act:
            yield from _settle_waiting(fight)
    if offered := next((each for each in state.waiting if each not in state.passed), None):
        state.waiting.remove(offered)
        return fight.find(offered)
    while state.to_act:
        if (fighter := fight.find(state.to_act.pop(0))) and fighter.takes_turns:
            return fighter
    return None


def _settle_waiting(fight: WojacFight) -> Rule[None]:
    """With nobody else left, each says first or last; the quickest gets the most of either."""
    state = fight.state
    early: list[str] = []
    late: list[str] = []
    for waiter in state.waiting:
        fighter = state.combatants[waiter]
        if len(state.waiting) > 1 and (yield from _first_or_last(fighter)) == "last":
            late.insert(0, waiter)
        else:
            early.append(waiter)
    state.to_act, state.waiting, state.waiting_settled = early + late, [], True


def _first_or_last(fighter: Fighter) -> Rule[str | None]:
    if fighter.orders and fighter.orders.kind == "ambush":
        return "last"
    text = f"Everyone left is waiting. Does {fighter.name} want to act first or last?"
    options = [Option("first", "act first"), Option("last", "act last")]
    return (yield from ask(lambda: Ask("wait", fighter, text, options, "first", public=text)))
