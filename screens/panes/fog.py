"""Fog on the Map pane: the floor that players know is lit, in their view and in the GM's."""

import math
from collections.abc import Sequence
from functools import lru_cache

from screens.panes.camera import ROW, Camera, Viewpoint
from screens.toolkit.drawing.canvas import Box, Canvas
from tracker.engine.space.geometry import Rect

LIT = "lit"
HATCH, HATCH_SPACING = "`", 4


def draw_fog(canvas: Canvas, camera: Camera, explored: Sequence[Rect], has_tints: bool) -> None:
    """Where there are no tints, the floor that they do not know is hatched instead."""
    box, lit = camera.box, _lit_runs(_in_view(explored, camera), camera.viewpoint)
    if has_tints:
        for run in lit:
            canvas.shade(run, LIT)
        return
    known = {(x, run.y) for run in lit for x in range(run.x, run.right)}
    for y in range(box.y, box.bottom):
        for x in range(box.x + 2 * (y % 2), box.right, HATCH_SPACING):
            if (x, y) not in known and canvas.cells[y][x] == " ":
                canvas.put(x, y, HATCH, "faint")


def _in_view(explored: Sequence[Rect], camera: Camera) -> tuple[Rect, ...]:
    left, top, right, bottom = camera.area.grown(camera.scale * ROW)
    in_rows = (area for area in explored if area.top <= bottom and top <= area.bottom)
    return tuple(area for area in in_rows if area.left <= right and left <= area.right)


@lru_cache(maxsize=2)
def _lit_runs(explored: tuple[Rect, ...], viewpoint: Viewpoint) -> list[Box]:
    """The cells in view whose middles players know."""
    camera = Camera.at(viewpoint)
    box, runs = camera.box, []
    for area in explored:
        left, top = (math.ceil(each - 0.5) for each in camera.place(area.left, area.top))
        right, bottom = (math.ceil(each - 0.5) for each in camera.place(area.right, area.bottom))
        left, right = max(left, box.x), min(right, box.right)
        if left < right:
            rows = range(max(top, box.y), min(bottom, box.bottom))
            runs += [Box(left, y, right - left, 1) for y in rows]
    return runs
