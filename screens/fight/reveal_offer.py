"""The offer to reveal someone hidden, once they have struck or been struck."""

from collections.abc import Sequence
from functools import partial

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.picker import Item
from screens.toolkit.modes.question import OfferPrompt
from tracker.engine.language.words import quote
from tracker.engine.log.entries import Attacked, Entry, fighters_in
from tracker.engine.state import Combatant
from tracker.engine.text import listing

MOST_NAMED = 3


class _RevealPrompt(OfferPrompt):
    """Going on stops here, or a GM who keeps pressing it would leave the party unable to reply."""

    def press(self, key: str) -> bool:
        return key == self.screen.key_for("onward") or super().press(key)


class RevealOffers:
    """It comes with each blow, when no question is open, until the GM says to keep them hidden."""

    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen
        self.due: set[str] = set()
        self.declined: set[str] = set()

    def note(self, log: Sequence[Entry], has_travelled: bool) -> None:
        """After a move through history, the blows that were noted may never have been struck."""
        if has_travelled:
            self.due, self.declined = set(), set()
            return
        blows = [entry.event for entry in log if isinstance(entry.event, Attacked)]
        self.due.update(each for blow in blows for each in fighters_in(blow))

    def offer(self) -> bool:
        """True if one was opened."""
        screen = self.screen
        if screen.table.question:
            return False
        hidden = [each for each in screen.table.fight.fighters if each.hidden]
        self.declined &= {each.id for each in hidden}
        new = self.due - self.declined
        fighters = [each for each in hidden if each.id in new and each.status != "escaped"]
        self.due = set()
        if not fighters:
            return False
        items = [
            Item("reveal", partial(self._reveal, fighters), key="y"),
            Item("keep hidden", partial(self._keep, fighters), 'players read "something"', key="n"),
        ]
        names = listing(each.name for each in fighters)
        who = names if len(fighters) <= MOST_NAMED else f"{len(fighters)} hidden fighters"
        screen.open(
            _RevealPrompt(screen, "Reveal", f"Blows are struck. Show players {who}?", items)
        )
        return True

    def _keep(self, fighters: list[Combatant]) -> None:
        self.declined.update(each.id for each in fighters)
        self.screen.close()

    def _reveal(self, fighters: list[Combatant]) -> None:
        for fighter in fighters:
            self.screen.run(f"set {quote(fighter.name)}.hidden off")
