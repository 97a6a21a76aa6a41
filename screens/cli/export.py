"""`lunge export`: a fight as Markdown, a web page, CSV or JSON."""

import sys
from argparse import Namespace
from pathlib import Path

from screens.cli.calls import Calls
from screens.cli.progress import working
from tracker.store.home import Home
from tracker.table import Table

FORMAT_NAMES = ("md", "html", "csv", "json")


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("export", help="write a fight out")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument(
        "--format", choices=FORMAT_NAMES, help="by default, that of FILE's ending, or else md"
    )
    parser.add_argument("--players", action="store_true", help="only what the players may know")
    parser.add_argument("-o", type=Path, dest="file", metavar="FILE", help="write to this file")
    parser.set_defaults(call=export)


def export(home: Home, arguments: Namespace) -> int:
    # No other call should pay for importing the writers.
    from tracker.analysis.export import FORMATS, ExportSource, export_to

    with working("Opening the fight"):
        table = Table.open(home, arguments.name, viewing=True)
    source = ExportSource(table.name, table.encounter, table.file, arguments.players)
    ending = arguments.file.suffix.removeprefix(".").casefold() if arguments.file else ""
    format_ = arguments.format or (ending if ending in FORMATS else "md")
    if arguments.file is None or arguments.file == Path("-"):
        with working("Exporting"):
            text = FORMATS[format_].write(source)
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    else:
        with working("Exporting"):
            export_to(arguments.file.expanduser(), source, format_)
    return 0
