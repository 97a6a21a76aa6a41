"""Finding the table in a grid of cells: below a title, above notes, perhaps on its side."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice, zip_longest
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.store.importing.cells import from_spreadsheet, is_empty
from tracker.store.importing.headings import NAME, Headings, squeezed
from tracker.store.importing.records import FoundRecords, HeadedValue, Record, fault_at, quoted

DELIMITERS = ",;\t|"
MOST_ROWS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 300_000
HEADER_WITHIN = 50  # Rows that hold something.
SUMMARIES = ("total", "totals", "grandtotal", "subtotal", "sum", "average", "mean")
NO_HEADER = 'No row has a "name" heading, so there is nobody to import'


class Grid(NamedTuple):
    """Rows by their numbers, without the empty ones."""

    rows: dict[int, list[Any]]
    sheet: str = ""
    turned: bool = False  # Each "row" is a column of the file.

    def row_name(self, number: int) -> str:
        name = f"column {_letters(number)}" if self.turned else f"row {number}"
        return f"sheet {quoted(self.sheet)}, {name}" if self.sheet else name

    def column_name(self, index: int) -> str:
        return f"row {index + 1}" if self.turned else f"column {_letters(index + 1)}"

    def on_its_side(self) -> "Grid":
        last = min(max(self.rows, default=0), MOST_COLUMNS)
        columns = zip_longest(*(self.rows.get(number, []) for number in range(1, last + 1)))
        return Grid(numbered(map(list, columns)), self.sheet, turned=True)


class HeaderRow(NamedTuple):
    """The row that looks most like a grid's header. `score` counts the keys that it names."""

    score: int
    number: int
    grid: Grid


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


def read_delimited(text: str, headings: Headings) -> FoundRecords:
    """The delimiter is the one under which the header names the most keys."""
    declared = re.match(r'"?sep=(.)"?[^\n]*', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    # Where several do equally well there is only one column, and the commonest is the likeliest.
    tried = [declared[1]] if declared else sorted(DELIMITERS, key=text.count, reverse=True)
    tried = [each for each in tried if each in text] or tried[:1]
    headers = {each: _best_header(_split(text, each), headings) for each in tried}
    delimiter = max(headers, key=lambda each: headers[each].score)
    if not headers[delimiter].score:
        raise Refusal(NO_HEADER)
    _require_closed_quotes(text, delimiter)
    return _read_table(headers[delimiter], headings)._replace(
        decimal_mark="." if delimiter == "," else ""
    )


def _split(text: str, delimiter: str) -> Grid:
    try:
        return Grid(
            numbered(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        )
    except (csv.Error, ValueError):
        raise Refusal("A cell is too long; a quote may never be closed") from None


def _require_closed_quotes(text: str, delimiter: str) -> None:
    """A quote that is left open swallows the rows below it, up to the end or to another quote."""
    unpadded = re.sub('" +', '"', text)
    rows = csv.reader(
        io.StringIO(f"{unpadded}\n\n"), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    for number in count(1):
        began = rows.line_num
        try:
            if next(rows, None) is None:
                return
        except csv.Error:
            # Within one line, a stray quote is only part of a name.
            if rows.line_num > began + 1:
                raise fault_at(f"row {number}", "a quote is never closed") from None


def read_grids(grids: list[Grid], headings: Headings) -> FoundRecords:
    """Every sheet of a workbook that has a table of characters."""
    headers = [_best_header(grid, headings) for grid in grids]
    # A list of spells has a "name" heading too, and nothing else that we know.
    least = min(max((header.score for header in headers), default=0), 2)
    if not least:
        raise Refusal(NO_HEADER)
    found = FoundRecords([], [])
    for header in headers:
        if header.score >= least:
            records, ignored, _ = _read_table(header, headings)
            found.records.extend(records)
            found.ignored.extend(ignored)
        elif header.grid.rows:
            found.ignored.append(f"sheet {quoted(header.grid.sheet)}")
    return found


def _best_header(grid: Grid, headings: Headings) -> HeaderRow:
    best = HeaderRow(0, 0, grid)
    for each in (grid, grid.on_its_side()):
        for number, row in islice(each.rows.items(), HEADER_WITHIN):
            keys = set(headings.keys_for(_texts(row))) - {None}
            if NAME in keys and len(keys) > best.score:
                best = HeaderRow(len(keys), number, each)
    return best


def _read_table(header: HeaderRow, headings: Headings) -> FoundRecords:
    grid = header.grid
    titles = _texts(grid.rows[header.number])
    name_at = headings.keys_for(titles).index(NAME)
    found = FoundRecords([], [])
    for number, row in grid.rows.items():
        where = grid.row_name(number)
        if number == header.number:
            continue
        keys = headings.keys_for(_texts(row))
        if number > header.number and NAME in keys and len(set(keys) - {None}) > 1:
            # Another table follows, or the header is repeated for a new page.
            titles, name_at = _texts(row), keys.index(NAME)
        elif number < header.number or _is_remark(row, name_at, len(titles)):
            first = next(cell for cell in row if not is_empty(cell))
            found.ignored.append(f"{where} ({quoted(first)})")
        else:
            found.records.append(_record(grid, where, titles, row))
    return found


def _record(grid: Grid, where: str, titles: list[str], row: list[Any]) -> Record:
    beyond = [cell for cell in row[len(titles) :] if not is_empty(cell)]
    # In a text file, that means that the row's values have slid out of their columns.
    if beyond and not grid.sheet:
        cause = f"{quoted(beyond[0])} lies beyond the last heading"
        raise fault_at(where, f"{cause}; put quotes round a value that holds the delimiter")
    fields = []
    for index, (title, cell) in enumerate(zip_longest(titles, map(from_spreadsheet, row))):
        column = grid.column_name(index)
        if title:
            fields.append(HeadedValue(title, cell, f"{where}, {column} ({title})"))
        elif not is_empty(cell):
            fields.append(HeadedValue(f"{column}, with no heading", cell, f"{where}, {column}"))
    return Record(where, fields)


def _is_remark(row: list[Any], name_at: int, width: int) -> bool:
    """A comment, a footnote, a ruled line or a row of totals."""
    first, *others = (str(cell).strip() for cell in row if not is_empty(cell))
    if first.startswith(("# ", "//")) or re.fullmatch(r"[-=:_ ]+", "".join([first, *others])):
        return True
    if squeezed(first) in SUMMARIES and not any(map(_has_letters, others)):
        return True
    if others or not _has_letters(first):
        return False
    is_prose = first.startswith(("#", "*", "(")) or ":" in first or len(first.split()) > 5
    return name_at >= len(row) or is_empty(row[name_at]) or (is_prose and width > 1)


def _has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)


def _texts(row: list[Any]) -> list[str]:
    return [" ".join(cell[:200].split()) if isinstance(cell, str) else "" for cell in row]


def _letters(number: int) -> str:
    """A column as a spreadsheet names it: 1 is A, and 27 is AA."""
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
