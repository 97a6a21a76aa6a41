"""Conditions that last until the start or the end of someone's next turn."""

from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant, Condition, TurnEdge


def _waiting(fight: AnyFight) -> list[tuple[Combatant, Condition, TurnEdge]]:
    return [
        (fighter, condition, condition.edge)
        for fighter in fight.state.combatants.values()
        for condition in fighter.conditions
        if condition.edge
    ]


def awaited(fight: AnyFight) -> set[str]:
    """The ids of those whose turns will end a condition."""
    return {edge.who for _, _, edge in _waiting(fight)}


def round_opens(fight: AnyFight) -> None:
    """End what waits for someone removed, or in secret for the fallen, whose place would tell."""
    for bearer, condition, edge in _waiting(fight):
        who = fight.find(edge.who)
        if who is None or (not who.takes_turns and (condition.secret or bearer.unseen)):
            _end(fight, bearer, condition)


def end_all(fight: AnyFight) -> None:
    for bearer, condition, _ in _waiting(fight):
        _end(fight, bearer, condition)


def turn_opens(fight: AnyFight, fighter_id: str) -> None:
    for bearer, condition, edge in _waiting(fight):
        if edge.who == fighter_id and edge.at == "start":
            _end(fight, bearer, condition)
        elif edge.who == fighter_id:
            edge.has_begun = True


def turn_closes(fight: AnyFight, fighter_id: str) -> None:
    for bearer, condition, edge in _waiting(fight):
        if edge.who == fighter_id and edge.has_begun:
            _end(fight, bearer, condition)


def turn_is_lost(fight: AnyFight, fighter_id: str) -> None:
    """Its fighter has fallen or been removed, and what waited for it ends all the same."""
    turn_opens(fight, fighter_id)
    turn_closes(fight, fighter_id)


def _end(fight: AnyFight, bearer: Combatant, condition: Condition) -> None:
    bearer.lose(condition.label)
    fight.log(f"{bearer.name} is no longer {condition.label}", public=not condition.secret)
    fight.system.adjust(fight, bearer, ["conditions"])
