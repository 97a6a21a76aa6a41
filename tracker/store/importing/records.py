"""What every reader gives: someone's values under the file's own headings, and where each was."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.text import counted, listing, printable, shorten

MOST_OFFERED = 5
MOST_FAULTS = 8


class NoNames(Refusal):
    """`columns` has the headings that might be over the names, each with some of its values."""

    def __init__(self, cause: str, columns: dict[str, list[str]]) -> None:
        super().__init__(cause, "value")
        self.columns = columns


class Faults(Refusal):
    """All that is wrong with the sheets, so that the file need be mended only once."""

    def __init__(self, causes: list[str], keys: set[str]) -> None:
        super().__init__(causes[0], "value")
        self.causes, self.keys = causes, keys


class NothingImported(Refusal):
    """`others` are the faults after the first, and `keys` those whose values were refused."""

    def __init__(
        self,
        cause: str,
        name_columns: dict[str, list[str]] | None = None,
        others: Sequence[str] = (),
        keys: Collection[str] = (),
    ) -> None:
        self.cause, self.name_columns, self.keys = cause, name_columns or {}, keys
        self.others = [printable(each) for each in others[:MOST_FAULTS]]
        if unlisted := len(others[MOST_FAULTS:]):
            self.others.append(counted(unlisted, "more fault"))
        if self.name_columns:
            headings = listing(map(quoted, list(self.name_columns)[:MOST_OFFERED]), "or")
            cause += f". If the names are under {headings}, say so with --name-column"
        cause += "".join(f". Also {each}" for each in self.others)
        super().__init__(printable(f"{cause}. Nothing was imported"), "value")


class Unreadable(NamedTuple):
    """A cell with no value to give. It is an error only if its column is used."""

    cause: str


class HeadedValue(NamedTuple):
    heading: str
    value: Any  # Text as typed, or plain JSON.
    where: str
    is_name: bool = False  # Whatever its heading says.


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
