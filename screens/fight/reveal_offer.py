"""The offer to reveal someone hidden, once they strike or are struck."""

from collections.abc import Sequence
from functools import partial

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.picker import Item
from screens.toolkit.modes.question import OfferPrompt
from tracker.engine.language.words import quote
from tracker.engine.log.entries import Attacked, Entry, fighters_in
from tracker.engine.state import Combatant
from tracker.engine.text import names_or


class _RevealPrompt(OfferPrompt):
    """Going on stops here, or a GM who keeps pressing it would leave the party unable to reply."""

    def press(self, key: str) -> bool:
        return key == self.screen.key_for("onward") or super().press(key)


class RevealOffers:
    """It comes with each blow, until the GM says to keep them hidden.

    It waits for a question of the GM's. One that is put to a seat brings it at once, if it is about
    someone hidden, since the player would have to answer without knowing what was asked.
    """

    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen
        self.due: set[str] = set()
        self.declined: set[str] = set()
        self.offered: set[str] = set()  # Another key may have closed the offer unanswered.

    def note(self, log: Sequence[Entry], has_travelled: bool) -> None:
        """After a move through history, the blows that were noted may never have been struck."""
        if has_travelled:
            self.due, self.declined, self.offered = set(), set(), set()
            return
        blows = [entry.event for entry in log if isinstance(entry.event, Attacked)]
        self.due.update(each for blow in blows for each in fighters_in(blow))

    def offer(self) -> bool:
        """True if one was opened."""
        screen = self.screen
        fight, question = screen.table.fight, screen.table.question
        if question and not (screen.hosted and screen.hosted.is_question_left_to_a_player):
            return False
        hidden = {each.id for each in fight.fighters if each.hidden}
        self.declined &= hidden
        self.offered &= hidden
        asked_about = set(fight.named_in(question.text)) - {question.who_id} if question else set()
        fighters, self.due = self._undecided(self.due | asked_about), set()
        if not fighters:
            return False
        self.offered.update(each.id for each in fighters)
        items = [
            Item("reveal", partial(self._reveal, fighters), key="y"),
            Item("keep hidden", partial(self._keep, fighters), 'players read "something"', key="n"),
        ]
        who = names_or([each.name for each in fighters], f"{len(fighters)} hidden fighters")
        why = "Blows are struck"
        if question and self._undecided(asked_about):
            why = f"{question.who} is asked about someone hidden"
        screen.open(_RevealPrompt(screen, "Reveal", f"{why}. Show players {who}?", items))
        return True

    @property
    def is_unanswered(self) -> bool:
        return bool(self._undecided(self.due | self.offered))

    def offer_again(self) -> None:
        self.due |= self.offered
        self.offer()

    def _undecided(self, ids: set[str]) -> list[Combatant]:
        ids = ids - self.declined
        hidden = (each for each in self.screen.table.fight.fighters if each.hidden)
        return [each for each in hidden if each.id in ids and each.status != "escaped"]

    def _keep(self, fighters: list[Combatant]) -> None:
        self.declined.update(each.id for each in fighters)
        self.screen.close()

    def _reveal(self, fighters: list[Combatant]) -> None:
        for fighter in fighters:
            self.screen.run(f"set {quote(fighter.name)}.hidden off")
