"""Sharing out what lies on the ground and on the fallen."""

from collections.abc import Callable
from functools import partial

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.gear.looting import Spoil
from tracker.engine.gear.spoils import spoils_of, tally, why_not_take
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.text import listing, shorten

Then = Callable[[], object]


def spoils_offer(screen: FightScreen, then: Then) -> list[Item]:
    """A row for a menu, if there is anything to take. `then` opens that menu again."""
    if not (spoils := spoils_of(screen.table.fight)):
        return []
    choose = partial(_choose_item, screen, then)
    note = f"Left behind unless it is taken: {tally(spoils)}."
    return [Item("take the spoils…", choose, shorten(tally(spoils), 34), key="t", note=note)]


def _choose_item(screen: FightScreen, then: Then) -> None:
    spoils = spoils_of(screen.table.fight)
    if not spoils:
        then()
        return

    def leave_the_rest() -> None:
        screen.close_all()
        then()

    by_item: dict[str, list[Spoil]] = {}
    for spoil in spoils:
        by_item.setdefault(spoil.item, []).append(spoil)
    items = [
        Item(
            tally(alike),
            partial(_choose_taker, screen, alike[0], then),
            shorten(f"on {listing(dict.fromkeys(each.whereabouts for each in alike))}"),
        )
        for alike in by_item.values()
    ]
    note = f"Left behind: {tally(spoils)}."
    screen.open(Picker(screen, "Take", [*items, Item("done", leave_the_rest, key="n", note=note)]))


def _choose_taker(screen: FightScreen, spoil: Spoil, then: Then) -> None:
    fight = screen.table.fight

    def take(taker: Combatant) -> None:
        screen.run(f"loot {quote(spoil.item)} {quote(taker.name)}")
        screen.close_all()
        _choose_item(screen, then)

    sides = {each.side for each in fight.fighters if each.player} or set(fight.sides_left())
    items = [
        Item(
            each.name, partial(take, each), refusal=why_not_take(fight, spoil, each), about=each.id
        )
        for each in fight.fighters
        if each.side in sides and each.status != "dead"
    ]
    screen.open(Picker(screen, f"Who takes the {spoil.item}?", items))
