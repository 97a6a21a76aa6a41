"""Giving a condition that ends as someone's turn starts or ends."""

from collections.abc import Mapping
from functools import partial

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant


def pick_condition_until(screen: FightScreen, fighter: Combatant, known: Mapping[str, str]) -> None:
    def item(label: str, about: str = "as typed") -> Item:
        return Item(label, partial(pick_turn, screen, fighter, label), about, about=fighter.id)

    items = [item(label, about) for label, about in known.items()]
    title = f"Until a turn, {fighter.name} is"
    screen.open(Picker(screen, title, items, searched=True, other=item))


def pick_turn(screen: FightScreen, fighter: Combatant, label: str) -> None:
    """Most effects go by the turn of their bearer, or of whoever is acting."""
    fight = screen.table.fight
    everyone = [fighter, fight.active or fighter, *(f for f in fight.fighters if f.takes_turns)]
    start = f"condition {quote(fighter.name)} {quote(label)}"
    items = [
        Item(
            f"the {edge} of {who.name}'s next turn",
            partial(screen.run, f"{start} until={edge}:{quote(who.name)}"),
            about=who.id,
        )
        for who in {each.id: each for each in everyone}.values()
        for edge in ("end", "start")
    ]
    screen.open(Picker(screen, f"{fighter.name} is {label} until", items))
