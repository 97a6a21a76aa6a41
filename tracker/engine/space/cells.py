"""A part of the map as small square cells, kept as runs along each row."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import TypeAlias

from tracker.engine.space.geometry import Rect, new_tuple

CELL = 0.5  # The side of one, in the map's unit. Cell 0 begins at 0.
ROWS_KEPT = 8192

Cell: TypeAlias = tuple[int, int]  # Column and row.
Runs: TypeAlias = tuple[tuple[int, int], ...]  # In order: the first column, and one past the last.

_runs_by_text: dict[str, Runs] = {}


def centre_of(cell: int) -> float:
    return (cell + 0.5) * CELL


def centred_in(low: float, high: float) -> tuple[int, int]:
    """The run of cells whose centres lie between two coordinates."""
    return math.ceil(low / CELL - 0.5), math.floor(high / CELL - 0.5) + 1


def merged(runs: Iterable[tuple[int, int]]) -> Runs:
    whole: list[tuple[int, int]] = []
    for first, end in sorted(runs):
        if whole and first <= whole[-1][1]:
            whole[-1] = whole[-1][0], max(end, whole[-1][1])
        elif first < end:
            whole.append((first, end))
    return tuple(whole)


class Cells:
    """It never changes."""

    def __init__(self, rows: Mapping[int, Runs]) -> None:
        self.rows = {row: runs for row, runs in rows.items() if runs}

    @classmethod
    def centred_in(cls, area: Rect) -> "Cells":
        runs = merged([centred_in(area.left, area.right)])
        return cls(dict.fromkeys(range(*centred_in(area.top, area.bottom)), runs))

    @staticmethod
    def read(stored: Mapping[str, str]) -> "Cells":
        return _read(tuple(stored.items()))

    @property
    def stored(self) -> dict[str, str]:
        """A row to a key, in a steady order, so that a step's diff holds only those it changes."""
        return {str(row): _written(runs) for row, runs in self.rows.items()}

    def added_to(self, stored: Mapping[str, str]) -> dict[str, str]:
        """Ground that is stored, with these cells too."""
        rows = dict(stored)
        for row, runs in self.rows.items():
            key = str(row)
            rows[key] = _written_with(rows.get(key, ""), runs)
        return rows

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __iter__(self) -> Iterator[Cell]:
        for row, runs in self.rows.items():
            for run in runs:
                yield from zip(range(*run), repeat(row))

    def __contains__(self, cell: Cell) -> bool:
        column, row = cell
        return any(first <= column < end for first, end in self.rows.get(row, ()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cells) and self.rows == other.rows

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.rows.items()))

    def __or__(self, other: "Cells") -> "Cells":
        if not (self and other):
            return self or other
        rows = dict(self.rows)
        for row, runs in other.rows.items():
            rows[row] = _joined(rows[row], runs) if row in rows else runs
        return Cells(rows)

    def __sub__(self, other: "Cells") -> "Cells":
        rows = dict(self.rows)
        for row in rows.keys() & other.rows.keys():
            for west, east in other.rows[row]:
                before = [(first, min(end, west)) for first, end in rows[row]]
                rows[row] = merged(
                    [*before, *((max(first, east), end) for first, end in rows[row])]
                )
        return Cells(rows)

    def __xor__(self, other: "Cells") -> "Cells":
        """Those that only one of the two has."""
        rows = {}
        for row in self.rows.keys() | other.rows.keys():
            own, others = self.rows.get(row, ()), other.rows.get(row, ())
            if own != others:
                edges = sorted(set(chain(*own)) ^ set(chain(*others)))
                rows[row] = tuple(zip(edges[::2], edges[1::2], strict=True))
        return Cells(rows)

    def within(self, area: Rect) -> "Cells":
        """Those whose centres lie in a rectangle."""
        west, east = centred_in(area.left, area.right)
        top, bottom = centred_in(area.top, area.bottom)
        rows = range(top, bottom) if bottom - top < len(self.rows) else self.rows
        present = (row for row in rows if top <= row < bottom and row in self.rows)
        return Cells({row: _between(self.rows[row], west, east) for row in present})

    def grown(self) -> "Cells":
        """With every cell that touches one of these."""
        rows: dict[int, list[tuple[int, int]]] = {}
        for row, runs in self.rows.items():
            wider = [(first - 1, end + 1) for first, end in runs]
            for neighbour in (row - 1, row, row + 1):
                rows.setdefault(neighbour, []).extend(wider)
        return Cells({row: merged(runs) for row, runs in rows.items()})

    def areas(self) -> list[Rect]:
        """The same ground as rectangles, each as tall as its sides are straight."""
        areas, rows = [], self.rows
        for row in sorted(rows):
            above = rows.get(row - 1, ())
            for run in rows[row]:
                if run in above:
                    continue
                end = row + 1
                while run in rows.get(end, ()):
                    end += 1
                areas.append(
                    new_tuple(Rect, (run[0] * CELL, row * CELL, run[1] * CELL, end * CELL))
                )
        return areas


def _joined(runs: Runs, others: Runs) -> Runs:
    """Most of what is seen was seen before, so that is looked for first."""
    for first, end in others:
        before = bisect_left(runs, (first + 1,))
        if not before or runs[before - 1][1] < end:
            start, stop = max(before - 1, 0), bisect_left(runs, (end + 1,))
            runs = runs[:start] + merged([*runs[start:stop], (first, end)]) + runs[stop:]
    return runs


@lru_cache(maxsize=8192)
def _between(runs: Runs, west: int, east: int) -> Runs:
    return merged((max(first, west), min(end, east)) for first, end in runs)


@lru_cache(maxsize=4)
def _read(stored: tuple[tuple[str, str], ...]) -> Cells:
    return Cells({int(row): _read_runs(runs) for row, runs in stored})


@lru_cache(maxsize=ROWS_KEPT)
def _written_with(text: str, runs: Runs) -> str:
    known = _read_runs(text)
    return text if (joined := _joined(known, runs)) is known else _written(joined)


def _read_runs(text: str) -> Runs:
    if (runs := _runs_by_text.get(text)) is None:
        ends = (run.split(":") for run in text.split())
        _keep(text, runs := merged((int(first), int(end)) for first, end in ends))
    return runs


def _written(runs: Runs) -> str:
    _keep(text := " ".join([f"{first}:{end}" for first, end in runs]), runs)
    return text


def _keep(text: str, runs: Runs) -> None:
    """A row is read at every step, and at once after it is written."""
    if len(_runs_by_text) >= ROWS_KEPT:
        _runs_by_text.clear()
    _runs_by_text[text] = runs
