"""The offer of an ambush order for those who are added hidden."""

from functools import partial

from screens.fight.screen_type import FightScreen
from screens.fight.single_offer import SingleOffer
from screens.toolkit.modes.picker import Item
from tracker.engine.fight import AnyFight
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.text import names_or


class _AmbushPrompt(SingleOffer):
    def __init__(
        self, screen: FightScreen, text: str, items: list[Item], hidden: list[Combatant]
    ) -> None:
        super().__init__(screen, "Ambush", text, items)
        self.hidden = hidden

    def lapse(self) -> None:
        """Until the turn passes it is made afresh, with anyone else who has been added."""
        if self.fight_screen.table.fight.state.turns == self.made_in.state.turns:
            self.fight_screen.ambushes.due.update(each.id for each in self.hidden)
        else:
            super().lapse()


class AmbushOffers:
    """It waits until they have been placed, and nothing else is open."""

    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen
        self.due: set[str] = set()

    def note(self, before: AnyFight, has_travelled: bool) -> None:
        fight = self.screen.table.fight
        if fight.system.views.map_unit(fight) and fight.system.has_autopilot and not has_travelled:
            self.due |= fight.state.combatants.keys() - before.state.combatants.keys()

    def offer(self) -> None:
        screen = self.screen
        if not self.due or screen.mode is not None or not screen.viewer.gm:
            return
        new = [each for each in screen.table.fight.fighters if each.id in self.due]
        self.due = set()
        if not (hidden := [each for each in new if each.hidden and not each.orders]):
            return
        who = names_or([each.name for each in hidden], f"these {len(hidden)}")
        items = [
            Item(
                "ambush", partial(self._order, hidden), "keep still until they can strike", key="y"
            ),
            Item("no orders", screen.close, "the autopilot would charge", key="n"),
        ]
        screen.open(_AmbushPrompt(screen, f"Have {who} lie in ambush?", items, hidden))

    def _order(self, fighters: list[Combatant]) -> None:
        kind = "ambush" if "ambush" in self.screen.table.fight.system.order_kinds else "hold"
        for fighter in fighters:
            self.screen.run(f"order {quote(fighter.name)} {kind}")
