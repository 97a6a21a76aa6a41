"""The log as a seat reads it: the public one, with its own rolls and no rival's numbers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.engine.log.entries import Attacked, Entry
from tracker.engine.numbers import percent
from tracker.engine.views.viewer import Viewer


class TableEntry(NamedTuple):
    """An entry that some seat may read, with what the whole table reads of it, if anything."""

    step: int  # Its id, or 0 in an unfinished action.
    entry: Entry
    public: str | None


class SeatLine(NamedTuple):
    when: str
    text: str


def seat_lines(entries: Iterable[TableEntry], viewer: Viewer) -> Iterator[SeatLine]:
    for _, entry, public in entries:
        if text := seat_wording(entry, public, viewer):
            yield SeatLine(entry.public_when or entry.when, text)


def seat_wording(entry: Entry, public: str | None, viewer: Viewer) -> str | None:
    text = public
    if public and entry.rivals_read and viewer.own and entry.rivals_read.of not in viewer.sides:
        text = entry.rivals_read.text
    if entry.own and entry.own.of in viewer.own:
        text = entry.own.text
    rolls = [each.text for each in entry.rolls or () if each.of in viewer.own]
    if not text:
        return f"You rolled {', '.join(rolls)}" if rolls else None
    notes = [f"you rolled {', '.join(rolls)}"] if rolls else []
    event = entry.event
    if viewer.open_odds and isinstance(event, Attacked) and event.who in viewer.own:
        if entry.text.startswith(text) and entry.text != text:
            text, notes = entry.text, []  # The GM's wording adds the roll, and what it needed.
        notes.append(f"{percent(event.chance)} to hit")
    return f"{text} ({'; '.join(notes)})" if notes else text
