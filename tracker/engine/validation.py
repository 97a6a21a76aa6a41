"""Putting typed text, or a file's data, into a model."""

import difflib
import re
from collections.abc import Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, from_json

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.text import listing, shorten, spelled_as
from tracker.engine.value_faults import (
    MOST_WORDS_LISTED,
    describe,
    is_in_key,
    path_of,
    words_wanted,
)

M = TypeVar("M", bound=BaseModel)

# As it is typed, `sword:3`, or as a sheet prints it, `sword +3`.
_TABLE_ENTRY = r" *([^:=,]+?)(?: *[:=] *| +(?=[+-]?[0-9.]+ *(?:,|$)))([^:=, ]+)(?:[, ]+|$)"


def validated(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors()
    raise Refusal(describe(faults, data) + _guess_at_key(model, faults[0]), "value")


def _guess_at_key(model: type[BaseModel], fault: ErrorDetails) -> str:
    if fault["type"] != "extra_forbidden":
        return ""
    *path, given = fault["loc"]
    holders = [model]
    for part in map(str, path):
        # A part that is no field is a place in a list, or a name in a table.
        if fields := [each.model_fields[part] for each in holders if part in each.model_fields]:
            holders = [inner for field in fields for inner in _models_in(field.annotation)]
    known = [field.alias or key for each in holders for key, field in each.model_fields.items()]
    near = difflib.get_close_matches(str(given).casefold(), known, n=1)
    if near:
        return f'; did you mean "{near[0]}"?'
    return f"; choose {listing(known, 'or')}" if 0 < len(known) <= MOST_WORDS_LISTED else ""


def _models_in(annotation: Any) -> list[type[BaseModel]]:
    if inner := get_args(annotation):
        return [model for each in inner for model in _models_in(each)]
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    return [annotation] if is_model else []


def parsed(model: type[M], encoded: bytes) -> M:
    try:
        return model.model_validate_json(encoded)
    except ValidationError as error:
        faults = error.errors()
    if faults[0]["type"] == "json_invalid":
        place = re.search(r" at line \d+ column \d+", faults[0]["msg"])
        raise Refusal(f"The JSON is broken{place[0] if place else ''}", "value")
    raise Refusal(describe(faults, from_json(encoded)), "value")


def with_value(model: type[M], data: dict[str, Any], path: Sequence[str | int], value: Any) -> M:
    """The model that results when one value in its plain data is replaced.

    Text is read as the field needs it: as a number, a switch, a list between commas, a table
    such as `sword:3,bow:1`, or a word as a sheet prints it. The data is changed in place.
    """
    holder = _inside(data, path[:-1])
    holder[path[-1]] = _shaped_like(holder[path[-1]], value)
    changed = _with_words_respelled(model, data)
    if isinstance(value, str):
        _require_modest(
            path[-1], _inside(changed.model_dump(mode="json", include={str(path[0])}), path)
        )
    return changed


def _with_words_respelled(model: type[M], data: dict[str, Any]) -> M:
    while True:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            faults = error.errors()
        if not any(_respell(data, fault) for fault in faults):
            raise Refusal(describe(faults, data), "value")


def _respell(data: dict[str, Any], fault: ErrorDetails) -> bool:
    """Put `free-runner` for "Free Runner". False if that is not what is wrong."""
    typed, path = fault["input"], path_of(fault, data)
    word = spelled_as(typed, words_wanted(fault)) if isinstance(typed, str) else None
    if word is None or word == typed or not path:
        return False
    holder = _inside(data, path[:-1])
    if is_in_key(fault):
        holder[word] = holder.pop(typed)
        return True
    if holder[path[-1]] != typed:
        return False
    holder[path[-1]] = word
    return True


def _inside(data: Any, path: Sequence[str | int]) -> Any:
    for part in path:
        data = data[part]
    return data


def _shaped_like(old: Any, value: Any) -> Any:
    if not isinstance(value, str) or not isinstance(old, list | dict):
        return value
    if value.strip().casefold() in ("", "none"):
        return type(old)()
    if isinstance(old, list):
        return [item.strip() for item in value.split(",") if item.strip()]
    if not re.fullmatch(f"(?:{_TABLE_ENTRY})++", value):
        raise Refusal(f'"{shorten(value)}" is not a table such as sword:3,bow:1', "value")
    return dict(re.findall(_TABLE_ENTRY, value))


def _require_modest(key: str | int, value: Any) -> None:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _require_modest(key, inner)
    elif isinstance(value, int | float) and abs(value) > limits.NUMBER:
        raise Refusal(f"{key} must be within {limits.NUMBER:,} of 0", "value")
