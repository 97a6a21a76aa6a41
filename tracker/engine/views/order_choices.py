"""Delaying and reordering, for the menus of a game that goes turn by turn."""

from tracker.engine.fight import AnyFight
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.turn_by_turn import why_not_delay
from tracker.engine.views.choices import RULING, Choice
from tracker.engine.views.common_choices import for_anyone


def order_choices(fight: AnyFight) -> list[Choice]:
    movers = for_anyone(fight, "Move whom in the order?", _places, _in_order(fight))
    return [
        Choice("delay", "delay", "let the next go first", why_not_delay(fight), by=RULING),
        Choice("change the order of turns", movers, by=RULING),
    ]


def _in_order(fight: AnyFight) -> list[Combatant]:
    ids = dict.fromkeys([*fight.state.ranking, *fight.state.order])
    return [each for each in map(fight.find, ids) if each and each.takes_turns]


def _places(fight: AnyFight, mover: Combatant) -> list[Choice]:
    def place(side: str, other: Combatant) -> Choice:
        command = f"reorder {quote(mover.name)} {side} {quote(other.name)}"
        return Choice(f"{side} {other.name}", command, about=other.id)

    others = [each for each in _in_order(fight) if each is not mover]
    return [*(place("before", each) for each in others[:1]), *(place("after", e) for e in others)]
