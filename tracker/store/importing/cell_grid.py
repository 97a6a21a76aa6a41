"""A sheet's cells, with the names that a spreadsheet gives their places."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.store.importing.cells import is_empty
from tracker.store.importing.records import quoted

MOST_ROWS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 300_000

Place = tuple[int, int]  # A row's number, and an index in it.


class Grid(NamedTuple):
    """Rows by their numbers, without the empty ones."""

    rows: dict[int, list[Any]]
    sheet: str = ""
    turned: bool = False  # Each "row" is a column of the file.
    # Cells merged across columns, in the file's own terms: a row's number, and the columns'.
    merges: Sequence[tuple[int, range]] = ()

    def row_name(self, number: int) -> str:
        name = f"column {_letters(number)}" if self.turned else f"row {number}"
        return f"sheet {quoted(self.sheet)}, {name}" if self.sheet else name

    def column_name(self, index: int) -> str:
        return f"row {index + 1}" if self.turned else f"column {_letters(index + 1)}"

    def merged_with(self) -> Iterator[tuple[Place, Place]]:
        """Each cell that a merge covers, with the one that holds its value."""
        for row, columns in self.merges:
            places = [(each, row - 1) if self.turned else (row, each - 1) for each in columns]
            yield from ((place, places[0]) for place in places[1:])

    def on_its_side(self) -> "Grid":
        last = min(max(self.rows, default=0), MOST_COLUMNS)
        columns = zip_longest(*(self.rows.get(number, []) for number in range(1, last + 1)))
        return Grid(numbered(map(list, columns)), self.sheet, True, self.merges)


def numbered(rows: Iterator[list[Any]]) -> dict[int, list[Any]]:
    kept, cells = {}, 0
    for number, row in enumerate(rows, 1):
        if row and not all(map(is_empty, row)):
            if not all(map(is_empty, row[MOST_COLUMNS:])):
                raise Refusal(f"It has more than {MOST_COLUMNS} columns")
            kept[number] = row[:MOST_COLUMNS]
            cells += len(kept[number])
            if len(kept) > MOST_ROWS or cells > MOST_CELLS:
                raise Refusal(f"It has more than {MOST_ROWS:,} rows or {MOST_CELLS:,} cells")
    return kept


def has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)


def texts(row: list[Any]) -> list[str]:
    return [" ".join(cell[:200].split()) if isinstance(cell, str) else "" for cell in row]


def _letters(number: int) -> str:
    """A column as a spreadsheet names it: 1 is A, and 27 is AA."""
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
