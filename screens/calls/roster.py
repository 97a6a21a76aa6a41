"""`lunge import` and `lunge roster`: sheets into the roster, and out of it."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from screens.calls import Calls
from tracker.engine.errors import Refusal
from tracker.engine.text import printable
from tracker.store.files import refusing_os_errors, write_atomically
from tracker.store.home import Home, expanded

if TYPE_CHECKING:
    from tracker.store.roster import Roster
    from tracker.store.roster_file import RosterEntry

FORMATS = ("csv", "toml", "json")


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("import", help="add the sheets in a file to the roster")
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, TOML or JSON")
    parser.add_argument("--system", metavar="S", help="the rules of the sheets that name none")
    parser.add_argument("--party", action="store_true", help="they are player characters")
    parser.set_defaults(call=import_sheets)

    parser = calls.add_parser("roster", help="list or export your own sheets")
    parser.add_argument("search", nargs="*", metavar="WORD", help="only those with these words")
    parser.add_argument("--system", metavar="S", help="only those for these rules")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--format", choices=FORMATS, help="in a form that lunge import reads")
    form.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as a JSON list"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file")
    parser.set_defaults(call=list_sheets)


def import_sheets(home: Home, arguments: Namespace) -> int:
    from tracker.store.importing import import_file

    imported = import_file(home, expanded(arguments.file), arguments.system, arguments.party)
    print("\n".join(imported.lines()))
    return 0


def list_sheets(home: Home, arguments: Namespace) -> int:
    from tracker.store.roster import Roster

    roster = Roster(home)
    system = arguments.system and roster.library.system(arguments.system).name
    entries = roster.own(system, " ".join(arguments.search))
    if arguments.output:
        _write(roster, entries, expanded(arguments.output), arguments.format)
    elif arguments.format:
        sys.stdout.buffer.write(_exported(roster, entries, arguments.format))
    else:
        for entry in entries:
            marks = ["player character"] if entry.keys.get("player") else []
            if (status := entry.keys.get("status", "active")) != "active":
                marks.append(str(status))
            print(printable(f"{entry.name}: {', '.join([entry.system, *marks])}"))
        if not entries:
            print("Nobody is listed. lunge import FILE adds sheets, as party save does in a fight")
    return 0


def _write(roster: "Roster", entries: list["RosterEntry"], path: Path, form: str | None) -> None:
    form = form or path.suffix.casefold().removeprefix(".")
    if form not in FORMATS:
        raise Refusal("Give --format, or a file that ends in .csv, .toml or .json", "value")
    if path.resolve() == roster.file.path.resolve():
        raise Refusal(f"{path} is the roster itself; choose another file", "value")
    # Without the mark, Excel takes a CSV file for Windows-1252.
    mark = "\ufeff".encode() if form == "csv" else b""
    with refusing_os_errors(f"write {path}"):
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not an ordinary file", "value")
        write_atomically(path, [mark, _exported(roster, entries, form)])


def _exported(roster: "Roster", entries: list["RosterEntry"], form: str) -> bytes:
    from tracker.store.roster_export import as_csv, as_toml

    if form == "json":
        return json.dumps([_in_full(roster, entry) for entry in entries]).encode() + b"\n"
    text = as_csv(entries) if form == "csv" else as_toml(entries)
    return text.encode()


def _in_full(roster: "Roster", entry: "RosterEntry") -> dict[str, Any]:
    """The keys that were given, among the defaults of the rest of the sheet."""
    previewer = roster.previewer(entry.system)
    sheet = previewer.preview(entry.name, entry.keys).sheet
    defaults = {key: sheet[key] for key in sheet if previewer.keys[key].group == "sheet"}
    return {"name": entry.name, "system": entry.system, **defaults, **entry.keys}
