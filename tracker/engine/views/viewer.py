"""Who is looking, and so what may be shown."""

from collections.abc import Collection
from typing import NamedTuple

from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant


class Viewer(NamedTuple):
    """The GM, the table, or a seat: the table's view, and all that its own fighters know."""

    gm: bool
    own: frozenset[str] = frozenset()  # A seat's fighters, by id.
    sides: frozenset[str] = frozenset()  # Theirs. Any other side's sheets are closed to the seat.
    open_odds: bool = False  # Whether the GM lets it see what its foes' numbers go into.

    def plays(self, fighter: Combatant) -> bool:
        return self.gm or fighter.id in self.own

    def sees(self, fighter: Combatant) -> bool:
        return not fighter.unseen or self.plays(fighter)

    def knows(self, fighter: Combatant) -> bool:
        """Whether this fighter's numbers may be shown."""
        if self.plays(fighter):
            return True
        is_rival = bool(self.sides) and fighter.side not in self.sides
        return fighter.shows_numbers and not fighter.unseen and not is_rival

    def by_eye(self, place: Point) -> Point:
        """Players get centimetres. Further digits show where a secret turn broke into a walk."""
        return place if self.gm else Point(round(place.x, 2) + 0.0, round(place.y, 2) + 0.0)


GM = Viewer(gm=True)
PLAYERS = Viewer(gm=False)


def seat_of(fighters: Collection[Combatant], open_odds: bool = False) -> Viewer:
    """Make it afresh for each state of the fight, since a fighter may change sides."""
    ids, sides = (each.id for each in fighters), (each.side for each in fighters)
    return Viewer(gm=False, own=frozenset(ids), sides=frozenset(sides), open_odds=open_odds)
