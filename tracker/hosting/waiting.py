"""Whom the table is waiting for."""

from collections.abc import Mapping, Sequence

from tracker.engine.encounter import Encounter
from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant
from tracker.engine.views.game_views import as_if


def waited_for(encounter: Encounter, seated: Mapping[str, Sequence[Combatant]]) -> list[str]:
    """The players who must act or answer before the fight goes on. With none, it is the GM's go."""
    fight, question = encounter.fight, encounter.question
    if question:
        return [who for who, own in seated.items() if question.who_id in {e.id for e in own}]
    if fight.decided:
        return []
    return [who for who, own in seated.items() if must_decide(fight, own)]


def must_decide(fight: AnyFight, own: Sequence[Combatant]) -> bool:
    """Where there are no turns, the fight waits for the first who has yet to choose."""
    ids = {each.id for each in own}
    if fight.active is None:
        own_first = sorted(fight.fighters, key=lambda each: each.id not in ids)
        fight = as_if(fight, combatants={each.id: each for each in own_first})
    decider = fight.decider
    return decider is not None and decider.id in ids and decider.orders is None
