"""Picking out of a damaged encounter's bytes whatever can still be read."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.history.steps import Step
from tracker.engine.validation import M, validated
from tracker.store.encounters.encounter_file import STEPS, Current, Header
from tracker.store.files.tinydb_storage import Tables, is_table

# These fit any layout of the JSON. Neither can match inside a string, whose quotes are escaped.
_STEP = re.compile(rf'"([1-9][0-9]{{0,8}})":\s*(?=\{{\s*"(?:{"|".join(Step.model_fields)})")')
_TABLE = re.compile(
    r'(?:^"([^"\\\n]+)"|"(header|current|bookmarks|questions)"):\s*(?=\{\s*"[0-9])', re.MULTILINE
)


class Remains(NamedTuple):
    header: Header | None
    current: Current | None
    extras: Tables
    steps: dict[int, Step]  # By id, with gaps.


def read_remains(content: bytes) -> Remains:
    text = content.decode(errors="surrogateescape")
    tables: Tables = {}
    for match in _TABLE.finditer(text):
        name = match[1] or match[2]
        if name.isprintable() and not (name == STEPS or name.isdecimal() or name in tables):
            table = _value_at(text, match.end())
            if is_table(table):
                tables[name] = table
    steps: dict[int, Step] = {}
    for match in _STEP.finditer(text):
        step = _model(Step, _value_at(text, match.end()))
        if step and 0 <= step.parent < int(match[1]):
            steps.setdefault(int(match[1]), step)
    header = _model(Header, tables.pop("header", {}).get("1"))
    current = _model(Current, tables.pop("current", {}).get("1"))
    return Remains(header, current, tables, steps)


def _value_at(text: str, start: int) -> Any:
    """The JSON value that starts here, or None if it is cut short or garbled."""
    try:
        value, _ = json.JSONDecoder().raw_decode(text, start)
        # Only what could be saved again: no stray byte, and no number out of range.
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return None
    return value


def _model(model: type[M], document: Any) -> M | None:
    with suppress(Refusal):
        return validated(model, document)
    return None
