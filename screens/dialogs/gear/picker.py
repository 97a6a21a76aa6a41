"""Choosing what a key of a sheet lists: `wields`, `carries` and the like."""

from collections.abc import Callable
from functools import partial

from screens.dialogs.gear.own_gear import making_item, naming_item, own_pieces
from screens.dialogs.gear.source import GearSource, summary
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.gear.catalogues import Piece, listed_names
from tracker.engine.gear.changes import every_piece
from tracker.engine.gear.owners import equipment_of
from tracker.engine.text import fold


class GearField:
    """`keep` is handed the whole new list."""

    def __init__(
        self,
        source: GearSource,
        key: str,
        title: str,
        listed: list[str],
        keep: Callable[[list[str]], object],
    ) -> None:
        self.source, self.title, self.listed, self.keep = source, title, listed, keep
        self.screen, self.equipment = source.screen, equipment_of(source.fight)
        self.key = self.equipment.keys[key]

    def open(self) -> None:
        if not self.listed:
            self.open_additions()
            return
        items = [Item("add…", self.open_additions, "keeping what is here")]
        for name in dict.fromkeys(self.listed):
            rest = list(self.listed)
            rest.remove(name)
            items.append(Item(f"take off {name}", partial(self.keep, rest)))
        others = [item._replace(detail=f"instead · {item.detail}") for item in self._items([])]
        title, typed = f"{self.title} {', '.join(self.listed)}", partial(self._typed, [])
        self.screen.open(Picker(self.screen, title, items + others, searched=True, other=typed))

    def unknown(self) -> str | None:
        """The first name in the list that is no gear at all."""
        known = {fold(piece.name) for piece in every_piece(self.source.fight)}
        known |= set(map(fold, self.key.words))
        return next((name for name in self.listed if fold(name) not in known), None)

    def mend(self, unknown: str) -> None:
        """Offer to make what the list names, or to put known gear in its place."""
        rest = [name for name in self.listed if name != unknown]
        making = making_item(self.source, self.key.catalogues, self._keep_as_listed, unknown)
        items = [making, *self._items(rest)]
        title, typed = f"{unknown} is not known yet", partial(self._typed, rest)
        self.screen.open(Picker(self.screen, title, items, searched=True, other=typed))

    def _keep_as_listed(self, _: str) -> None:
        self.keep(self.listed)

    def open_additions(self) -> None:
        new = naming_item(self.source, self.key.catalogues, partial(self._add, self.listed))
        items, typed = [*self._items(self.listed), new], partial(self._typed, self.listed)
        title = f"{self.title}: choose, or type a new name"
        self.screen.open(Picker(self.screen, title, items, searched=True, other=typed))

    def _items(self, beside: list[str]) -> list[Item]:
        """The GM's own first."""
        own = {piece.name for piece in own_pieces(self.source)}
        catalogues = list(self.key.catalogues)
        pieces = [each for each in every_piece(self.source.fight) if each.catalogue in catalogues]
        pieces.sort(key=lambda each: (each.name not in own, catalogues.index(each.catalogue)))
        items = [
            Item(piece.name, partial(self._take, beside, piece), summary(self.screen, piece))
            for piece in pieces
        ]
        about = "the one that this sheet describes"
        return items + [
            Item(word, partial(self._add, beside, word), about) for word in self.key.words
        ]

    def _typed(self, beside: list[str], text: str) -> Item:
        if "," in text or fold(text) == "none":
            return Item(text, partial(self.keep, beside + listed_names(text)), "as typed")
        return making_item(self.source, self.key.catalogues, partial(self._add, beside), text)

    def _take(self, beside: list[str], piece: Piece) -> None:
        # It may have been made since this fight copied its tables.
        if not self.equipment.find(self.source.fight.rules, piece.name):
            self.source.define(piece.name, None, {})
        self._add(beside, piece.name)

    def _add(self, beside: list[str], name: str) -> None:
        self.keep([*beside, name])
