"""Numbered copies of one kind, such as Guard 1 and Guard 2."""

from collections.abc import Iterable

from tracker.engine.state import Combatant, F


def copies_by_kind(fighters: Iterable[F]) -> dict[str, list[F]]:
    """The numbered fighters of each name, in the order of their numbers."""
    kinds: dict[str, list[F]] = {}
    for fighter in fighters:
        kind, _, number = fighter.name.rpartition(" ")
        if kind and number.isdecimal():
            kinds.setdefault(kind, []).append(fighter)
    return {kind: sorted(copies, key=_number) for kind, copies in kinds.items()}


def _number(fighter: Combatant) -> int:
    return int(fighter.name.rpartition(" ")[2])


def given_away(copies: list[Combatant]) -> list[Combatant]:
    """The hidden copies who have a lower number than one in sight."""
    highest = max((_number(each) for each in copies if not each.hidden), default=0)
    return [each for each in copies if each.hidden and _number(each) < highest]
