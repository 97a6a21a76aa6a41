"""Reading JSON as people and other programs write it."""

import json
import re
from collections import Counter
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.text import shorten
from tracker.store.files.plain_text import TOO_DEEP, require_shallow

# A string, which is kept, or else a comment or a comma before a closing bracket, which are not.
_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])")


def read_json(text: str) -> Any:
    """One value, or several one after another. Comments and last commas are let through."""
    for pattern in (_COMMENT, _LAST_COMMA):
        text = pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    text = text.replace("\xa0", " ")
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    values, end = [], 0
    try:
        while start := re.compile(r"\S").search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"{where}: this is not JSON ({cause})", "value") from None
    except ValueError:
        raise Refusal("It holds a number with thousands of digits") from None
    require_shallow(values)
    return values[0] if len(values) == 1 else values


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise Refusal(f'"{shorten(key, 30)}" is given twice in one object')
    return dict(pairs)
