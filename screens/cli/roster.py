"""`lunge import` and `lunge roster`: sheets into the roster, and out of it."""

import sys
from argparse import Namespace

from screens.cli.calls import Calls
from screens.cli.progress import working
from tracker.engine.text import printable
from tracker.store.home import Home, expanded


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("import", help="add the sheets in a file to the roster")
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, TOML or JSON")
    parser.add_argument("--system", metavar="S", help="the rules of the sheets that name none")
    parser.add_argument("--party", action="store_true", help="they are player characters")
    parser.add_argument("--encoding", metavar="E", help="of a text file, such as windows-1251")
    parser.add_argument("--name-column", metavar="HEADING", help="the heading over the names")
    parser.set_defaults(call=import_sheets)

    parser = calls.add_parser("roster", help="list or export your own sheets")
    parser.add_argument("search", nargs="*", metavar="WORD", help="only those with these words")
    parser.add_argument("--system", metavar="S", help="only those for these rules")
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--format", choices=("csv", "toml", "json"), help="in a form that lunge import reads"
    )
    form.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as a JSON list"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file")
    parser.set_defaults(call=list_sheets)


def import_sheets(home: Home, arguments: Namespace) -> int:
    from tracker.store.importing import import_file

    with working("Importing"):
        imported = import_file(
            home,
            expanded(arguments.file),
            arguments.system,
            arguments.party or None,
            arguments.encoding,
            arguments.name_column,
        )
    print("\n".join(imported.lines()))
    return 0


def list_sheets(home: Home, arguments: Namespace) -> int:
    from tracker.store.roster.export import exported, write_roster
    from tracker.store.roster.roster import Roster

    roster = Roster(home)
    system = arguments.system and roster.library.system(arguments.system).name
    entries = roster.own(system, " ".join(arguments.search))
    if arguments.output:
        write_roster(roster, entries, expanded(arguments.output), arguments.format)
    elif arguments.format:
        sys.stdout.buffer.write(exported(roster, entries, arguments.format))
    else:
        for entry in entries:
            marks = ["player character"] if entry.keys.get("player") else []
            if (status := entry.keys.get("status", "active")) != "active":
                marks.append(str(status))
            print(printable(f"{entry.name}: {', '.join([entry.system, *marks])}"))
        if not entries:
            print("Nobody is listed. lunge import FILE adds sheets, as party save does in a fight")
    return 0
