"""Who acts when: the order of a segment, and waiting for a later place in it (87-89)."""

from functools import partial

from tracker.engine.actions.questions import Ask, Option, Rule, ask, roll
from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import Sum, Term
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.segments.state import Fighter, WojacFight

PLAIN_DIE = Pool(100)
MOST_NAMED = 6


def rank(fight: WojacFight, fighters: list[Fighter]) -> Rule[list[Fighter]]:
    """By motor control. A tie is rolled off, and its result kept for as long as it is a tie."""
    ranked: list[Fighter] = []
    motors = [abilities_of(fight.rules, each).motor.total for each in fighters]
    for tied in _highest_first(fighters, motors):
        if len(tied) > 1:
            rolled = 0 if fight.quiet else sum(len(each.tied_rolls) for each in tied)
            tied = yield from _roll_off(tied, 0)
            if not fight.quiet and sum(len(each.tied_rolls) for each in tied) > rolled:
                _log_tie(fight, tied)
        elif tied[0].tied_rolls:
            tied[0].tied_rolls = []
        ranked += tied
    return ranked


def _highest_first(fighters: list[Fighter], scores: list[float]) -> list[list[Fighter]]:
    """In groups that have the same score."""
    by_score: dict[float, list[Fighter]] = {}
    for fighter, score in zip(fighters, scores, strict=True):
        by_score.setdefault(score, []).append(fighter)
    return [by_score[score] for score in sorted(by_score, reverse=True)]


def _log_tie(fight: WojacFight, tied: list[Fighter]) -> None:
    shown = tied[:MOST_NAMED]
    names = ", ".join(each.name for each in shown) + (", …" if len(tied) > MOST_NAMED else "")
    sums = [
        Sum.of(f"{each.name}, roll {attempt}", Term("die", face))
        for each in shown
        for attempt, face in enumerate(each.tied_rolls, 1)
    ]
    fight.log(f"A tie for initiative goes {names}", sums=sums)


def _roll_off(tied: list[Fighter], attempt: int) -> Rule[list[Fighter]]:
    for fighter in [each for each in tied if len(each.tied_rolls) <= attempt]:
        rolled = yield from roll("initiative", fighter, PLAIN_DIE, "to break a tie for initiative")
        fighter.tied_rolls.append(rolled.total)
    ranked: list[Fighter] = []
    for still in _highest_first(tied, [each.tied_rolls[attempt] for each in tied]):
        ranked += (yield from _roll_off(still, attempt + 1)) if len(still) > 1 else still
    return ranked


def set_order(fight: WojacFight) -> Rule[None]:
    state = fight.state
    ranked = yield from rank(fight, [each for each in fight.fighters if each.takes_turns])
    state.order = [fighter.id for fighter in ranked]
    state.to_act, state.waiting, state.passed = list(state.order), [], []
    state.waiting_settled = False


def is_untouched(fight: WojacFight) -> bool:
    """Whether nobody has yet done anything in this segment."""
    state = fight.state
    return [state.turn, *state.to_act] == state.order and not (
        state.this_turn.acted or state.waiting_settled
    )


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
    waiters = [state.combatants[each] for each in state.waiting]
    early: list[Fighter] = []
    late: list[Fighter] = []
    for waiter in waiters:
        # Two can reach either order by saying first or last.
        may_agree = waiter is waiters[0] and len(waiters) > 2
        wish = (yield from _first_or_last(waiter, may_agree)) if len(waiters) > 1 else "first"
        if wish == "agree":
            early = yield from _agreed_order(waiters)
            break
        if wish == "last":
            late.insert(0, waiter)
        else:
            early.append(waiter)
    state.to_act = [each.id for each in early + late]
    state.waiting, state.waiting_settled = [], True


def _agreed_order(waiters: list[Fighter]) -> Rule[list[Fighter]]:
    left = {each.name: each for each in waiters}
    order: list[Fighter] = []
    while left:
        text = f"Who acts {'next' if order else 'first'}?"
        options = [Option(name, name) for name in left]
        name = yield from ask(partial(Ask, "order", None, text, options, options[0].word))
        if not name:
            break
        order.append(left.pop(name))
    return order


def _first_or_last(fighter: Fighter, may_agree: bool) -> Rule[str | None]:
    if fighter.orders and fighter.orders.kind == "ambush":
        return "last"
    text = f"Everyone left is waiting. Does {fighter.name} want to act first or last?"
    options = [Option("first", "act first"), Option("last", "act last")]
    if may_agree:
        options.append(Option("agree", "all agree on an order"))
    return (yield from ask(lambda: Ask("wait", fighter, text, options, "last", public=text)))
