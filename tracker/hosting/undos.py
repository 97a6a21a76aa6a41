"""Telling a seat that what it last saw happen has been undone."""

from typing import NamedTuple

from tracker.hosting.seat_view import SeatView


class _Seen(NamedTuple):
    fight: str
    depth: int
    scene: str
    was_undone: bool


class Undos:
    def __init__(self) -> None:
        self._seen: dict[str | None, _Seen] = {}

    def is_latest_change(self, seat: SeatView) -> bool:
        """Only what the seat can see counts as a change, so undoing a secret tells it nothing."""
        now = _Seen(seat.name, seat.encounter.history.depth, seat.revision.scene, False)
        last = self._seen.get(seat.player, now)
        went_back = now.fight == last.fight and now.depth < last.depth
        was_undone = last.was_undone if now.scene == last.scene else went_back
        self._seen[seat.player] = now._replace(was_undone=was_undone)
        return was_undone
