"""What every reader gives: someone's values under the file's own headings, and where each was."""

from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.text import shorten


class NothingImported(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. Nothing was imported", "value")
        self.cause = cause


class Unreadable(NamedTuple):
    """A cell with no value to give. It is an error only if its column is used."""

    cause: str


class HeadedValue(NamedTuple):
    heading: str
    value: Any  # Text as typed, or plain JSON.
    where: str


class Record(NamedTuple):
    where: str
    fields: list[HeadedValue]


class FoundRecords(NamedTuple):
    records: list[Record]
    ignored: list[str]
    decimal_mark: str = "."  # What the kind of file suggests, or "" if it suggests nothing.


def fault_at(where: str, cause: str) -> Refusal:
    return Refusal(f"{where}: {cause}", "value")


def quoted(text: object) -> str:
    return f'"{shorten(" ".join(str(text).split()), 30)}"'
