"""Reading what was stored under a name that has since changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

EVERY = "*"
_ABSENT = object()

# Gives the form in which two keys are compared.
Spelling = Callable[[str], str]


class Renames(NamedTuple):
    """Old dotted paths and their new ones, oldest first. An old name is never used again.

    `*` stands for every row of a table or list, in the part that the two paths have in common:
    `{"weapons.*.reach": "weapons.*.length"}`. No method changes its argument.
    """

    rules: Mapping[str, str] = {}
    fighter: Mapping[str, str] = {}
    state: Mapping[str, str] = {}

    def in_rules(self, tables: Any, spelling: Spelling = str) -> Any:
        return _renamed(tables, self.rules, spelling)

    def in_fighter(self, keys: Any) -> Any:
        return _renamed(keys, self.fighter, str)

    def in_state(self, state: Any) -> Any:
        of_fighters = {
            f"combatants.{EVERY}.{old}": f"combatants.{EVERY}.{new}"
            for old, new in self.fighter.items()
        }
        return _renamed(state, {**self.state, **of_fighters}, str)

    def key_for(self, typed: str) -> str:
        """Today's name for a fighter's key, since scripts and old steps hold the old one."""
        for old, new in self.fighter.items():
            if typed.casefold() == old:
                typed = new
        return typed

    def old_paths(self, rule: str) -> list[str]:
        """Each dotted path that a rule has had before this one."""
        found, path = [], rule.split(".")
        for old, new in reversed(list(self.rules.items())):
            was, now = old.split("."), new.split(".")
            start = path[: len(now)]
            if start == _spelled_out(now, start):
                path = [*_spelled_out(was, path), *path[len(now) :]]
                found.append(".".join(path))
        return found


def _spelled_out(pattern: Sequence[str], path: Sequence[str]) -> list[str]:
    """The pattern, with the path's own rows in the place of each `*`."""
    return [
        path[place] if part == EVERY and place < len(path) else part
        for place, part in enumerate(pattern)
    ]


def _renamed(data: Any, paths: Mapping[str, str], spelling: Spelling) -> Any:
    for old, new in paths.items():
        data = _moved(data, old.split("."), new.split("."), spelling)
    return data


def _moved(data: Any, old: Sequence[str], new: Sequence[str], spelling: Spelling) -> Any:
    if old[0] == EVERY and isinstance(data, list):
        return [_moved(row, old[1:], new[1:], spelling) for row in data]
    if not isinstance(data, dict):
        return data
    if old[0] == EVERY:
        return {name: _moved(row, old[1:], new[1:], spelling) for name, row in data.items()}
    key = _as_spelled(data, old[0], spelling)
    if key not in data:
        return data
    if old[0] == new[0]:
        return {**data, key: _moved(data[key], old[1:], new[1:], spelling)}
    rest, value = _taken(data, old, spelling)
    return data if value is _ABSENT else _placed(rest, new, value, spelling)


def _taken(data: Any, path: Sequence[str], spelling: Spelling) -> tuple[Any, Any]:
    """The data without the value, or any table that this leaves empty; and the value."""
    if not isinstance(data, dict) or (key := _as_spelled(data, path[0], spelling)) not in data:
        return data, _ABSENT
    rest = dict(data)
    value = rest.pop(key)
    if len(path) > 1:
        inner, value = _taken(value, path[1:], spelling)
        if inner:
            rest[key] = inner
    return rest, value


def _placed(data: Any, path: Sequence[str], value: Any, spelling: Spelling) -> Any:
    """A value that already stands under the new name is kept."""
    if not isinstance(data, dict):
        return data
    key = _as_spelled(data, path[0], spelling)
    if len(path) == 1:
        return data if key in data else {**data, key: value}
    return {**data, key: _placed(data.get(key, {}), path[1:], value, spelling)}


def _as_spelled(data: dict[str, Any], name: str, spelling: Spelling) -> str:
    if spelling is str:
        return name
    return next((key for key in data if spelling(key) == spelling(name)), name)
