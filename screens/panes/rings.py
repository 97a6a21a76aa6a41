"""Reach, threat and range on the Map pane. None passes a wall or a shut door."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from screens.panes.camera import ROW, Camera, Viewpoint
from screens.panes.walls import Walls
from screens.toolkit.drawing.canvas import Canvas
from tracker.engine.space.geometry import TOLERANCE, Point
from tracker.engine.views.elements import Ring

Cell = tuple[int, int]

# Each kind's style, and how many columns lie between two of its dots. The last is drawn on top.
DOTTED = {"range": ("faint", 4.0), "threat": ("warn", 3.0), "reach": ("accent bold", 1.5)}
MOST_DOTS = 800
# Dots at three heights make rounder circles than one does. Braille would be finer still, but
# many terminal fonts lack it.
DOTS = "˙·."
RINGS_KEPT = 64


def draw_dots(
    canvas: Canvas, camera: Camera, walls: Walls, rings: Sequence[Ring], fighters: Collection[Cell]
) -> None:
    """On bare floor only, and not close beside a fighter."""
    crowded = {(x + across, y) for x, y in fighters for across in (-1, 0, 1)}
    for ring in sorted(rings, key=lambda ring: list(DOTTED).index(ring.kind)):
        for (x, y), dot in _dots(ring, walls, camera.viewpoint).items():
            if (x, y) not in crowded and canvas.cells[y][x] in f" {DOTS}":
                canvas.put(x, y, dot, DOTTED[ring.kind][0])


def draw_tints(
    canvas: Canvas, camera: Camera, walls: Walls, rings: Sequence[Ring], fighters: dict[Cell, Point]
) -> None:
    """Colour the floor within each ring. A fighter's cell tells the truth of the fighter."""
    tints: dict[Cell, str] = {}
    for ring in sorted(rings, key=lambda ring: list(DOTTED).index(ring.kind)):
        floor = [cell for cell in _floor(ring, walls, camera.viewpoint) if cell not in fighters]
        within = [cell for cell, at in fighters.items() if _covers(ring, walls, at)]
        tints |= dict.fromkeys(floor + within, ring.kind)
    for (x, y), tint in tints.items():
        canvas.styles[y][x] += f" {tint}"


def _covers(ring: Ring, walls: Walls, point: Point) -> bool:
    is_near = ring.centre.distance_to(point) <= ring.radius + TOLERANCE
    return is_near and walls.sight_from(ring.centre)(point)


@lru_cache(maxsize=RINGS_KEPT)
def _floor(ring: Ring, walls: Walls, viewpoint: Viewpoint) -> list[Cell]:
    camera = Camera.at(viewpoint)
    cells = _cells_around(ring, camera)
    return [cell for cell in cells if _covers(ring, walls, camera.point(*cell))]


def _cells_around(ring: Ring, camera: Camera) -> Iterator[Cell]:
    box, (x, y) = camera.box, camera.cell(ring.centre)
    columns, rows = (math.ceil(ring.radius / camera.scale / each) for each in (1, ROW))
    for row in range(max(box.y, y - rows), min(box.bottom, y + rows + 1)):
        for column in range(max(box.x, x - columns), min(box.right, x + columns + 1)):
            yield column, row


@lru_cache(maxsize=RINGS_KEPT)
def _dots(ring: Ring, walls: Walls, viewpoint: Viewpoint) -> dict[Cell, str]:
    camera, sees = Camera.at(viewpoint), walls.sight_from(ring.centre)
    (x, y), radius = ring.centre, ring.radius
    around = math.tau * radius / camera.scale
    count = min(MOST_DOTS, 4 * max(2, round(around / DOTTED[ring.kind][1] / 4)))
    best: dict[Cell, tuple[float, str]] = {}
    for angle in (math.tau * index / count for index in range(count)):
        point = Point(x + radius * math.cos(angle), y + radius * math.sin(angle))
        if camera.shows(point) and sees(point):
            column, row = camera.place(*point)
            cell, height = camera.cell(point), row % 1
            # Of the dots that fall in one cell, the one nearest to its middle is the truest.
            dot = math.hypot(column % 1 - 0.5, height - 0.5), DOTS[int(height * 3) % 3]
            best[cell] = min(dot, best.get(cell, dot))
    return {cell: glyph for cell, (_, glyph) in best.items()}
