"""A game's part in the spoils: what can be taken, and how it changes hands."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Spoil(NamedTuple):
    item: str
    owner: Any  # Who has it or dropped it, if they are still here.
    is_on_the_ground: bool = False

    @property
    def whereabouts(self) -> str:
        return "the ground" if self.is_on_the_ground else self.owner.name


class Looting(NamedTuple):
    """A game's part in `loot`. Each function is first handed the fight."""

    dropped: Callable[[Any], list[Spoil]]
    belongings: Callable[[Any, Any], list[str]]  # What could be taken from a fighter.
    why_not: Callable[[Any, Spoil, Any], str | None]  # Why a fighter cannot take it.
    take: Callable[[Any, Spoil, Any], None]
