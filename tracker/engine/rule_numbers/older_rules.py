"""Filling in the fields that a system's tables have gained since a fight was saved."""

from collections.abc import Callable
from functools import cached_property
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from tracker.engine.rule_numbers.rules import OLDER, Rules

Path = tuple[str | int, ...]

_ABSENT = object()


class _Row(NamedTuple):
    """The row of a catalogue or list that a value lies in, such as one weapon."""

    path: Path
    stored: Any


def completed(model: type[Rules], stored: Any, shipped: Callable[[], Rules]) -> Any:
    """The stored tables with every missing field. No value that they hold is changed.

    A missing field takes the `older` value of its declaration, or else the shipped one. In a
    row that the GM made or changed, its default comes before the shipped value. No row is
    added to a catalogue, unless its `older` holds that row.
    """
    return _Completion(shipped).value(model, stored, (), None)


class _Completion:
    def __init__(self, read_shipped: Callable[[], Rules]) -> None:
        self._read_shipped = read_shipped

    def value(self, kind: Any, stored: Any, path: Path, row: _Row | None) -> Any:
        if not isinstance(stored, dict | list):
            return stored
        kind = _bare(kind)
        origin, arguments = get_origin(kind), get_args(kind)
        if isinstance(stored, list):
            if origin is list or (origin is tuple and arguments[-1] is ...):
                return [self._row(arguments[0], each, (*path, n)) for n, each in enumerate(stored)]
        elif origin is dict:
            return {
                key: self._row(arguments[1], each, (*path, key)) for key, each in stored.items()
            }
        elif _is_table(kind):
            return self._table(kind, stored, path, row)
        return stored

    def _table(
        self, model: type[Rules], stored: dict[str, Any], path: Path, row: _Row | None
    ) -> dict[str, Any]:
        table = dict(stored)
        for name, field in model.model_fields.items():
            here = (*path, name)
            found = stored[name] if name in stored else self._missing(field, here, row)
            if isinstance(found, dict) and isinstance(older := _older(field), dict):
                found = found | {key: each for key, each in older.items() if key not in found}
            if found is not _ABSENT:
                table[name] = self.value(field.annotation, found, here, row)
        return table

    def _row(self, kind: Any, stored: Any, path: Path) -> Any:
        return self.value(kind, stored, path, _Row(path, stored))

    def _missing(self, field: FieldInfo, path: Path, row: _Row | None) -> Any:
        if (older := _older(field)) is not _ABSENT:
            return older
        shipped = self._shipped_at(path)
        is_own = row is not None and not _agrees(row.stored, self._shipped_at(row.path))
        if (is_own or shipped is _ABSENT) and not field.is_required():
            return to_jsonable_python(field.get_default(call_default_factory=True))
        if isinstance(shipped, dict) and _is_table(field.annotation):
            return {}  # Filled field by field, since some may have an older value.
        return shipped

    @cached_property
    def _shipped(self) -> dict[str, Any]:
        """Read only once something is missing, which is seldom."""
        return self._read_shipped().model_dump(mode="json")

    def _shipped_at(self, path: Path) -> Any:
        value: Any = self._shipped
        for part in path:
            try:
                value = value[part]
            except (LookupError, TypeError):
                return _ABSENT
        return value


def _older(field: FieldInfo) -> Any:
    extra = field.json_schema_extra
    if isinstance(extra, dict) and OLDER in extra:
        return to_jsonable_python(extra[OLDER])
    return _ABSENT


def _bare(kind: Any) -> Any:
    """The type without its constraints, or its `| None`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _bare(arguments[0])
    members = [each for each in arguments if each is not type(None)]
    if origin in (Union, UnionType) and len(members) == 1:
        return _bare(members[0])
    return kind


def _is_table(kind: Any) -> bool:
    kind = _bare(kind)
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, Rules)


def _agrees(stored: Any, shipped: Any) -> bool:
    """Whether all that is stored is as shipped."""
    if isinstance(stored, dict) and isinstance(shipped, dict):
        return all(_agrees(value, shipped.get(name, _ABSENT)) for name, value in stored.items())
    if isinstance(stored, list) and isinstance(shipped, list):
        return len(stored) == len(shipped) and all(map(_agrees, stored, shipped))
    return bool(stored == shipped)
