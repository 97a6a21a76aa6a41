"""The count as players are told it: as if nobody hidden had any movement points."""

from tracker.engine.views.game_views import as_if
from tracker.systems.wojac.countdown.initiative import in_turn
from tracker.systems.wojac.countdown.movement import retime
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter


def in_sight(fight: CountdownFight) -> list[Fighter]:
    return [each for each in fight.fighters if each.takes_turns and not each.unseen]


def points_in_sight(fight: CountdownFight) -> int:
    """Until anyone has acted, hiding the quickest still takes their points out of the round."""
    state = fight.state
    points = state.points if state.seen_points is None else state.seen_points
    if state.acted:
        return points
    return min(points, max([0, *(max(each.allowance, each.mp) for each in in_sight(fight))]))


def count_in_sight(fight: CountdownFight) -> int:
    state = fight.state
    return state.count if state.seen_points is None else min(state.count, state.seen_points)


def without_hidden_points(fight: CountdownFight) -> CountdownFight:
    """During a hidden fighter's turn, the count seems to have gone on to the next in sight."""
    state, points = fight.state, points_in_sight(fight)
    count, turn = min(state.count, points), state.turn
    if not state.settled:
        # A question has halted the count between turns, and the last may have been a secret one.
        turn = None
        fight = _with_walks_retimed(fight)
    elif fight.active and fight.active.unseen:
        seen = in_sight(fight)
        count = min(count, max([0, *map(_next_count, seen)]))
        ready = in_turn(fight, (each for each in seen if not each.busy and each.mp >= count))
        turn = ready[0].id if ready else turn
    return as_if(fight, points=points, count=count, turn=turn)


def _with_walks_retimed(fight: CountdownFight) -> CountdownFight:
    """Or a player's forecast would show whether someone unseen has had a turn since it was made."""
    walkers = [each.model_copy(deep=True) for each in in_sight(fight) if each.walk]
    for walker in walkers:
        retime(fight, walker)
    return as_if(fight, combatants=fight.state.combatants | {each.id: each for each in walkers})


def _next_count(fighter: Fighter) -> int:
    action = fighter.task or fighter.walk
    return action.ends if action else fighter.mp
