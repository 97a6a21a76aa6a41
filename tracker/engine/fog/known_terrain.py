"""The terrain as players know it: cut to the ground that they have seen, in one standard form.

A wall stands just beyond the last cell that is seen, so the map is cut a cell further out.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from tracker.engine.fight import AnyFight
from tracker.engine.space.cells import CELL, Cell, Cells, centre_of, centred_in
from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.outline import joined
from tracker.engine.space.shapes import Segment, Shape
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Layout, Patch

BLOCK = 8.0  # The map is cut a block at a time, so that a step works only on those that it changes.
BLOCKS_KEPT = 2048
MARGIN = 2 * CELL  # What lies this far outside a block can bear on it.


def explored(fight: AnyFight, other_eyes: Sequence[Point] = ()) -> Cells:
    """What is in view during the set-up, or to eyes that are not the party's, is not stored."""
    sight = fight.party_sight
    eyes = [*sight.eyes, *other_eyes] if fight.state.phase == "setup" else other_eyes
    remembered: Cells = fight.state.fog.ground
    return remembered | sight.ground(eyes)


def explored_areas(fight: AnyFight, other_eyes: Sequence[Point] = ()) -> list[Rect]:
    return _areas_of(explored(fight, other_eyes))


def known_terrain(fight: AnyFight, other_eyes: Sequence[Point] = ()) -> Layout:
    state = fight.state
    terrain: Layout = state.terrain
    if not state.fog.on:
        return terrain.as_it_seems
    remembered = _remembered(terrain, tuple(state.fog.as_last_seen))
    return _cut_to(remembered, explored(fight, other_eyes), fight.party_sight.opaque)


@lru_cache(maxsize=4)
def _areas_of(seen: Cells) -> list[Rect]:
    return seen.areas()


@lru_cache(maxsize=4)
def _remembered(terrain: Layout, as_last_seen: tuple[Patch, ...]) -> Layout:
    old = {patch.shape: patch for patch in as_last_seen}
    return Layout(old.get(patch.shape, patch) for patch in terrain) if old else terrain


@lru_cache(maxsize=4)
def _cut_to(terrain: Layout, seen: Cells, opaque: tuple[str, ...]) -> Layout:
    seeming = terrain.as_it_seems
    grades: defaultdict[tuple[str, float], set[Shape]] = defaultdict(set)
    for block in _blocks_under((area.grown(CELL) for area in _areas_of(seen)), seeming):
        if near := _patches_near(seeming, block):
            for patch, shape in _seen_in(block, near, seen.within(block.grown(MARGIN)), opaque):
                grades[patch.kind, patch.level].add(shape)
    # What blocks the view is drawn last. Seams and the order of painting would tell of the unseen.
    order = sorted(grades, key=lambda grade: (grade[0] in opaque, grade))
    return Layout(
        Patch.of(kind, shape, level)
        for kind, level in order
        for shape in joined(frozenset(grades[kind, level]))
    )


def _blocks_under(areas: Iterable[Rect], terrain: Layout) -> Iterator[Rect]:
    def across(low: float, high: float) -> range:
        return range(math.floor(low / BLOCK), math.floor(high / BLOCK) + 1)

    places: set[tuple[int, int]] = set()
    for area in areas if terrain else ():
        places.update(product(across(area.left, area.right), across(area.top, area.bottom)))
    return (Rect(x * BLOCK, y * BLOCK, (x + 1) * BLOCK, (y + 1) * BLOCK) for x, y in places)


@lru_cache(maxsize=BLOCKS_KEPT)
def _patches_near(terrain: Layout, block: Rect) -> Layout:
    return Layout(terrain.patches[number] for number in terrain.index.near(block.grown(MARGIN)))


@lru_cache(maxsize=BLOCKS_KEPT)
def _seen_in(
    block: Rect, patches: Layout, seen: Cells, opaque: tuple[str, ...]
) -> list[tuple[Patch, Shape]]:
    walls = patches.only(*opaque).index
    areas = seen.grown().within(block).areas()
    found: list[tuple[Patch, Shape]] = []
    for patch in patches:
        if line := _as_line(patch):
            is_near = seen.within(patch.area.grown(MARGIN))
            pieces = _pieces_of(line, block, walls) if is_near else []
            found += [(patch, each) for each in pieces if _is_faced(each, seen, walls)]
        elif patch.kind in opaque or _is_touched(patch.area, seen):
            found += [(patch, part) for area in areas if (part := _overlap(patch.area, area))]
    return found


def _as_line(patch: Patch) -> Segment | None:
    if isinstance(patch.shape, Segment):
        return patch.shape
    left, top, right, bottom = patch.area
    is_flat = left == right or top == bottom
    return Segment(Point(left, top), Point(right, bottom)) if is_flat else None


@lru_cache(maxsize=8192)
def _pieces_of(line: Segment, block: Rect, walls: Index) -> list[Segment]:
    """Cut at the cells' edges and where other walls meet it, since it may go on behind them."""
    if (part := line.inside(block)) is None:
        return []
    start, end = part
    cuts = {distance for _, span in walls.along(start, end) for distance in span}
    is_level = abs(end.x - start.x) >= abs(end.y - start.y)
    first, last = (start.x, end.x) if is_level else (start.y, end.y)
    low, high = sorted((first, last))
    for edge in range(math.floor(low / CELL) + 1, math.ceil(high / CELL)):
        cuts.add(part.length * (edge * CELL - first) / (last - first))
    points = [start.toward(end, each) for each in sorted({0.0, *cuts, part.length})]
    pieces = (Segment(*ends) for ends in pairwise(points))
    return [piece for piece in pieces if piece.length > TOLERANCE]


def _is_faced(piece: Segment, seen: Cells, walls: Index) -> bool:
    """Whether a cell that is seen lies beside a piece of a thin wall, with nothing between."""
    return any(cell in seen and _faces(cell, piece, walls) for cell in _cells_beside(piece))


@lru_cache(maxsize=16384)
def _cells_beside(piece: Segment) -> list[Cell]:
    (x, y), reach = piece.bounds.centre, 1.5 * CELL
    columns, rows = (range(*centred_in(each - reach, each + reach)) for each in (x, y))
    return list(product(columns, rows))


@lru_cache(maxsize=16384)
def _faces(cell: Cell, piece: Segment, walls: Index) -> bool:
    return walls.in_sight(Point(*map(centre_of, cell)), piece.bounds.centre)


def _is_touched(area: Rect, seen: Cells) -> bool:
    """Water that begins just behind a thin wall is not. A narrow strip may miss every centre."""
    is_narrow = min(area.right - area.left, area.bottom - area.top) < CELL
    return bool(seen.within(area.grown(CELL / 2) if is_narrow else area))


def _overlap(one: Rect, other: Rect) -> Rect | None:
    left, top = max(one.left, other.left), max(one.top, other.top)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    return Rect(left, top, right, bottom) if left < right and top < bottom else None
