"""Making gear like some other, and the list of what has been made."""

from collections.abc import Callable, Sequence
from functools import partial

from screens.dialogs.gear.form import GearForm
from screens.dialogs.gear.source import GearSource, summary
from screens.toolkit.modes.picker import Item, Picker, confirm
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.errors import Refusal
from tracker.engine.gear.catalogues import Catalogue, Piece, piece_named
from tracker.engine.gear.changes import every_piece
from tracker.engine.gear.definitions import read_name
from tracker.engine.gear.owners import equipment_of
from tracker.engine.text import fold

Made = Callable[[str], object]


def own_pieces(source: GearSource) -> list[Piece]:
    """All that does not come with the game."""
    fight = source.fight
    shipped = equipment_of(fight).pieces(fight.library.shipped_rules(fight.system.name))
    names = {piece.name for piece in shipped}
    return [piece for piece in every_piece(fight) if piece.name not in names]


def making_item(source: GearSource, catalogues: Sequence[Catalogue], then: Made, name: str) -> Item:
    """The row for a name that is not known."""
    example = catalogues[0].example
    detail = f"make it, like the {example}…" if example else "make it: a plain thing, or like…"
    return Item(name, partial(make, source, catalogues, then, name), detail)


def naming_item(source: GearSource, catalogues: Sequence[Catalogue], then: Made) -> Item:
    ask = TextInput(source.screen, "Its name", partial(make, source, catalogues, then))
    return Item("make something new…", partial(source.screen.open, ask))


def make(source: GearSource, catalogues: Sequence[Catalogue], then: Made, typed: str) -> None:
    screen, fight = source.screen, source.fight
    equipment, known = equipment_of(fight), every_piece(fight)
    name = read_name(equipment, typed)
    if taken := piece_named(known, name):
        raise Refusal(f"That name is taken ({summary(screen, taken)})", "name")

    def fill_in(like: str | None) -> None:
        screen.open(GearForm(source, name, like, partial(then, name)))

    # A "flaming sword" is most likely like a sword.
    words = [fold(word) for word in name.split()]
    patterns = [piece for piece in known if piece.catalogue in catalogues]
    patterns.sort(
        key=lambda each: (fold(each.name) not in words, each.name != each.catalogue.example)
    )
    items = [
        Item(each.name, partial(fill_in, each.name), summary(screen, each)) for each in patterns
    ]
    if equipment.plain in catalogues:
        place = sum(fold(each.name) in words for each in patterns)
        items.insert(place, Item("a plain thing", partial(fill_in, None), "only to carry"))
    screen.open(Picker(screen, f"What is {name} like?", items, searched=True))


def open_own_gear(source: GearSource, at: str = "") -> None:
    screen, equipment = source.screen, equipment_of(source.fight)
    pieces = sorted(own_pieces(source), key=lambda piece: fold(piece.name))
    reopen = partial(open_own_gear, source)
    items = [
        Item(piece.name, partial(_offer_changes, source, piece), summary(screen, piece))
        for piece in pieces
    ]
    items.append(naming_item(source, equipment.catalogues, reopen))
    new = partial(making_item, source, equipment.catalogues, reopen)
    start = next((index for index, item in enumerate(items) if item.label == at), 0)
    screen.close_all()
    title = "Your own gear: choose some, or type a new name"
    screen.open(Picker(screen, title, items, searched=True, other=new, start=start))


def _offer_changes(source: GearSource, piece: Piece) -> None:
    screen, name = source.screen, piece.name

    def change() -> None:
        screen.open(GearForm(source, name, None, partial(open_own_gear, source, name)))

    def delete() -> None:
        source.delete(name)
        open_own_gear(source)

    items = [
        Item("change it", change, key="c"),
        Item("delete it", partial(confirm, screen, f"Delete {name}?", "Yes", delete), key="x"),
    ]
    screen.open(Picker(screen, name, items))
