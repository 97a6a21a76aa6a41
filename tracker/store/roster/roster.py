"""The roster: characters and templates, each checked by its system before it is kept."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import as_text
from tracker.engine.gear.catalogues import Piece
from tracker.engine.text import fold, unaccented, unknown
from tracker.store.games.library import FileLibrary
from tracker.store.home import Home
from tracker.store.roster.roster_file import RosterEntry, RosterFile
from tracker.store.roster.sheet_preview import SheetPreviewer


class Roster:
    """Names are compared as fighters' are, and are unique within a system."""

    def __init__(self, home: Home) -> None:
        self.file = RosterFile(home)
        self.library = FileLibrary(home)
        self._previewers: dict[str, SheetPreviewer] = {}

    def previewer(self, system: str) -> SheetPreviewer:
        if system not in self._previewers:
            self._previewers[system] = SheetPreviewer(self.library, system)
        return self._previewers[system]

    def own(self, system: str | None = None, search: str = "") -> list[RosterEntry]:
        """The GM's own entries, as added: those of one system, or all."""
        entries = [entry for entry in self.file.read() if system in (None, entry.system)]
        if system is not None and entries:
            renames = self.library.system(system).renames
            for entry in entries:
                entry.keys = renames.in_fighter(entry.keys)
        return _matching(entries, search)

    def ready_made(self, system: str, search: str = "") -> list[RosterEntry]:
        """The shipped fighters, save those that one of the GM's own hides."""
        hidden = {fold(entry.name) for entry in self.own(system)}
        entries = [
            RosterEntry(system=system, name=name, keys=keys)
            for name, keys in self.library.ready_made(system).items()
            if fold(name) not in hidden
        ]
        return _matching(entries, search)

    def get(self, system: str, name: str) -> RosterEntry:
        entries = self.own(system) + self.ready_made(system)
        if (index := place_of(entries, system, name)) is None:
            raise unknown("roster entry", name, (entry.name for entry in entries))
        return entries[index]

    def checked(
        self, system: str, name: str, keys: Mapping[str, Any], gear: Sequence[Piece] = ()
    ) -> RosterEntry:
        """The entry as it would be kept, or else a refusal for its first fault."""
        previewer = self.previewer(system).with_gear(gear)
        preview = previewer.preview(name, previewer.system.renames.in_fighter(dict(keys)))
        for message in preview.errors.values():
            raise Refusal(message, "value")
        return RosterEntry(system=previewer.system.name, name=preview.name, keys=preview.keys)

    def save(
        self, system: str, name: str, keys: Mapping[str, Any], replacing: str | None = None
    ) -> RosterEntry:
        """Add an entry, or put it in the place of the one named `replacing`, perhaps renamed."""
        entry = self.checked(system, name, keys)
        with self.file.editing() as entries:
            old = place_of(entries, entry.system, replacing) if replacing else None
            put(entries, entry, old)
        return entry

    def copy(self, system: str, name: str, new_name: str | None = None) -> RosterEntry:
        """With no new name, the copy is numbered. A ready-made fighter can be copied too."""
        source = self.get(system, name)
        return self.save(system, new_name or self._unused_name(source), source.keys)

    def rename(self, system: str, name: str, new_name: str) -> RosterEntry:
        with self.file.editing() as entries:
            index = self._own_place(entries, system, name)
            entry = self.checked(system, new_name, entries[index].keys)
            put(entries, entry, index)
        return entry

    def delete(self, system: str, name: str) -> RosterEntry:
        """Gives the entry that was removed, so that a screen can offer to save it again."""
        with self.file.editing() as entries:
            return entries.pop(self._own_place(entries, system, name))

    def _own_place(self, entries: list[RosterEntry], system: str, name: str) -> int:
        if (index := place_of(entries, system, name)) is not None:
            return index
        if fold(name) in map(fold, self.library.ready_made(system)):
            raise Refusal(f"{name} is ready-made; copy it to have one of your own", "name")
        raise unknown(
            "roster entry", name, (each.name for each in entries if each.system == system)
        )

    def _unused_name(self, source: RosterEntry) -> str:
        taken = {fold(name) for name in self.library.sheets(source.system)}
        number = 2
        while fold(f"{source.name} {number}") in taken:
            number += 1
        return f"{source.name} {number}"


def place_of(entries: list[RosterEntry], system: str, name: str) -> int | None:
    wanted = fold(name)
    for index, entry in enumerate(entries):
        if entry.system == system and fold(entry.name) == wanted:
            return index
    return None


def put(entries: list[RosterEntry], entry: RosterEntry, index: int | None) -> None:
    if place_of(entries, entry.system, entry.name) not in (None, index):
        raise Refusal(f"The roster already has someone named {entry.name}", "name")
    if index is None:
        entries.append(entry)
    else:
        entries[index] = entry


def _matching(entries: list[RosterEntry], search: str) -> list[RosterEntry]:
    """Those with every word of the search in their name or their words: side, gear and so on."""
    words = [unaccented(word) for word in search.split()]

    def matches(entry: RosterEntry) -> bool:
        texts = [as_text(value) for value in entry.keys.values() if isinstance(value, str | list)]
        about = unaccented("/".join([entry.name, *texts]))
        return all(word in about for word in words)

    return [entry for entry in entries if matches(entry)]
