"""The offer to renumber copies, when their numbers would give away one who is hidden."""

from functools import partial

from screens.fight.screen_type import FightScreen
from screens.fight.single_offer import SingleOffer
from screens.toolkit.modes.picker import Item
from tracker.engine.fighters.copies import copies_by_kind, given_away
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant


class RenumberingOffer(SingleOffer):
    def __init__(self, screen: FightScreen, hidden: list[Combatant]) -> None:
        first, self.hidden = hidden[0], hidden
        command = f"renumber {quote(first.name)}"
        items = [Item("renumber", partial(screen.run, command), key="y")]
        if screen.table.fight.state.phase == "setup":
            close_up = partial(screen.run, f"{command} places")
            items.append(Item("renumber and close ranks", close_up, key="m"))
        items.append(Item("leave it", screen.close, key="n"))
        text = f"Players would notice that {first.name} is missing. Give it the last number?"
        super().__init__(screen, "Renumber", text, items)

    def press(self, key: str) -> bool:
        # Not before: a form that opens over the offer takes it away unseen.
        self.fight_screen.gaps_offered.update(each.id for each in self.hidden)
        return super().press(key)


def offer_renumbering(screen: FightScreen) -> None:
    if screen.mode is not None:
        return
    for copies in copies_by_kind(screen.table.fight.fighters).values():
        hidden = [each for each in given_away(copies) if each.id not in screen.gaps_offered]
        if not hidden:
            continue
        # Players already know of one who hides before their eyes.
        known = {each for told in screen.table.encounter.public_entries() for each in told.names}
        if unknown := [each for each in hidden if each.id not in known]:
            screen.open(RenumberingOffer(screen, unknown))
            return
        screen.gaps_offered.update(each.id for each in hidden)
