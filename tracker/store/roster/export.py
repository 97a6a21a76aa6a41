"""Writing the roster out, in forms that `lunge import` reads back unchanged."""

import codecs
import csv
import io
import json
import re
from pathlib import Path
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.gear.catalogues import Piece, piece_named
from tracker.engine.gear.definitions import written
from tracker.store.files.read_write import refusing_os_errors, write_atomically
from tracker.store.roster.own_gear import OwnGear
from tracker.store.roster.roster import Roster
from tracker.store.roster.roster_file import RosterContents, RosterEntry

FORMATS = ("csv", "toml", "json")
OWN_GEAR = "own_gear"

# Text that a spreadsheet would run as a formula, or that would be read back as a blank, an error
# or a remark. An apostrophe before it keeps it text.
NEEDS_APOSTROPHE = re.compile(r"'*(?:[^\w']|n/a$|err:)", re.IGNORECASE)


def write_roster(
    roster: Roster, entries: list[RosterEntry], path: Path, form: str | None = None
) -> None:
    """With no form given, the end of the file's name decides."""
    form = form or path.suffix.casefold().removeprefix(".")
    if form not in FORMATS:
        raise Refusal("Choose a format, or a file that ends in .csv, .toml or .json", "value")
    # Without the mark, Excel takes a CSV file for Windows-1252.
    mark = codecs.BOM_UTF8 if form == "csv" else b""
    with refusing_os_errors(f"write {path}"):
        if path.resolve() == roster.file.path.resolve():
            raise Refusal(f"{path} is the roster itself; choose another file", "value")
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not an ordinary file", "value")
        write_atomically(path, [mark, exported(roster, entries, form)])


def exported(roster: Roster, entries: list[RosterEntry], form: str) -> bytes:
    entries = _with_own_gear(roster, entries)
    if form == "json":
        return json.dumps([_in_full(roster, entry) for entry in entries]).encode() + b"\n"
    text = as_csv(entries) if form == "csv" else as_toml(entries)
    return text.encode()


def _with_own_gear(roster: Roster, entries: list[RosterEntry]) -> list[RosterEntry]:
    """Each with the definitions of whatever it has that another machine would not know."""
    unshipped = {system: _unshipped(roster, system) for system in {each.system for each in entries}}
    complete = []
    for entry in entries:
        gear = {}
        if (known := unshipped[entry.system]) and (
            equipment := roster.library.system(entry.system).equipment
        ):
            pieces = [piece_named(known, name) for name in equipment.names_on(entry.keys)]
            gear = {piece.name: written(piece) for piece in pieces if piece}
        keys = entry.keys | {OWN_GEAR: gear} if gear else entry.keys
        complete.append(entry.model_copy(update={"keys": keys}))
    return complete


def _unshipped(roster: Roster, system: str) -> list[Piece]:
    library = roster.library
    if system not in library.system_names() or library.system(system).equipment is None:
        return []
    own = OwnGear(library, system, RosterContents([], roster.file.read_gear()))
    shipped = own.equipment.pieces(library.shipped_rules(system))
    return own.pieces() + [each for each in own.from_files() if not piece_named(shipped, each.name)]


def _in_full(roster: Roster, entry: RosterEntry) -> dict[str, Any]:
    """The keys that were given, among the defaults of the rest of the sheet."""
    given = {"name": entry.name, "system": entry.system}
    if entry.system not in roster.library.system_names():  # Its plug-in is missing or broken.
        return given | entry.keys
    previewer = roster.previewer(entry.system)
    keys = {key: value for key, value in entry.keys.items() if key != OWN_GEAR}
    sheet = previewer.preview(entry.name, keys).sheet
    defaults = {key: sheet[key] for key in sheet if previewer.keys[key].group == "sheet"}
    return given | defaults | entry.keys


def as_csv(entries: list[RosterEntry]) -> str:
    """A row for each entry. A blank cell is a key that was never given."""
    keys = list(dict.fromkeys(key for entry in entries for key in entry.keys))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, ["name", "system", *keys]))
    for entry in entries:
        writer.writerow(map(_cell, [entry.name, entry.system, *map(entry.keys.get, keys)]))
    return text.getvalue()


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    if isinstance(value, list) and all(map(_is_plain_word, value)):
        return ", ".join(value) or "none"
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if NEEDS_APOSTROPHE.match(value) else value


def _is_plain_word(item: Any) -> bool:
    return isinstance(item, str) and item != "none" and bool(re.fullmatch(r"\w[\w '-]*", item))


def as_toml(entries: list[RosterEntry]) -> str:
    blocks = []
    for entry in entries:
        keys = {"name": entry.name, "system": entry.system, **entry.keys}
        blocks.append("\n".join(["[[fighter]]", *_pairs(keys), ""]))
    return "\n".join(blocks)


def _pairs(table: dict[str, Any]) -> list[str]:
    return [
        f"{key if re.fullmatch('[a-z0-9_]+', key) else _toml(key)} = {_toml(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _toml(value: Any) -> str:
    """JSON's strings, numbers and switches are TOML's too."""
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
