"""The log as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from typing import TypeAlias

from tracker.analysis.export.source import ExportSource
from tracker.analysis.recording import LineOfPlay, Recording
from tracker.engine.log.entries import Attacked, Event, Ruled
from tracker.engine.progress import counting
from tracker.engine.text import printable

COLUMNS = ["step", "when", "text", "event"]
GM_COLUMNS = [*COLUMNS, "who", "target", "chance", "hit", "command"]

Cells: TypeAlias = dict[str, str | float]


def as_csv(source: ExportSource) -> str:
    text = io.StringIO()
    columns = COLUMNS if source.players else GM_COLUMNS
    # All text is quoted, or a spreadsheet that splits at semicolons would find new cells in it.
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in _rows(source.recording()):
        writer.writerow({key: _inert(cell) for key, cell in row.items()})
    return text.getvalue()


def _rows(recording: Recording) -> Iterator[Cells]:
    for position in counting(range(recording.last + 1), "step"):
        for entry in recording.entries(position):
            kind = entry.event.kind if entry.event else ""
            row: Cells = {"step": position, "when": entry.when, "text": entry.text, "event": kind}
            if isinstance(recording, LineOfPlay):
                row |= _facts(recording, position, entry.event)
            yield row


def _facts(line: LineOfPlay, position: int, event: Event | None) -> Cells:
    def name(fighter_id: str) -> str:
        fighter = line.state(position)["state"]["combatants"].get(fighter_id)
        return str(fighter["name"]) if fighter else ""

    facts: Cells = {"command": line.command(position)}
    if event is not None and not isinstance(event, Ruled):
        facts["who"] = name(event.who)
    if isinstance(event, Attacked):
        chance = round(event.chance, 6)
        facts |= {"target": name(event.target), "chance": chance, "hit": int(event.hit)}
    return facts


def _inert(cell: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
