"""The cells of an Excel workbook. Only this module imports openpyxl, which is slow to load."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import islice, zip_longest
from typing import Any

from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from tracker.engine.errors import Refusal
from tracker.store.files.plain_text import tidied
from tracker.store.files.read_write import MEGABYTE
from tracker.store.importing.cell_grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Grid, numbered
from tracker.store.importing.records import Unreadable

UNPACKED_MEGABYTES = 16
_ESCAPED_SPACE = re.compile("_x(000[9AD])_", re.IGNORECASE)
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([^"']{1,40})""")


def read_workbook(content: bytes) -> list[Grid]:
    """A grid for each sheet that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):
            merges = _merges(content)
            values = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(content), read_only=True)
            grids = [
                Grid(numbered(_rows(sheet, formulas[sheet.title])), sheet.title)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Refusal:
        raise
    except Exception:  # openpyxl lets out whatever its ZIP and XML readers raise.
        raise Refusal("It is not a workbook that can be read; save it as .xlsx or .csv") from None
    return [_with_merges(grid, merges.get(grid.sheet, [])) for grid in grids]


def _merges(content: bytes) -> dict[str, list[CellRange]]:
    """The merged ranges of each sheet. Only a full load gives them, and it is slow."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(each.file_size for each in archive.infolist()) > UNPACKED_MEGABYTES * MEGABYTE:
            raise Refusal(f"It unpacks to more than the limit of {UNPACKED_MEGABYTES} MB")
        found = [ref for each in archive.infolist() for ref in _MERGE.findall(archive.read(each))]
    if not found:
        return {}
    sizes = (CellRange(ref.decode()).size for ref in found)
    if sum(size["rows"] * size["columns"] for size in sizes) > MOST_CELLS:
        raise Refusal(f"It has more than {MOST_CELLS:,} merged cells")
    book = load_workbook(io.BytesIO(content))
    return {sheet.title: list(sheet.merged_cells.ranges) for sheet in book.worksheets}


def _with_merges(grid: Grid, merges: list[CellRange]) -> Grid:
    """What a merge across means depends on where the header is, so it is only noted."""
    across = []
    for merge in merges:
        _fill_down(grid, merge)
        columns = range(merge.min_col, min(merge.max_col, MOST_COLUMNS) + 1)
        across += [(row, columns) for row in range(merge.min_row, merge.max_row + 1)]
    return grid._replace(merges=across)


def _fill_down(grid: Grid, merge: CellRange) -> None:
    """A side that is merged over several rows is the side of each."""
    column, top = merge.min_col - 1, grid.rows.get(merge.min_row, [])
    for number in range(merge.min_row + 1, merge.max_row + 1):
        if column < len(top) and (row := grid.rows.get(number)):
            row += [None] * (column + 1 - len(row))
            row[column] = top[column]


def _rows(values: Any, formulas: Any) -> Iterator[list[Any]]:
    # The size that a sheet claims is often wrong, in either direction.
    values.reset_dimensions()
    formulas.reset_dimensions()
    pairs = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for number, (cells, typed) in enumerate(islice(pairs, 1 << 20), 1):
        row = [_value(*pair) for pair in islice(zip_longest(cells, typed), MOST_COLUMNS)]
        if number > MOST_ROWS and any(each is not None for each in row):
            raise Refusal(f"It has more than {MOST_ROWS:,} rows")
        yield row


def _value(cell: Any, typed: Any) -> Any:
    value = cell.value
    # A formula that gave empty text is saved as a string with no value.
    if value is None and typed is not None and cell.data_type != "str":
        return Unreadable("its formula has no saved value; open the workbook and save it again")
    if isinstance(value, date | time | timedelta):
        return Unreadable(f"the spreadsheet has made it a date or time ({value})")
    if isinstance(value, float):
        return float(f"{value:.15g}")  # As many digits as a spreadsheet shows.
    return tidied(_unescaped(value)) if isinstance(value, str) else value


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as _x000D_, and openpyxl leaves it so."""
    text = _ESCAPED_SPACE.sub(lambda found: chr(int(found[1], 16)), text)
    return re.sub(r"\r\n?", "\n", text)
