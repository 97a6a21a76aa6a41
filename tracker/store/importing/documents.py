"""Finding the sheets in TOML and JSON: a list of them, or a table for each by its name."""

import re
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.text import fold
from tracker.store.files.json_documents import read_json
from tracker.store.files.plain_text import read_toml, tidied
from tracker.store.importing.headings import NAME, SYSTEM, Headings, likely_names
from tracker.store.importing.records import FoundRecords, HeadedValue, Record, Unreadable, quoted

MOST_PLACES = 20_000


def read_document(
    text: str, suffix: str, headings: Headings, name_column: str | None
) -> FoundRecords:
    looks_like_json = re.match(r"\s*(\{|\[\s*[{\]])", text)
    is_json = suffix.startswith(".json") or (suffix != ".toml" and looks_like_json)
    document = read_json(text) if is_json else read_toml(text)
    found = FoundRecords([], [])
    _Search(headings, found).look_in(document, [], [])
    return found._replace(records=[_named(each, headings, name_column) for each in found.records])


def _named(record: Record, headings: Headings, name_column: str | None) -> Record:
    """With its name marked, if that is under a key such as "monster"."""
    titles = [field.heading for field in record.fields]
    if name_column is not None:
        places = [index for index, title in enumerate(titles) if fold(title) == fold(name_column)]
    else:
        places = [] if NAME in headings.keys_for(titles) else likely_names(titles)
    if len(places) == 1:
        record.fields[places[0]] = record.fields[places[0]]._replace(is_name=True)
    return record


class _Search:
    def __init__(self, headings: Headings, found: FoundRecords) -> None:
        self.headings = headings
        self.found = found
        self.places = 0

    def look_in(self, value: Any, path: list[str | int], shared: list[HeadedValue]) -> None:
        """`shared` holds a `system` that was named further out."""
        self.places += 1
        if self.places > MOST_PLACES or (isinstance(value, dict) and len(value) > MOST_PLACES):
            raise Refusal(f"It has more than {MOST_PLACES:,} items to look through")
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            for number, item in enumerate(value, 1):
                self.look_in(item, [*path, number], shared)
        elif isinstance(value, dict) and self._is_sheet(value, path):
            self._take(value, path, shared)
        elif isinstance(value, dict):
            for key, name in zip(self.headings.keys_for(list(value)), value, strict=True):
                if key == SYSTEM and isinstance(value[name], str):
                    shared = [HeadedValue(name, value[name], _place([*path, name]))]
            for name, inner in value.items():
                if not (shared and name == shared[0].heading):
                    self.look_in(inner, [*path, name], shared)
        else:
            self.found.ignored.append(_place(path))

    def _is_sheet(self, table: dict[str, Any], path: list[str | int]) -> bool:
        keys = self._own_keys(table) - {SYSTEM}
        inner = [each for each in table.values() if isinstance(each, dict)]
        inner += [each for value in table.values() if isinstance(value, list) for each in value]
        tables = [each for each in inner if isinstance(each, dict)]
        # A party may have a name as well as its members.
        if keys <= {NAME} and any({NAME} < self._own_keys(each) for each in tables):
            return False
        is_named = bool(path) and isinstance(path[-1], str)
        return bool(keys) or (is_named and not table)

    def _own_keys(self, table: dict[str, Any]) -> set[str]:
        """The keys that it gives values to. A table under the heading "character" is no name."""
        keys = zip(self.headings.keys_for(list(table)), table.values(), strict=True)
        return {
            key
            for key, value in keys
            if key and not (key in (NAME, "player") and isinstance(value, dict | list))
        }

    def _take(
        self, table: dict[str, Any], path: list[str | int], shared: list[HeadedValue]
    ) -> None:
        fields = list(self._fields(table, path))
        keys = self.headings.keys_for([field.heading for field in fields])
        if NAME not in keys and path and isinstance(path[-1], str):
            fields.insert(0, HeadedValue(NAME, path[-1], _place(path)))
        if SYSTEM not in keys:
            fields += shared
        self.found.records.append(Record(_place(path), fields))

    def _fields(self, table: dict[str, Any], path: list[str | int]) -> Iterator[HeadedValue]:
        """A table that only groups keys, as "attributes" does, is opened out."""
        for key, name in zip(self.headings.keys_for(list(table)), table, strict=True):
            value = table[name]
            is_group = isinstance(value, dict) and NAME not in self._own_keys(value)
            if key is None and is_group and self._own_keys(value):
                yield from self._fields(value, [*path, name])
                continue
            if isinstance(value, date | time):
                value = Unreadable(f"{value} is a date or time")
            yield HeadedValue(
                name, tidied(value) if isinstance(value, str) else value, _place([*path, name])
            )


def _place(path: list[str | int]) -> str:
    parts = [f"item {part}" if isinstance(part, int) else quoted(part) for part in path]
    return ", ".join(parts) or "the top level"
