"""Differences between two states as plain JSON, which can be applied in either direction."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

# Never changed in place, so that one snapshot can share its unchanged parts with the next.
Snapshot: TypeAlias = dict[str, Any]

# {"at": path, "was": old, "now": new}, without "was" for something that is new.
Change: TypeAlias = dict[str, Any]

_ABSENT = object()


def diff(before: Snapshot, after: Snapshot) -> list[Change]:
    return list(_changes([], before, after))


def _changes(path: list[str | int], was: Any, now: Any) -> Iterator[Change]:
    if was is now:
        return
    if isinstance(was, dict) and isinstance(now, dict) and list(now)[: len(was)] == list(was):
        # A dict that loses or moves a key is replaced whole, so that undo restores its order.
        for key, value in now.items():
            if key not in was:
                yield {"at": [*path, key], "now": value}
            elif was[key] != value:
                yield from _changes([*path, key], was[key], value)
    elif isinstance(was, list) and isinstance(now, list) and _grows(was, now):
        for index in range(len(was), len(now)):
            yield {"at": [*path, index], "now": now[index]}
    elif isinstance(was, dict) or was != now:
        yield {"at": path, "was": was, "now": now}


def _grows(was: list[Any], now: list[Any]) -> bool:
    return len(was) <= len(now) and now[: len(was)] == was


def apply(snapshot: Snapshot, changes: Sequence[Change]) -> Snapshot:
    for change in changes:
        snapshot = _put(snapshot, change["at"], change["now"])
    return snapshot


def revert(snapshot: Snapshot, changes: Sequence[Change]) -> Snapshot:
    for change in reversed(changes):
        snapshot = _put(snapshot, change["at"], change.get("was", _ABSENT))
    return snapshot


def _put(holder: Any, path: Sequence[str | int], value: Any) -> Any:
    if not path:
        return value
    key, copy = path[0], holder.copy()
    if len(path) > 1:
        copy[key] = _put(holder[key], path[1:], value)
    elif value is _ABSENT:
        del copy[key]
    elif isinstance(copy, list) and key == len(copy):
        copy.append(value)
    else:
        copy[key] = value
    return copy
