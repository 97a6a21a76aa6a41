"""Reading sheets into the roster from CSV, TSV, xlsx, TOML and JSON.

Each reader turns its kind of file into records. The systems then check every record, and only if
all are sound is the roster written.
"""

from pathlib import Path
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.gear.catalogues import Piece
from tracker.engine.text import counted, fold, listing, printable
from tracker.store.files.file_kinds import JSON_MAPS, TEXT_MAP, WORKBOOK, kind_of
from tracker.store.files.plain_text import decode
from tracker.store.files.read_write import read_file
from tracker.store.home import Home
from tracker.store.importing.checker import Checker
from tracker.store.importing.documents import read_document
from tracker.store.importing.grids import read_delimited, read_grids
from tracker.store.importing.headings import Headings
from tracker.store.importing.records import FoundRecords, NothingImported
from tracker.store.roster.own_gear import OwnGear
from tracker.store.roster.roster import Roster
from tracker.store.roster.roster_file import RosterContents

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".toml", ".json")
LARGEST_MEGABYTES = 4
ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
MOST_NAMED = 12


class Imported(NamedTuple):
    """What an import did. The first three are names."""

    added: list[str]
    updated: list[str]
    unchanged: list[str]
    systems: list[str]
    taken: list[str]  # The headings that were used, each with its key if that is spelled otherwise.
    ignored: list[str]
    warnings: list[str]
    gear: list[str]  # What is new or changed.

    @property
    def headline(self) -> str:
        count = counted(len(self.added + self.updated + self.unchanged), "sheet")
        return printable(f"Read {count} for {listing(self.systems)}")

    def details(self) -> list[tuple[str, str]]:
        """Each with its label."""
        parts = {"Added": self.added, "Updated": self.updated, "Unchanged": self.unchanged}
        rows = [(label, _some(names)) for label, names in parts.items() if names]
        if self.gear:
            rows.append(("Gear", _some(self.gear)))
        rows.append(("Took", ", ".join(self.taken)))
        if self.ignored:
            rows.append(("Ignored", _some(self.ignored, "; ")))
        rows += [("Warning", warning) for warning in self.warnings]
        return [(label, printable(text)) for label, text in rows]

    def lines(self) -> list[str]:
        return [self.headline, *(f"{label}: {text}" for label, text in self.details())]


def import_file(home: Home, path: Path, system: str | None = None, party: bool = False) -> Imported:
    """Add a file's sheets to the roster: all of them, or with a refusal, none.

    `system` is for the sheets that name none. With `party`, those that do not say otherwise are
    player characters. Someone already in the roster keeps the keys that the file does not mention.
    """
    roster = Roster(home)
    checker = Checker(roster, system or roster.library.default_system, party)
    kind = kind_of(path)
    # A map's rooms and title would pass for sheets. Anything else is named only if it fails.
    if kind in JSON_MAPS:
        raise _a_map(path, kind)
    content = read_file(path, LARGEST_MEGABYTES)
    try:
        found = _read(content, path.suffix.casefold(), checker.headings())
        if len(found.records) > limits.COMBATANTS:
            raise Refusal(f"An import holds at most {limits.COMBATANTS:,} sheets")
        checker.take(found)
    except Refusal as fault:
        if kind == TEXT_MAP:
            raise _a_map(path, kind) from None
        named = path.name if kind in (None, WORKBOOK) else f"{path.name} is {kind}"
        cause = f"{named}: {fault.message.removesuffix('.')}"
        raise NothingImported(printable(cause)) from None
    with roster.file.editing_all() as contents:
        return _merge(checker, contents)


def _a_map(path: Path, kind: str | None) -> NothingImported:
    way = "In a fight, the import key or map from draws it"
    return NothingImported(printable(f"{path.name} is {kind}, and holds no sheets. {way}"))


def _read(content: bytes, suffix: str, headings: Headings) -> FoundRecords:
    """The content decides the kind of file where it can, since names are so often wrong."""
    if content.startswith(OLD_EXCEL):
        raise Refusal("It is an old or locked Excel file; save it as .xlsx with no password")
    if content.startswith(ZIP):
        from tracker.store.importing.workbooks import read_workbook

        return read_grids(read_workbook(content), headings)
    text = decode(content)
    if not text.strip():
        raise Refusal("It is empty")
    if suffix in (".toml", ".json", ".jsonl") or text.lstrip().startswith(("{", "[")):
        return read_document(text, suffix, headings)
    return read_delimited(text, headings)


def _admit_gear(checker: Checker, system: str, contents: RosterContents) -> list[Piece]:
    """Keep the gear that one game's sheets bring, and give all that the roster then has."""
    sheets = [sheet for sheet in checker.sheets.values() if sheet.entry.system == system]
    if not any(sheet.gear for sheet in sheets):
        return []
    own = OwnGear(checker.roster.library, system, contents)
    # A file may bring its own sheets' gear up to date, but what nobody has is the GM's alone.
    spare = list(filter(own.owners, own.spare_without([sheet.entry.name for sheet in sheets])))
    for sheet in sheets:
        checker.warnings += own.admit(sheet.entry, sheet.gear, spare)
    return own.pieces()


def _merge(checker: Checker, contents: RosterContents) -> Imported:
    entries, old_gear = contents.sheets, list(contents.gear)
    systems = list(dict.fromkeys(system for system, _ in checker.sheets))
    gear = {system: _admit_gear(checker, system, contents) for system in systems}
    places = {(entry.system, fold(entry.name)): index for index, entry in enumerate(entries)}
    added, updated, unchanged = [], [], []
    for identity, sheet in checker.sheets.items():
        if (index := places.get(identity)) is None:
            added.append(sheet.entry.name)
            entries.append(sheet.entry)
        elif (entry := checker.over(entries[index], sheet, gear[identity[0]])) == entries[index]:
            unchanged.append(entry.name)
        else:
            updated.append(entry.name)
            entries[index] = entry
    new_gear = [entry.name for entry in contents.gear if entry not in old_gear]
    taken, ignored = list(checker.taken), list(checker.ignored)
    return Imported(added, updated, unchanged, systems, taken, ignored, checker.warnings, new_gear)


def _some(items: list[str], between: str = ", ") -> str:
    more = [f"and {len(items) - MOST_NAMED} more"] if len(items) > MOST_NAMED else []
    return between.join(items[:MOST_NAMED] + more)
