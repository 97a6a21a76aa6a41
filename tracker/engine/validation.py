"""Putting typed text into a model, and saying in one line why it does not fit."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.text import shorten

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_parsing": "on or off",
    "bool_type": "on or off",
}


def describe(error: ValidationError) -> str:
    """The first fault, naming the key and the value."""
    faults = error.errors(include_url=False)
    first = faults[0]
    # A value that fits no member of a union gives a fault for each, one level further in.
    alternatives = [
        fault
        for fault in faults
        if fault["loc"][:-1] == first["loc"][:-1] and fault["input"] is first["input"]
    ]
    is_union = len(first["loc"]) > 1 and len(alternatives) > 1 and first["type"] != "missing"
    where = ".".join(str(part) for part in (first["loc"][:-1] if is_union else first["loc"]))
    if first["type"] == "json_invalid":
        return first["msg"]
    if first["type"] == "missing":
        return f"{where} is missing"
    if first["type"] == "extra_forbidden":
        return f"{where} is not a known key"
    wanted = " or ".join(_expected(fault) for fault in (alternatives if is_union else [first]))
    if first["type"] == "value_error":
        return f"{where}: {wanted}" if where else wanted
    return f'{where or "It"} must be {wanted}, not "{shorten(str(first["input"]))}"'


def _expected(fault: ErrorDetails) -> str:
    if fault["type"] in _EXPECTED:
        return _EXPECTED[fault["type"]]
    message = fault["msg"].removeprefix("Value error, ").removeprefix("Input should be ")
    return message.replace("String should have", "text of").replace("'", "")


def validated(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Refusal(describe(error), "value") from None


def parsed(model: type[M], encoded: bytes) -> M:
    try:
        return model.model_validate_json(encoded)
    except ValidationError as error:
        raise Refusal(describe(error), "value") from None


def with_value(model: type[M], data: dict[str, Any], path: Sequence[str | int], value: Any) -> M:
    """The model that results when one value in its plain data is replaced.

    Text is read as the field needs it: as a number, a switch, a list between commas, a table
    such as `sword:3,bow:1`, or a word in any letter case. The data is changed in place.
    """
    holder = _inside(data, path[:-1])
    holder[path[-1]] = _shaped_like(holder[path[-1]], value)
    try:
        changed = validated(model, data)
    except Refusal:
        if not isinstance(value, str) or value == value.casefold():
            raise
        return with_value(model, data, path, value.casefold())
    if isinstance(value, str):
        _require_modest(
            path[-1], _inside(changed.model_dump(mode="json", include={str(path[0])}), path)
        )
    return changed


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
    entry = r" *([^:=,]+?) *[:=] *([^:=, ]+)(?:[, ]+|$)"
    if not re.fullmatch(f"(?:{entry})++", value):
        raise Refusal(f'"{shorten(value)}" is not a table such as sword:3,bow:1', "value")
    return dict(re.findall(entry, value))


def _require_modest(key: str | int, value: Any) -> None:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _require_modest(key, inner)
    elif isinstance(value, int | float) and abs(value) > limits.NUMBER:
        raise Refusal(f"{key} must be within {limits.NUMBER:,} of 0", "value")
