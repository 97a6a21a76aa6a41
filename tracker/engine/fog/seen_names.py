"""Copies are numbered for players as they are met, or Guard 3 would betray two more."""

from collections import defaultdict
from collections.abc import Iterable

from tracker.engine.state import Combatant


def name_for_players(fighters: Iterable[Combatant]) -> None:
    """Set `seen_as` for all who have been met. A number, once given, is kept."""
    kinds: defaultdict[str, list[Combatant]] = defaultdict(list)
    for fighter in fighters:
        own = fighter.alias or fighter.name
        if fighter.player:
            fighter.seen_as = ""
        elif kind := _kind(own):
            kinds[kind].append(fighter)
        elif fighter.sight != "unmet":
            fighter.seen_as = own
    for kind, copies in kinds.items():
        _number_copies(kind, copies)


def _number_copies(kind: str, copies: list[Combatant]) -> None:
    given = {each.seen_as for each in copies}
    names = (f"{kind} {number}" for number in range(1, len(copies) + 1))
    free = (name for name in names if name not in given)
    for fighter in copies:
        if fighter.sight != "unmet" and _kind(fighter.seen_as) != kind:
            fighter.seen_as = next(free)


def _kind(name: str) -> str:
    """Guard, of Guard 3. It is empty for a name without a number."""
    kind, _, number = name.rpartition(" ")
    return kind if number.isdecimal() else ""
