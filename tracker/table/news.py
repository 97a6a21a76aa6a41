"""What has happened at a table since a window last showed it."""

from typing import NamedTuple

from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Entry
from tracker.table.table import Table


class Sighting(NamedTuple):
    """How a table stood."""

    fight: AnyFight
    head: int
    # Of the action that was waiting for an answer, if one was.
    responses: int | None
    told: list[Entry]

    @classmethod
    def of(cls, table: Table) -> "Sighting":
        head, unfinished = table.encounter.history.place.head, table.encounter.unfinished
        if unfinished is None:
            return cls(table.fight, head, None, [])
        return cls(table.fight, head, len(unfinished.responses), unfinished.log)


def entries_since(then: Sighting, table: Table) -> list[Entry] | None:
    """The log's new entries, or None if something was taken back."""
    now, history = Sighting.of(table), table.encounter.history
    is_in_the_same_action = now.head == then.head and then.responses is not None
    if is_in_the_same_action and (now.responses is None or now.responses < (then.responses or 0)):
        return None
    entries, reached = list(now.told), now.head
    for step_id, step in history.back_from(now.head):
        if step_id <= then.head:
            break
        entries[:0], reached = step.log, step.parent
    return entries[len(then.told) :] if reached == then.head else None
