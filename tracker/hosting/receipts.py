"""The requests that have acted. Each is saved in the same write as its step, so none acts twice."""

from hashlib import sha256

from tracker.hosting import limits
from tracker.table import Table

TABLE = "receipts"


def has_acted(table: Table, player: str, request_id: str) -> bool:
    return _digest(request_id) in _by_seat(table).get(_digest(player), [])


def write_receipt(table: Table, player: str, request_id: str) -> None:
    """Call this within `Table.change`."""
    by_seat, seat = _by_seat(table), _digest(player)
    receipts = [*by_seat.get(seat, []), _digest(request_id)][-limits.REQUESTS_REMEMBERED :]
    table.extras[TABLE] = {"1": by_seat | {seat: receipts}}


def _by_seat(table: Table) -> dict[str, list[str]]:
    found = table.extras.get(TABLE, {}).get("1", {})
    return {seat: receipts for seat, receipts in found.items() if isinstance(receipts, list)}


def _digest(text: str) -> str:
    """The file may be passed on, so it holds nothing that a player wrote."""
    return sha256(text.encode(errors="replace")).hexdigest()[:12]
