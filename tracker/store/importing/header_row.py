"""Finding a grid's header, and the column in it that holds the names."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from tracker.engine.text import fold
from tracker.store.importing.cell_grid import Grid, has_letters, texts
from tracker.store.importing.cells import is_empty, is_persons_name
from tracker.store.importing.headings import NAME, Headings, likely_names, squeezed

HEADER_WITHIN = 50  # Rows that hold something.
MOST_EXAMPLES = 3


class HeaderRow(NamedTuple):
    """The row that looks most like a grid's header. `score` counts the keys that it names."""

    score: int
    number: int
    grid: Grid
    name_at: int | None = None  # Only if no heading there is one of the usual words for a name.
    is_by_position: bool = False

    @property
    def titles(self) -> list[str]:
        return texts(self.grid.rows[self.number])

    def beneath(self, index: int) -> list[Any]:
        rows = (row for number, row in self.grid.rows.items() if number > self.number)
        return [row[index] for row in rows if index < len(row) and not is_empty(row[index])]


def find_header(grid: Grid, headings: Headings, name_column: str | None = None) -> HeaderRow:
    """Its score is 0 if no names are found."""
    rows = _first_rows(grid, headings)
    if name_column is not None:
        return _best(grid, _with_heading(rows, name_column))
    usual = _best(grid, (each for each in rows if NAME in headings.keys_for(each.titles)))
    if usual.score > 1 or (usual.score and NAME in map(squeezed, usual.titles)):
        return usual
    other = _best(grid, _with_other_names(rows, headings))
    # One "Fighter" or "Creature" is a heading, unless it stands among the names.
    if usual.score and other.name_at is not None:
        word = usual.titles[headings.keys_for(usual.titles).index(NAME)]
        return other if other.score > 1 and word in texts(other.beneath(other.name_at)) else usual
    return usual if usual.score else other


def name_columns(grid: Grid, headings: Headings) -> dict[str, list[str]]:
    """The headings that might be over the names, each with the first few values beneath it."""
    header = _best(grid, iter(_first_rows(grid, headings)))
    if not header.score:
        return {}
    return {
        title: texts(header.beneath(index)[:MOST_EXAMPLES])
        for index, title in enumerate(header.titles)
        if title and not headings.keys_for([title])[0] and _holds_words(header, index)
    }


def _first_rows(grid: Grid, headings: Headings) -> list[HeaderRow]:
    return [
        HeaderRow(len(set(headings.keys_for(texts(row))) - {None}), number, each)
        for each in (grid, grid.on_its_side())
        for number, row in islice(each.rows.items(), HEADER_WITHIN)
    ]


def _best(grid: Grid, headers: Iterator[HeaderRow]) -> HeaderRow:
    return max(headers, key=lambda each: each.score, default=HeaderRow(0, 0, grid))


def _with_heading(rows: list[HeaderRow], heading: str) -> Iterator[HeaderRow]:
    wanted = fold(" ".join(heading.split()))
    for row in rows:
        if wanted in (titles := [fold(title) for title in row.titles]):
            yield row._replace(score=row.score + 1, name_at=titles.index(wanted))


def _with_other_names(rows: list[HeaderRow], headings: Headings) -> Iterator[HeaderRow]:
    for row in rows:
        if NAME in (keys := headings.keys_for(row.titles)):
            continue
        if len(likely := likely_names(row.titles)) == 1:
            yield row._replace(score=row.score + 1, name_at=likely[0])
        elif not likely and row.score and (corner := _corner(row, keys, headings)) is not None:
            yield row._replace(score=row.score + 1, name_at=corner, is_by_position=True)


def _corner(header: HeaderRow, keys: list[str | None], headings: Headings) -> int | None:
    """The cell where the names meet the headings, if only one can be that."""
    first_key = next(index for index, key in enumerate(keys) if key)
    # "Player" or "Stat" may be in the corner, though it reads as a key that takes no words.
    may_be_corner = keys[first_key] in (*headings.numeric, "player") and header.score > 1
    places = [index for index in range(first_key) if _holds_names(header, index)]
    if not places and may_be_corner and _holds_names(header, first_key):
        places = [first_key]
    blank = [index for index in places if not header.titles[index]]
    # Over a column, a heading of the GM's own may be "Class" as well as "Who".
    places = blank or (places if header.grid.turned else [])
    # A title lies over fewer of the characters than their names do.
    most = max((len(header.beneath(index)) for index in places), default=0)
    places = [index for index in places if len(header.beneath(index)) == most]
    return places[0] if len(places) == 1 else None


def _holds_words(header: HeaderRow, index: int) -> bool:
    values = texts(header.beneath(index))
    return 2 * sum(map(has_letters, values)) > len(values)


def _holds_names(header: HeaderRow, index: int) -> bool:
    values = texts(header.beneath(index))
    are_distinct = len(set(values)) == len(values)
    return are_distinct and _holds_words(header, index) and any(map(is_persons_name, values))
