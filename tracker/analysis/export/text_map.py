"""The map as a few rows of text, with two characters to a square so that squares look square."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tracker.engine.numbers import round_down, round_half_up, round_up
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment, shape_in
from tracker.engine.state import IN_THE_FIGHT
from tracker.engine.text import printable
from tracker.engine.views.board import Board, Ground, Token
from tracker.engine.views.timeline_marks import FALLEN, YIELDED, exit_mark

MOST_COLUMNS, MOST_ROWS = 32, 24
MARGIN = 2  # In squares.
FLOOR, UNKNOWN = ". ", "  "
OUT = {FALLEN: "dead or unconscious", YIELDED: "yielded"}
DOORS = ("door", "doorway")
# Blocks are wider than letters in many a forum's font. These are what a pasted map uses.
IN_ASCII = {"█": "#", "▒": "+"}

Square = tuple[int, int]  # Column and row.
ON_THEIR_FEET = (*IN_THE_FIGHT, "dormant")


class DrawnMap(NamedTuple):
    rows: list[str]
    size: int  # Of a square's side, in the board's unit.
    tokens: list[Token]
    key: dict[str, str]  # The meaning of each character that is no fighter.


class _Grid(NamedTuple):
    size: int
    columns: range
    rows: range

    @classmethod
    def over(cls, area: Rect, size: int) -> "_Grid":
        left, top, right, bottom = (round_half_up(edge / size) for edge in area)
        return cls(size, range(left, right + 1), range(top, bottom + 1))

    @property
    def fits(self) -> bool:
        return len(self.columns) <= MOST_COLUMNS and len(self.rows) <= MOST_ROWS

    @property
    def area(self) -> Rect:
        edges = self.columns[0], self.rows[0], self.columns[-1], self.rows[-1]
        return Rect(*(edge * self.size for edge in edges)).grown(self.size / 2)

    def centre(self, square: Square) -> Point:
        return Point(square[0] * self.size, square[1] * self.size)

    def square(self, point: Point) -> Square:
        return round_half_up(point.x / self.size), round_half_up(point.y / self.size)


def draw_text_map(board: Board, blanks_the_unknown: bool = False) -> DrawnMap | None:
    """Everyone who has not escaped, on as much of the terrain as fits. Some games have no map."""
    tokens = [token for token in board.tokens if token.status != "escaped"]
    if board.unit is None or not tokens:
        return None
    grid = _choose_grid(tokens, board.ground)
    unknown = _unknown(board.explored, grid) if blanks_the_unknown else set()
    # A door may share its square with the wall that it is set in.
    terrain = {
        _off_the_floor(square, patch, grid, unknown): patch
        for patch in sorted(board.ground, key=lambda patch: patch.kind in DOORS)
        for square in _covered(patch, grid)
    }
    cells = dict.fromkeys(unknown, UNKNOWN)
    cells |= {square: _glyph(patch) * 2 for square, patch in terrain.items()}
    placed: dict[Square, Token] = {}
    for token in tokens:
        if (square := _free_square(token.at, grid, placed, terrain)) is not None:
            placed[square] = token
            cells[square] = token.mark + _suffix(token)
    rows = ["".join(cells.get((x, y), FLOOR) for x in grid.columns).rstrip() for y in grid.rows]
    key = {_glyph(patch): patch.kind for square, patch in terrain.items() if square not in placed}
    suffixes = {_suffix(token) for token in placed.values()}
    key |= {mark: meaning for mark, meaning in OUT.items() if mark in suffixes}
    return DrawnMap(rows, grid.size, list(placed.values()), key)


def _suffix(token: Token) -> str:
    return " " if token.status in ON_THEIR_FEET else exit_mark(token.status)


def _unknown(explored: Sequence[Rect] | None, grid: _Grid) -> set[Square]:
    """The squares whose centres lie in the fog."""
    if explored is None:
        return set()
    near = [area for area in explored if area.meets(grid.area)]
    squares = product(grid.columns, grid.rows)
    return {each for each in squares if not any(area.holds(grid.centre(each)) for area in near)}


def _off_the_floor(square: Square, patch: Ground, grid: _Grid, unknown: set[Square]) -> Square:
    """Players know only a wall's face, which is drawn on its far side and so bars no passage."""
    if patch.kind != "wall" or patch.diagonal or square in unknown:
        return square
    (x, y), (left, top, right, bottom) = grid.centre(square), patch.area
    beyond = square[0] + (x < left) - (x > right), square[1] + (y < top) - (y > bottom)
    return beyond if beyond in unknown else square


def _glyph(patch: Ground) -> str:
    return IN_ASCII.get(patch.glyph) or printable(patch.glyph)[:1] or "?"


def _choose_grid(tokens: Sequence[Token], ground: Sequence[Ground]) -> _Grid:
    fighters, size = Rect.around([token.at for token in tokens]), 1
    while not (near := _Grid.over(fighters.grown(MARGIN * size), size)).fits:
        size *= 2
    # A wall drawn as squares ends half a square beyond its last centre.
    corners = [corner for patch in ground for corner in patch.area.grown(-0.01).corners]
    whole = _Grid.over(Rect.around([*fighters.grown(size).corners, *corners]), size)
    if ground and whole.fits:
        return whole
    wider = _Grid.over(fighters.grown(3 * MARGIN * size), size)
    return wider if ground and wider.fits else near


def _covered(patch: Ground, grid: _Grid) -> Iterator[Square]:
    shape = shape_in(patch.area, patch.diagonal)
    if not isinstance(shape, Segment):
        columns = _between(shape.left, shape.right, grid.size, grid.columns)
        yield from product(columns, _between(shape.top, shape.bottom, grid.size, grid.rows))
    elif part := shape.inside(grid.area):
        steps = round_up(2 * part.length / grid.size)
        for step in range(steps + 1):
            x, y = grid.square(part.start.toward(part.end, step * grid.size / 2))
            if x in grid.columns and y in grid.rows:
                yield x, y


def _between(low: float, high: float, size: int, within: range) -> range:
    """The squares whose centres lie between two edges; or, for something thin, the nearest."""
    first, last = round_up(low / size), round_down(high / size)
    if first > last:
        first = last = round_half_up((low + high) / 2 / size)
    return range(max(first, within.start), min(last + 1, within.stop))


def _free_square(
    at: Point, grid: _Grid, placed: dict[Square, Token], terrain: dict[Square, Ground]
) -> Square | None:
    """Their own, or else the nearest. A fighter beside a wall is not drawn in it."""

    def distance(square: Square) -> float:
        patch = terrain.get(square)
        is_beside = patch is not None and not shape_in(patch.area, patch.diagonal).holds(at)
        return math.dist(square, (at.x / grid.size, at.y / grid.size)) + (1 if is_beside else 0)

    free = (square for square in product(grid.columns, grid.rows) if square not in placed)
    return min(free, key=distance, default=None)
