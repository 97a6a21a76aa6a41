"""Writing the roster out, in forms that `lunge import` reads back unchanged."""

import csv
import io
import json
import re
from typing import Any

from tracker.store.roster_file import RosterEntry

# Text that a spreadsheet would run as a formula, or that would be read back as a blank, an error
# or a remark. An apostrophe before it keeps it text.
NEEDS_APOSTROPHE = re.compile(r"'*(?:[^\w']|n/a$|err:)", re.IGNORECASE)


def as_csv(entries: list[RosterEntry]) -> str:
    """A row for each entry. A blank cell is a key that was never given."""
    keys = list(dict.fromkeys(key for entry in entries for key in entry.keys))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, ["name", "system", *keys]))
    for entry in entries:
        writer.writerow(map(_cell, [entry.name, entry.system, *map(entry.keys.get, keys)]))
    return text.getvalue()


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    if isinstance(value, list) and all(map(_is_plain_word, value)):
        return ", ".join(value) or "none"
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if NEEDS_APOSTROPHE.match(value) else value


def _is_plain_word(item: Any) -> bool:
    return isinstance(item, str) and item != "none" and bool(re.fullmatch(r"\w[\w '-]*", item))


def as_toml(entries: list[RosterEntry]) -> str:
    blocks = []
    for entry in entries:
        keys = {"name": entry.name, "system": entry.system, **entry.keys}
        blocks.append("\n".join(["[[fighter]]", *_pairs(keys), ""]))
    return "\n".join(blocks)


def _pairs(table: dict[str, Any]) -> list[str]:
    return [
        f"{key if re.fullmatch('[a-z0-9_]+', key) else _toml(key)} = {_toml(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _toml(value: Any) -> str:
    """JSON's strings, numbers and switches are TOML's too."""
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
