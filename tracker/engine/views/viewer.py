"""Who is looking, and so what may be shown."""

from typing import NamedTuple

from tracker.engine.state import Combatant


class Viewer(NamedTuple):
    """Who is looking."""

    gm: bool

    def sees(self, fighter: Combatant) -> bool:
        return self.gm or not fighter.hidden

    def knows(self, fighter: Combatant) -> bool:
        """Whether this fighter's numbers may be shown."""
        return self.gm or (fighter.shows_numbers and not fighter.hidden)


GM = Viewer(gm=True)
PLAYERS = Viewer(gm=False)
