"""Writing a fight out. Names and notes stay text in every format."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tracker.analysis.export.csv_file import as_csv
from tracker.analysis.export.json_file import as_json
from tracker.analysis.export.markdown import as_markdown
from tracker.analysis.export.source import ExportSource
from tracker.analysis.export.webpage import as_html
from tracker.engine.errors import Refusal
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.files.read_write import refusing_os_errors, write_atomically

__all__ = ["FORMATS", "ExportSource", "export_to", "write_for_readers"]


class Format(NamedTuple):
    about: str
    write: Callable[[ExportSource], str]
    encoding: str = "utf-8"  # Of a file; standard output is always plain UTF-8.


FORMATS = {
    "html": Format("A page that replays the fight, offline", as_html),
    "md": Format("Markdown for a campaign wiki", as_markdown),
    # Excel reads a file without a byte-order mark in the machine's own code page.
    "csv": Format("The log, for a spreadsheet", as_csv, "utf-8-sig"),
    "json": Format("For lunge replay on another machine", as_json),
}

# A file that is made to be handed on is for others to read; the GM's holds secrets.
PLAYERS_MODE = 0o644


def export_to(path: Path, source: ExportSource, format_: str) -> None:
    """Write a file, whole or not at all."""
    chosen = FORMATS[format_]
    content = chosen.write(source).encode(chosen.encoding)
    write_for_readers(path, content, source.file, source.players)


def write_for_readers(
    path: Path, content: bytes, encounter_file: EncounterFile | None, players: bool
) -> None:
    with refusing_os_errors(f"write {path}"):
        if path.exists() and not path.is_file():
            raise Refusal(f"Could not write {path}: it is not a plain file", "storage")
        if encounter_file and path.exists() and path.samefile(encounter_file.path):
            raise Refusal(f"{path.name} is the encounter itself; export to another file", "storage")
        write_atomically(path.resolve(), [content], PLAYERS_MODE if players else None)
