"""Terrain on the Map pane. A dungeon is turned into cells only when it or the camera changes.

Walls are drawn in half cells, which are square, so that one is as thick across as it is down.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from screens.panes.camera import ROW, Camera, Viewpoint
from screens.panes.walls import Walls, thickness, walls_of
from screens.toolkit.drawing.ascii import is_ascii_mode
from screens.toolkit.drawing.canvas import Canvas
from tracker.engine.space.geometry import Rect
from tracker.engine.space.shapes import Segment, shape_in
from tracker.engine.views.board import Ground

Run = tuple[int, int, str, str]  # Column, row, text and style.
Look = tuple[str, str]  # Glyph and style.
Half = tuple[int, int]  # A column, and a row of half cells.

SOLID, UPPER, LOWER = "█▀▄"
WALL_STYLE, DOOR_STYLE = "frame", "accent"
DOORS = ("door", "doorway", "secret door", "secret opening")
# Where a cell holds both wall and floor, as a maze does from afar, it is shaded.
SHADES = " ░░▒█"
MOSTLY, CROWDED = 0.7, 0.6
TOO_FAR_FOR_DOORS = 1.5  # Squares to a column.
HAIR = 1e-6  # Of a cell. An edge this near to a cell's middle falls the same way everywhere.


def draw_terrain(canvas: Canvas, camera: Camera, ground: Sequence[Ground]) -> None:
    if ground:
        for run in _runs(walls_of(ground), camera.viewpoint, is_ascii_mode()):
            canvas.write(*run)


@lru_cache(maxsize=2)
def _runs(walls: Walls, viewpoint: Viewpoint, in_whole_cells: bool) -> list[Run]:
    box, looks = viewpoint.box, _looks(walls, Camera.at(viewpoint), in_whole_cells)
    runs = []
    for y in range(box.y, box.bottom):
        x = box.x
        for look, cells in groupby(looks.get((column, y)) for column in range(x, box.right)):
            width = len(list(cells))
            if look:
                runs.append((x, y, look[0] * width, look[1]))
            x += width
    return runs


def _looks(walls: Walls, camera: Camera, in_whole_cells: bool) -> dict[tuple[int, int], Look]:
    in_view = camera.area.grown(camera.scale * ROW)
    patches = [patch for patch in walls.ground if patch.area.meets(in_view)]
    square = thickness(walls.square) if walls.square else math.inf
    looks: dict[tuple[int, int], Look] = {}

    def paint(patch: Ground, style: str) -> None:
        cells = _cells_of(patch, camera, rows_to_a_cell=1)
        looks.update(dict.fromkeys(cells, (patch.glyph, style)))

    for patch in patches:
        if patch.kind != "wall" and patch.kind not in DOORS:
            paint(patch, "dim")
    # From afar, thin walls are drawn thicker than they are, unless that would hide the floor.
    is_shaded = camera.scale > square + HAIR and walls.density * camera.scale / square > CROWDED
    solid = [patch for patch in patches if patch.kind == "wall"]
    shares = _wall_shares(solid, camera, square if is_shaded else math.inf)
    for x, y in {(x, half // 2) for x, half in shares}:
        glyph = _wall_glyph(shares[x, 2 * y], shares[x, 2 * y + 1])
        if glyph != " ":
            looks[x, y] = SOLID if in_whole_cells and glyph in (UPPER, LOWER) else glyph, WALL_STYLE
    # Doors come last, since one may share its only cell with the wall that it is set in.
    for patch in patches:
        if patch.kind in DOORS and camera.scale < square * TOO_FAR_FOR_DOORS:
            paint(patch, DOOR_STYLE)
    return looks


def _wall_shares(walls: Sequence[Ground], camera: Camera, shaded: float) -> dict[Half, float]:
    """How much of each half cell is wall. One thinner than `shaded` fills all that it lies on."""
    shares: dict[Half, float] = defaultdict(float)
    for wall in walls:
        if not wall.diagonal and thickness(wall.area) >= shaded:
            for half, share in _shares_of(wall.area, camera):
                shares[half] = min(1, shares[half] + share)
        else:
            shares.update(dict.fromkeys(_cells_of(wall, camera, rows_to_a_cell=2), 1))
    return shares


def _wall_glyph(upper: float, lower: float) -> str:
    if abs(upper - lower) >= MOSTLY:
        return UPPER if upper > lower else LOWER
    return SHADES[min(int((upper + lower) / 2 * len(SHADES)), len(SHADES) - 1)]


def _shares_of(area: Rect, camera: Camera) -> Iterator[tuple[Half, float]]:
    """How much of each half cell in view a rectangle covers."""
    box = camera.box
    left, top = camera.place(area.left, area.top)
    right, bottom = camera.place(area.right, area.bottom)
    top, bottom = 2 * top, 2 * bottom
    for y in range(max(2 * box.y, math.floor(top)), min(2 * box.bottom, math.ceil(bottom))):
        height = min(bottom, y + 1) - max(top, y)
        for x in range(max(box.x, math.floor(left)), min(box.right, math.ceil(right))):
            yield (x, y), height * (min(right, x + 1) - max(left, x))


def _cells_of(patch: Ground, camera: Camera, rows_to_a_cell: int) -> Iterator[tuple[int, int]]:
    """The cells in view that a patch lies on, or the half cells."""
    shape, box = shape_in(patch.area, patch.diagonal), camera.box
    first_row, beyond = box.y * rows_to_a_cell, box.bottom * rows_to_a_cell
    if isinstance(shape, Rect):
        left, top = camera.place(shape.left, shape.top)
        right, bottom = camera.place(shape.right, shape.bottom)
        columns = _cells_between(left, right, box.x, box.right)
        for y in _cells_between(top * rows_to_a_cell, bottom * rows_to_a_cell, first_row, beyond):
            yield from ((x, y) for x in columns)
    elif part := shape.inside(camera.area.grown(camera.scale * ROW)):
        for x, y in _cells_under(part, camera, rows_to_a_cell):
            if box.x <= x < box.right and first_row <= y < beyond:
                yield x, y


def _cells_between(low: float, high: float, first: int, beyond: int) -> range:
    """The cells in view whose middles lie between two edges, or else the one between them."""
    start, stop = math.ceil(low - 0.5 - HAIR), math.ceil(high - 0.5 - HAIR)
    if start == stop:
        start = math.floor((low + high) / 2)
        stop = start + 1
    return range(max(start, first), min(stop, beyond))


def _cells_under(line: Segment, camera: Camera, rows_to_a_cell: int) -> Iterator[tuple[int, int]]:
    """Every cell that a line passes through, so that each shares a side with the next."""
    (x, top), (end_x, bottom) = (camera.place(*end) for end in sorted(line, key=lambda end: end.y))
    top, bottom = top * rows_to_a_cell, bottom * rows_to_a_cell

    def column_at(row: float) -> float:
        return end_x if row >= bottom else x + (end_x - x) * (row - top) / (bottom - top)

    for y in range(math.floor(top), math.floor(bottom) + 1):
        left, right = sorted((x if y <= top else column_at(y), column_at(y + 1)))
        yield from ((column, y) for column in range(math.floor(left), math.floor(right) + 1))
