"""Terrain on the Map pane. A dungeon is turned into cells only when it or the camera changes."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from screens.panes.camera import ROW, Camera
from screens.toolkit.drawing.canvas import Box, Canvas
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment, shape_in
from tracker.engine.views.board import Ground

Run = tuple[int, int, str, str]  # Column, row, text and style.


def draw_terrain(canvas: Canvas, camera: Camera, ground: Sequence[Ground]) -> None:
    if ground:
        for run in _runs(tuple(ground), camera.box, camera.centre, camera.scale):
            canvas.write(*run)


@lru_cache(maxsize=1)
def outer_corners(ground: tuple[Ground, ...]) -> Sequence[Point]:
    corners = [corner for patch in ground for corner in patch.area.corners]
    return Rect.around(corners).corners if corners else []


@lru_cache(maxsize=2)
def _runs(ground: tuple[Ground, ...], box: Box, centre: Point, scale: float) -> list[Run]:
    camera = Camera()
    camera.box, camera.centre, camera.scale = box, centre, scale
    in_view = camera.area.grown(scale * ROW)
    rows: list[list[tuple[str, str] | None]] = [[None] * box.width for _ in range(box.height)]
    for patch in ground:
        if patch.area.meets(in_view):
            look = patch.glyph, "frame" if patch.kind == "wall" else "dim"
            for y, columns in _cells_of(patch, camera, in_view):
                for x in columns:
                    rows[y - box.y][x - box.x] = look
    runs = []
    for y, row in enumerate(rows, box.y):
        x = box.x
        for alike, cells in groupby(row):
            width = len(list(cells))
            if alike:
                runs.append((x, y, alike[0] * width, alike[1]))
            x += width
    return runs


def _cells_of(patch: Ground, camera: Camera, in_view: Rect) -> Iterator[tuple[int, range]]:
    """Each row in view that a patch lies on, with its columns."""
    shape, box = shape_in(patch.area, patch.diagonal), camera.box
    if isinstance(shape, Rect):
        left, top = camera.place(shape.left, shape.top)
        right, bottom = camera.place(shape.right, shape.bottom)
        columns = _cells_between(left, right, box.x, box.right)
        yield from ((y, columns) for y in _cells_between(top, bottom, box.y, box.bottom))
    elif part := shape.inside(in_view):
        yield from _cells_under(part, camera)


def _cells_between(low: float, high: float, first: int, beyond: int) -> range:
    """The cells in view whose middles lie between two edges, or else the one between them."""
    start, stop = math.ceil(low - 0.5), math.ceil(high - 0.5)
    if start == stop:
        start = math.floor((low + high) / 2)
        stop = start + 1
    return range(max(start, first), min(stop, beyond))


def _cells_under(line: Segment, camera: Camera) -> Iterator[tuple[int, range]]:
    """Every cell that a line passes through, so that each shares a side with the next."""
    box = camera.box
    (x, top), (end_x, bottom) = (camera.place(*end) for end in sorted(line, key=lambda end: end.y))

    def column_at(row: float) -> float:
        return end_x if row >= bottom else x + (end_x - x) * (row - top) / (bottom - top)

    for y in range(max(box.y, math.floor(top)), min(box.bottom, math.floor(bottom) + 1)):
        left, right = sorted((x if y <= top else column_at(y), column_at(y + 1)))
        yield y, range(max(box.x, math.floor(left)), min(box.right, math.floor(right) + 1))
