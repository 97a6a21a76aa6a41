"""Saying in our own words why a value does not fit. Pydantic's wording is never passed on."""

import difflib
import re
from typing import Any

from pydantic_core import ErrorDetails

from tracker.engine.numbers import figure
from tracker.engine.text import counted, listing, printable, shorten

Path = tuple[str | int, ...]

MOST_WORDS_LISTED = 12
TABLE = "a table of keys and values"
# By the first word of the fault's type.
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "on or off",
    "string": "text",
    "none": "none",
    "list": "a list",
    "tuple": "a list",
    "set": "a list",
    "frozen": "a list",
    "arguments": "a list",
    "named": "a list",
    "dict": TABLE,
    "model": TABLE,
    "dataclass": TABLE,
    "datetime": "a date and time",
}
_BOUNDS = {"ge": "at least {}", "le": "at most {}", "gt": "more than {}", "lt": "less than {}"}
_LENGTHS = {"min_length": "at least", "max_length": "at most"}
_MISSING = ("missing", "missing_argument")
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")


def describe(faults: list[ErrorDetails], data: Any) -> str:
    """The first fault in the data, naming the key and the value, which may hold any character."""
    return printable(_first_fault(faults, data))


def _first_fault(faults: list[ErrorDetails], data: Any) -> str:
    first = faults[0]
    path, kind = path_of(first, data), first["type"]
    is_item = bool(path) and isinstance(path[-1], int)
    key = _named(path, data)
    # For a fault in an item of a list or in a table's key, the list or the table.
    holder = _named(path[:-1], data) if is_item or is_in_key(first) else key
    if kind in _MISSING:
        return f"{holder} has too few items" if is_item else f"{key} is missing"
    if kind in _UNKNOWN_KEY:
        return f"{key} is not a known key"
    if kind == "unexpected_positional_argument":
        return f"{holder} has too many items"
    if kind == "value_error":  # Raised by one of our own checks.
        reason = str(first.get("ctx", {}).get("error"))
        return f"{holder}: {reason}" if path else reason
    if length := _length_wanted(first):
        return f"{key} must have {length}"
    # A value that fits no member of a union gives a fault for each.
    place = (path, is_in_key(first))
    wanted = _wanted([each for each in faults if (path_of(each, data), is_in_key(each)) == place])
    given = _as_given(first["input"])
    if not wanted:
        return f"{key} cannot be {given}"
    if len(wanted) > MOST_WORDS_LISTED and isinstance(first["input"], str):
        return f"{holder} cannot have {given}; {_nearest_or_all(first['input'], wanted)}"
    if holder != key:
        return f"{holder} cannot have {given}; each must be {listing(wanted, 'or')}"
    return f"{key} must be {listing(wanted, 'or')}, not {given}"


def path_of(fault: ErrorDetails, data: Any) -> Path:
    """Where it lies in the data, without the names that pydantic gives to a union's members."""
    path = []
    for part in fault["loc"]:
        if _holds(data, part):
            path.append(part)
            data = data[part]
    if fault["type"] in _MISSING:
        path.append(fault["loc"][-1])
    return tuple(path)


def _holds(data: Any, part: str | int) -> bool:
    if isinstance(data, list | tuple):
        return isinstance(part, int) and part < len(data)
    return isinstance(data, dict) and part in data


def is_in_key(fault: ErrorDetails) -> bool:
    return "[key]" in fault["loc"]


def words_wanted(fault: ErrorDetails) -> list[str]:
    """The values that it could have had, if they are few enough to be declared one by one."""
    expected = str(fault.get("ctx", {}).get("expected", ""))
    return [word or number for word, number in re.findall(r"'([^']+)'|(-?[0-9]+)", expected)]


def _named(path: Path, data: Any) -> str:
    """'parry.wear', or 'techniques (Bolt): cap', or 'wounds (item 2): points'."""
    text, joint = "", ""
    for part in path:
        data = data[part] if _holds(data, part) else None
        if isinstance(part, int):
            name = data.get("name") if isinstance(data, dict) else None
            item = shorten(name) if name and isinstance(name, str) else f"item {part + 1}"
            text, joint = f"{text} ({item})", ": "
        else:
            text, joint = f"{text}{joint}{shorten(part)}", "."
    return text.strip() or "It"


def _wanted(faults: list[ErrorDetails]) -> list[str]:
    wanted = []
    for fault in faults:
        context = fault.get("ctx", {})
        wanted += words_wanted(fault)
        wanted += [
            _BOUNDS[key].format(figure(context[key], 6)) for key in context if key in _BOUNDS
        ]
        kind = _KINDS.get(fault["type"].partition("_")[0])
        if kind and "pattern" not in context:
            wanted.append(kind)
    return list(dict.fromkeys(wanted))


def _length_wanted(fault: ErrorDetails) -> str:
    unit = "character" if fault["type"].startswith("string") else "item"
    for key, bound in _LENGTHS.items():
        if key in (context := fault.get("ctx", {})):
            return f"{bound} {counted(context[key], unit)}"
    return ""


def _nearest_or_all(given: str, words: list[str]) -> str:
    near = difflib.get_close_matches(given.casefold(), words, n=1)
    return f'did you mean "{near[0]}"?' if near else f"choose {listing(words, 'or')}"


def _as_given(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, bool):
        return "a switch"
    return "nothing" if value is None else f'"{shorten(str(value))}"'
