"""The GM's own gear, which is kept in the roster's file and goes where its owner's sheet does."""

from collections.abc import Collection
from contextlib import suppress

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.gear.catalogues import Piece, piece_named
from tracker.engine.gear.definitions import unlike, written
from tracker.engine.gear.namesakes import arrival_of
from tracker.engine.gear.owners import equipment_in
from tracker.engine.text import fold, listing
from tracker.store.games.library import FileLibrary
from tracker.store.home import Home
from tracker.store.roster.roster_file import GearEntry, RosterContents, RosterEntry, RosterFile


class OwnGear:
    """One game's part of a roster that is being read or edited."""

    def __init__(self, library: FileLibrary, system: str, contents: RosterContents) -> None:
        self.library, self.system, self.contents = library, system, contents
        self.equipment = equipment_in(library.system(system))
        self._arrived: set[str] = set()

    def pieces(self) -> list[Piece]:
        return self.library.read_gear(self.system, self.contents.gear)

    def from_files(self) -> list[Piece]:
        """What ships, and what the house rules add, unless they are at fault."""
        rules = self.library.shipped_rules(self.system)
        with suppress(Refusal):
            rules = self.library.house_rules(self.system)
        return self.equipment.pieces(rules)

    def known(self) -> list[Piece]:
        """The GM's own first, so that it hides a namesake."""
        return self.pieces() + self.from_files()

    def owners(self, name: str) -> list[str]:
        return [
            entry.name
            for entry in self.contents.sheets
            if entry.system == self.system
            and fold(name) in map(fold, self.equipment.names_on(entry.keys))
        ]

    def put(self, piece: Piece) -> None:
        entry = GearEntry(system=self.system, name=piece.name, definition=written(piece))
        if (index := self._place_of(piece.name)) is None:
            self.contents.gear.append(entry)
        else:
            self.contents.gear[index] = entry

    def remove(self, name: str) -> None:
        self.require_spare(name)
        if (index := self._place_of(name)) is not None:
            del self.contents.gear[index]

    def require_spare(self, name: str) -> None:
        if owners := self.owners(name):
            raise Refusal(f"In the roster, {name} is still with {listing(owners[:4])}")

    def _place_of(self, name: str) -> int | None:
        identities = [(entry.system, fold(entry.name)) for entry in self.contents.gear]
        wanted = self.system, fold(name)
        return identities.index(wanted) if wanted in identities else None

    def spare_without(self, leaving: Collection[str]) -> list[str]:
        """The gear that nobody will have once the sheets of these are replaced."""
        gone = {fold(name) for name in leaving}
        names = [piece.name for piece in self.pieces()]
        return [name for name in names if gone.issuperset(map(fold, self.owners(name)))]

    def admit(self, entry: RosterEntry, pieces: list[Piece], spare: Collection[str]) -> list[str]:
        """Keep the gear that a sheet brings, renaming it there if need be. Gives what to tell."""
        arrival = arrival_of(pieces, self.known(), set(spare) - self._arrived)
        self._arrived.update(arrival.names.values())
        for piece in arrival.pieces:
            self.put(piece)
        entry.keys = self.equipment.renamed_on(entry.keys, arrival.names)
        return [f"{entry.name}'s {remark}" for remark in arrival.remarks]


def keep_gear(home: Home, system: str, piece: Piece, was: Piece | None) -> str:
    """Keep what a GM has just defined, or changed from `was`, and say what became of it."""
    with RosterFile(home).editing_all() as contents:
        own = OwnGear(FileLibrary(home), system, contents)
        old = piece_named(own.pieces(), piece.name)
        if old is None and piece_named(own.from_files(), piece.name):
            return f"{piece.name} is changed for this fight only; a copy under a new name is kept"
        if old and old.catalogue != piece.catalogue:
            own.require_spare(old.name)
        own.put(piece)
    if old is None or old in (piece, was):
        return f"{piece.name} is kept for later fights"
    return f"{piece.name} is kept for later fights, in place of one with {unlike(old, piece)}"


def forget_gear(home: Home, system: str, name: str) -> None:
    with RosterFile(home).editing_all() as contents:
        OwnGear(FileLibrary(home), system, contents).remove(name)


def admit_party(
    home: Home, contents: RosterContents, fight: AnyFight, party: list[RosterEntry]
) -> list[str]:
    """Keep the gear that these have, as the fight defines it, unless the game's files do."""
    if (equipment := fight.system.equipment) is None:
        return []
    own = OwnGear(FileLibrary(home), fight.system.name, contents)
    kept = own.pieces()
    from_files = [piece for piece in own.from_files() if not piece_named(kept, piece.name)]
    spare, remarks = own.spare_without([entry.name for entry in party]), []
    for entry in party:
        names, brought = equipment.names_on(entry.keys), []
        for piece in (each for each in equipment.pieces(fight.rules) if each.name in names):
            if (usual := piece_named(from_files, piece.name)) is None:
                brought.append(piece)
            elif usual.row != piece.row:
                change = f"{unlike(usual, piece)}, and not this fight's {unlike(piece, usual)}"
                remarks.append(f"{entry.name}'s {piece.name} will have the usual {change}")
        remarks += own.admit(entry, brought, spare)
    return remarks
