"""Reading sheets into the roster from CSV, TSV, xlsx, TOML and JSON.

Each reader turns its kind of file into records. The systems then check every record, and only if
all are sound is the roster written.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.gear.catalogues import Piece
from tracker.engine.text import fold, printable
from tracker.store.files.encodings import KNOWN, legacy_words, readings
from tracker.store.files.file_kinds import FEED, GAME, JSON_MAPS, TEXT_MAP, WORKBOOK, kind_of
from tracker.store.files.plain_text import decode, wide_encoding
from tracker.store.files.read_write import open_ordinary, read_file, refusing_os_errors
from tracker.store.home import Home
from tracker.store.importing.checker import Checker
from tracker.store.importing.documents import read_document
from tracker.store.importing.grids import read_delimited, read_grids
from tracker.store.importing.headings import Headings
from tracker.store.importing.records import Faults, FoundRecords, NoNames, NothingImported
from tracker.store.importing.summary import FEW, Imported, some
from tracker.store.roster.own_gear import OwnGear
from tracker.store.roster.roster import Roster
from tracker.store.roster.roster_file import RosterContents, RosterEntry

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".toml", ".json")
LARGEST_MEGABYTES = 4
EXAMPLE_LENGTH = 30
NOT_FIGURES = {"player", "side", "mark"}
OTHER_USES = {
    FEED: "lunge watch shows it",
    GAME: 'To add it, begin a new fight and choose "a game of your own"',
}
OPENING_BYTES = 20_000
FOES_NAME = re.compile("monster|bestiary|creature|enem(y|ies)|foes|npc", re.IGNORECASE)
FOES_HEADING = re.compile(rb"challenge|[,;\t\"]cr[,;\t\"\r\n]", re.IGNORECASE)
ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def import_file(
    home: Home,
    path: Path,
    system: str | None = None,
    party: bool | None = None,
    encoding: str | None = None,
    name_column: str | None = None,
) -> Imported:
    """Add a file's sheets to the roster: all of them, or with a refusal, none.

    `system` is for the sheets that name none. `party` says whether those that do not say are player
    characters. Someone already in the roster keeps the keys that neither it nor the file mentions.
    `encoding`, and the heading of the `name_column`, are worked out if they are not given.
    """
    roster = Roster(home)
    checker = Checker(roster, system or roster.library.default_system, party)
    kind = kind_of(path)
    # A map's rooms and title would pass for sheets. Anything else is named only if it fails.
    if kind in JSON_MAPS:
        raise _a_map(path, kind)
    if kind in OTHER_USES:
        raise NothingImported(printable(f"{path.name} is {kind}. {OTHER_USES[kind]}"))
    content = read_file(path, LARGEST_MEGABYTES)
    guess, example = next(iter({} if encoding else _readings(content).items()), (None, ""))
    try:
        source = (
            content if content.startswith((ZIP, OLD_EXCEL)) else decode(content, encoding, guess)
        )
        found = _read(source, path.suffix.casefold(), checker.headings(), name_column)
        if len(found.records) > limits.COMBATANTS:
            raise Refusal(f"An import holds at most {limits.COMBATANTS:,} sheets")
        checker.take(found)
    except Refusal as fault:
        if kind == TEXT_MAP:
            raise _a_map(path, kind) from None
        raise _refused(path, kind, fault) from None
    with roster.file.editing_all() as contents:
        imported = _merge(checker, contents)
    if not guess:
        return imported
    assumed = f'{guess} ({KNOWN[guess]}), which reads "{example}"; --encoding names another'
    return imported._replace(assumed=assumed)


def looks_like_foes(path: Path) -> bool:
    """By its name, or by a heading that only monsters have."""
    with refusing_os_errors(f"read {path.name}"), open_ordinary(path) as file:
        start = file.read(OPENING_BYTES)
    return bool(FOES_NAME.search(path.stem) or FOES_HEADING.search(start))


def possible_readings(path: Path) -> dict[str, str]:
    """A few of a file's words by each encoding, the likeliest first. None, if there is no doubt."""
    return _readings(read_file(path, LARGEST_MEGABYTES))


def _readings(content: bytes) -> dict[str, str]:
    if (
        content.startswith((ZIP, OLD_EXCEL))
        or wide_encoding(content)
        or b"\0" in content.rstrip(b"\0")
    ):
        return {}
    words = legacy_words(content)
    return readings(words, EXAMPLE_LENGTH) if words else {}


def _refused(path: Path, kind: str | None, fault: Refusal) -> NothingImported:
    cause = printable(f"{path.name}: {fault.message.removesuffix('.')}")
    if isinstance(fault, Faults):
        return NothingImported(cause, others=fault.causes[1:], keys=fault.keys)
    if kind not in (None, WORKBOOK):
        wanted = "Sheets are read from CSV, TSV, xlsx, TOML and JSON"
        return NothingImported(printable(f"{path.name} is {kind}. {wanted}"))
    return NothingImported(cause, fault.columns if isinstance(fault, NoNames) else None)


def _a_map(path: Path, kind: str | None) -> NothingImported:
    way = "In a fight, the import key or map from draws it"
    return NothingImported(printable(f"{path.name} is {kind}, and holds no sheets. {way}"))


def _read(
    content: bytes | str, suffix: str, headings: Headings, name_column: str | None
) -> FoundRecords:
    """The content decides the kind of file where it can, since names are so often wrong."""
    if isinstance(content, bytes):
        if content.startswith(OLD_EXCEL):
            raise Refusal("It is an old or locked Excel file; save it as .xlsx with no password")
        from tracker.store.importing.workbooks import read_workbook

        return read_grids(read_workbook(content), headings, name_column)
    if not content.strip():
        raise Refusal("It is empty")
    if suffix in (".toml", ".json", ".jsonl") or content.lstrip().startswith(("{", "[")):
        return read_document(content, suffix, headings, name_column)
    return read_delimited(content, headings, name_column)


def _admit_gear(checker: Checker, system: str, contents: RosterContents) -> list[Piece]:
    """Keep the gear that one game's sheets bring, and give all that the roster then has."""
    sheets = [sheet for sheet in checker.sheets.values() if sheet.entry.system == system]
    if not any(sheet.gear for sheet in sheets):
        return []
    own = OwnGear(checker.roster.library, system, contents)
    # A file may bring its own sheets' gear up to date, but what nobody has is the GM's alone.
    spare = list(filter(own.owners, own.spare_without([sheet.entry.name for sheet in sheets])))
    warnings = []
    for sheet in sheets:
        warnings += own.admit(sheet.entry, sheet.gear, spare)
    checker.warnings += warnings[:FEW]
    if more := warnings[FEW:]:
        checker.warnings.append(f"{len(more)} more about gear, like those")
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
    new = [sheet.entry for identity, sheet in checker.sheets.items() if identity not in places]
    warnings = [*checker.warnings, *_without_figures(new), *_hiding(checker.roster, new)]
    return Imported(added, updated, unchanged, systems, taken, ignored, warnings, new_gear)


def _without_figures(new: list[RosterEntry]) -> Iterator[str]:
    if names := [entry.name for entry in new if entry.keys.keys() <= NOT_FIGURES]:
        yield f"no figures were taken for {some(names, most=FEW)}, so the game's defaults stand"


def _hiding(roster: Roster, new: list[RosterEntry]) -> Iterator[str]:
    systems = {entry.system for entry in new}
    shipped = {(each, fold(name)) for each in systems for name in roster.library.ready_made(each)}
    if names := [entry.name for entry in new if (entry.system, fold(entry.name)) in shipped]:
        yield f"this hides the ready-made {some(names)}; rename yours to have both"
