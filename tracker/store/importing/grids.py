"""Finding the table in a grid of cells: below a title, above notes, perhaps on its side."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import count, zip_longest
from typing import Any

from tracker.engine.errors import Refusal
from tracker.store.importing.cell_grid import Grid, has_letters, numbered, texts
from tracker.store.importing.cells import from_spreadsheet, is_empty
from tracker.store.importing.header_row import HeaderRow, find_header, name_columns
from tracker.store.importing.headings import NAME, Headings, squeezed
from tracker.store.importing.records import (
    FoundRecords,
    HeadedValue,
    NoNames,
    Record,
    fault_at,
    quoted,
)

DELIMITERS = ",;\t|"
SUMMARIES = ("total", "totals", "grandtotal", "subtotal", "sum", "average", "mean")
RULED_LINE = re.compile("[-=:_+| \u2500-\u257f]+")  # The range draws boxes.
NO_HEADER = 'No row has a "name" heading, so there is nobody to import'


def read_delimited(text: str, headings: Headings, name_column: str | None) -> FoundRecords:
    """The delimiter is the one under which the header names the most keys."""
    declared = re.match(r'"?sep=(.)"?[^\n]*', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    # Where several do equally well there is only one column, and the commonest is the likeliest.
    tried = [declared[1]] if declared else sorted(DELIMITERS, key=text.count, reverse=True)
    tried = [each for each in tried if each in text] or tried[:1]
    grids = {each: _split(text, each) for each in tried}
    headers = {each: find_header(grid, headings, name_column) for each, grid in grids.items()}
    delimiter = max(headers, key=lambda each: headers[each].score)
    if not headers[delimiter].score:
        raise _no_names(grids.values(), headings, name_column)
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


def read_grids(grids: list[Grid], headings: Headings, name_column: str | None) -> FoundRecords:
    """Every sheet of a workbook that has a table of characters."""
    headers = [find_header(grid, headings, name_column) for grid in grids]
    if not any(header.score for header in headers):
        raise _no_names(grids, headings, name_column)
    if name_column is not None:
        headers = [
            header if header.score else find_header(header.grid, headings) for header in headers
        ]
    # A list of spells has a "name" heading too, and nothing else that we know.
    least = min(max(header.score for header in headers), 2)
    # Beside a plain table of characters, one with only a corner is likely to be a table of rules.
    is_plain = any(each.score >= least and not each.is_by_position for each in headers)
    found = FoundRecords([], [])
    for header in headers:
        if header.score >= least and not (is_plain and header.is_by_position):
            table = _read_table(header, headings)
            found.records.extend(table.records)
            found.ignored.extend(table.ignored)
        elif header.grid.rows:
            found.ignored.append(f"sheet {quoted(header.grid.sheet)}")
    return found


def _no_names(grids: Iterable[Grid], headings: Headings, name_column: str | None) -> NoNames:
    columns = max((name_columns(grid, headings) for grid in grids), key=len, default={})
    return NoNames(
        NO_HEADER if name_column is None else f"No heading is {quoted(name_column)}", columns
    )


def _read_table(header: HeaderRow, headings: Headings) -> FoundRecords:
    grid, titles, name_at = header.grid, header.titles, header.name_at
    if name_at is None:
        name_at = headings.keys_for(titles).index(NAME)
    _fill_across(header, name_at)
    found = FoundRecords([], [])
    for number, row in grid.rows.items():
        where = grid.row_name(number)
        if number == header.number or (header.name_at is not None and texts(row) == titles):
            continue
        if RULED_LINE.fullmatch("".join(texts(row))):
            continue
        keys = headings.keys_for(texts(row))
        if number > header.number and NAME in keys and len(set(keys) - {None}) > 1:
            # Another table follows, or the header is repeated for a new page.
            titles, name_at = texts(row), keys.index(NAME)
        elif number < header.number or _is_remark(row, name_at, len(titles)):
            first = next(cell for cell in row if not is_empty(cell))
            found.ignored.append(f"{where} ({quoted(first)})")
        else:
            is_unusual = header.name_at is not None and titles == header.titles
            found.records.append(_record(grid, where, titles, row, name_at if is_unusual else None))
    return found


def _fill_across(header: HeaderRow, name_at: int) -> None:
    """A value merged across columns is that of each. A name, a heading or a banner is not."""
    rows, titles = header.grid.rows, header.titles
    for (number, index), (source, source_index) in header.grid.merged_with():
        is_value = source > header.number and source_index > name_at
        has_heading = index < len(titles) and titles[index]
        if is_value and has_heading and number in rows and source_index < len(rows.get(source, [])):
            rows[number] += [None] * (index + 1 - len(rows[number]))
            rows[number][index] = rows[source][source_index]


def _record(
    grid: Grid, where: str, titles: list[str], row: list[Any], name_at: int | None
) -> Record:
    """`name_at` is given where the heading does not say that the names are there."""
    beyond = [cell for cell in row[len(titles) :] if not is_empty(cell)]
    # In a text file, that means that the row's values have slid out of their columns.
    if beyond and not grid.sheet:
        cause = f"{quoted(beyond[0])} lies beyond the last heading"
        raise fault_at(where, f"{cause}; put quotes round a value that holds the delimiter")
    fields = []
    for index, (title, cell) in enumerate(zip_longest(titles, map(from_spreadsheet, row))):
        column = grid.column_name(index)
        if index == name_at:
            fields.append(HeadedValue(title or column, cell, f"{where}, {column}", is_name=True))
        elif title:
            fields.append(HeadedValue(title, cell, f"{where}, {column} ({title})"))
        elif not is_empty(cell):
            fields.append(HeadedValue(f"{column}, with no heading", cell, f"{where}, {column}"))
    return Record(where, fields)


def _is_remark(row: list[Any], name_at: int, width: int) -> bool:
    """A comment, a footnote or a row of totals."""
    first, *others = (str(cell).strip() for cell in row if not is_empty(cell))
    if first.startswith(("# ", "//")):
        return True
    if squeezed(first) in SUMMARIES and not any(map(has_letters, others)):
        return True
    if others or not has_letters(first):
        return False
    is_prose = first.startswith(("#", "*", "(")) or ":" in first or len(first.split()) > 5
    return name_at >= len(row) or is_empty(row[name_at]) or (is_prose and width > 1)
