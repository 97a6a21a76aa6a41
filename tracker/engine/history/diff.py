"""Differences between two states as plain JSON, which can be applied in either direction.

A diff has the shape of what it changes. An object leads further in, by key or by place in a list;
`[was, now]` replaces a value; and `[now]` adds one. So `{"ada": {"ap": [1, -2]}}`.
"""

from typing import Any, TypeAlias

# Never changed in place, so that one snapshot can share its unchanged parts with the next.
Snapshot: TypeAlias = dict[str, Any]
Diff: TypeAlias = dict[str, Any] | list[Any]

# What applying a diff raises when it does not fit the state.
MISFITS = (LookupError, TypeError, AttributeError, RecursionError)


def diff(was: Any, now: Any) -> Diff:
    # A dict that loses or moves a key is replaced whole, so that undo restores its order.
    if isinstance(was, dict) and isinstance(now, dict) and list(now)[: len(was)] == list(was):
        return {
            key: diff(was[key], value) if key in was else [value]
            for key, value in now.items()
            if key not in was or (was[key] is not value and was[key] != value)
        }
    if isinstance(was, list) and isinstance(now, list) and _keeps_places(was, now):
        return diff(_by_place(was), _by_place(now))
    return [was, now]


def _keeps_places(was: list[Any], now: list[Any]) -> bool:
    """Whether the list has only grown or had its objects changed. Any other is replaced whole."""
    return len(now) >= len(was) and all(
        isinstance(old, dict) or old == new for old, new in zip(was, now, strict=False)
    )


def _by_place(items: list[Any]) -> dict[str, Any]:
    return {str(place): item for place, item in enumerate(items)}


def apply(state: Any, changes: Diff) -> Any:
    if isinstance(changes, list):
        return changes[-1]
    if isinstance(state, list):
        return list(apply(_by_place(state), changes).values())
    changed = state.copy()
    for key, inner in changes.items():
        changed[key] = inner[0] if _adds(inner) else apply(state[key], inner)
    return changed


def revert(state: Any, changes: Diff) -> Any:
    if isinstance(changes, list):
        return changes[0]
    if isinstance(state, list):
        return list(revert(_by_place(state), changes).values())
    reverted = state.copy()
    for key, inner in changes.items():
        if _adds(inner):
            del reverted[key]
        else:
            reverted[key] = revert(state[key], inner)
    return reverted


def one_way(changes: Diff) -> Diff:
    """The diff without the old values: smaller, and good only for applying."""
    if isinstance(changes, list):
        return changes[-1:]
    return {key: one_way(inner) for key, inner in changes.items()}


def by_key(changes: Diff) -> dict[str, Any]:
    """The diff of an object, key by key, even if it was added or replaced whole."""
    if isinstance(changes, dict):
        return changes
    was, now = ({}, changes[0]) if _adds(changes) else changes
    return {
        key: [was[key], value] if key in was else [value]
        for key, value in now.items()
        if key not in was or was[key] != value
    }


def _adds(changes: Diff) -> bool:
    return isinstance(changes, list) and len(changes) == 1
