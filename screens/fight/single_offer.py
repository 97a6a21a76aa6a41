"""An offer that is made only once, and so is never dropped without a word."""

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.picker import Item
from screens.toolkit.modes.question import OfferPrompt


class SingleOffer(OfferPrompt):
    """Esc declines it. Any other key sets it aside, and does its own work."""

    def __init__(self, screen: FightScreen, title: str, text: str, items: list[Item]) -> None:
        super().__init__(screen, title, text, items)
        self.fight_screen, self.made_in = screen, screen.table.fight

    def press(self, key: str) -> bool:
        if super().press(key):
            return True
        if key != "escape":
            self.fight_screen.set_aside = self
        return False

    def lapse(self) -> None:
        """The fight has changed, so the answers may no longer fit it."""
        if self.screen.message is None:
            self.screen.say(f"Taken as no: {self.text}", "warn")


def return_to_the_offer(screen: FightScreen) -> None:
    """Once whatever it was set aside for has closed."""
    offer = screen.set_aside
    if offer is None or screen.mode is not None or not screen.viewer.gm:
        return
    screen.set_aside = None
    if screen.table.fight is offer.made_in:
        screen.open(offer)
    else:
        offer.lapse()
