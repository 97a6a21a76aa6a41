"""The terrain as players know it: cut to the ground that they have seen, in one standard form.

A wall stands just beyond the last cell that is seen, so the map is cut a cell further out.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from typing import NamedTuple, TypeAlias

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

Piece: TypeAlias = tuple[Patch, Shape]  # A patch, and a part of it that is known.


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


class _Cut(NamedTuple):
    """The terrain as it is known from some ground, and what each block gives to that."""

    seen: Cells
    blocks: Mapping[Rect, list[Piece]]
    known: Layout


@lru_cache(maxsize=4)
def _latest_cut(terrain: Layout, opaque: tuple[str, ...]) -> deque[_Cut]:
    return deque([_Cut(Cells({}), {}, Layout())], maxlen=1)


@lru_cache(maxsize=4)
def _cut_to(terrain: Layout, seen: Cells, opaque: tuple[str, ...]) -> Layout:
    """Only the blocks near where the ground differs from that of the latest cut are done again."""
    seeming, latest = terrain.as_it_seems, _latest_cut(terrain, opaque)
    last = latest[0]
    blocks = dict(last.blocks)
    changes = (area.grown(MARGIN) for area in (seen ^ last.seen).areas())
    for block in _blocks_under(changes, seeming):
        near = _patches_near(seeming, block)
        if near and (pieces := _seen_in(block, near, seen.within(block.grown(MARGIN)), opaque)):
            blocks[block] = pieces
        else:
            blocks.pop(block, None)
    known = last.known if blocks == last.blocks else _put_together(blocks.values(), opaque)
    latest.append(_Cut(seen, blocks, known))
    return known


def _put_together(blocks: Iterable[list[Piece]], opaque: tuple[str, ...]) -> Layout:
    grades: defaultdict[tuple[str, float], list[Shape]] = defaultdict(list)
    for patch, shape in chain(*blocks):
        grades[patch.kind, patch.level].append(shape)
    # What blocks the view is drawn last. Seams and the order of painting would tell of the unseen.
    order = sorted(grades, key=lambda grade: (grade[0] in opaque, grade))
    return Layout(
        _patch_of(kind, shape, level)
        for kind, level in order
        for shape in joined(frozenset(grades[kind, level]))
    )


@lru_cache(maxsize=8192)
def _patch_of(kind: str, shape: Shape, level: float) -> Patch:
    """Most were known a step ago, and keep what was worked out about them."""
    return Patch.of(kind, shape, level)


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
def _seen_in(block: Rect, patches: Layout, seen: Cells, opaque: tuple[str, ...]) -> list[Piece]:
    walls = patches.only(*opaque).index
    lines, solids = _lines_and_solids(block, patches)
    found: list[Piece] = []
    cells = set(seen) if lines else set()
    for patch, line, around in lines:
        for piece, beside in () if around.isdisjoint(cells) else _pieces_of(line, walls):
            if any(_faces(cell, piece, walls) for cell in beside & cells):
                found.append((patch, piece))
    areas = seen.grown().within(block).areas() if solids else []
    for patch in solids:
        if patch.kind in opaque or _is_touched(patch.area, seen):
            found += [(patch, part) for area in areas if (part := _overlap(patch.area, area))]
    return found


@lru_cache(maxsize=BLOCKS_KEPT)
def _lines_and_solids(
    block: Rect, patches: Layout
) -> tuple[list[tuple[Patch, Segment, frozenset[Cell]]], list[Patch]]:
    """Each line has its part in the block, and the cells from which that might be seen."""
    lines, solids = [], []
    for patch in patches:
        if (line := _as_line(patch)) is None:
            solids.append(patch)
        elif part := line.inside(block):
            lines.append((patch, part, _cells_in(part.bounds.grown(MARGIN))))
    return lines, solids


def _as_line(patch: Patch) -> Segment | None:
    if isinstance(patch.shape, Segment):
        return patch.shape
    left, top, right, bottom = patch.area
    is_flat = left == right or top == bottom
    return Segment(Point(left, top), Point(right, bottom)) if is_flat else None


@lru_cache(maxsize=8192)
def _pieces_of(part: Segment, walls: Index) -> list[tuple[Segment, frozenset[Cell]]]:
    """Cut at the cells' edges and where other walls meet it, since it may go on behind them.

    Each piece comes with the cells that lie beside it.
    """
    start, end = part
    cuts = {distance for _, span in walls.along(start, end) for distance in span}
    is_level = abs(end.x - start.x) >= abs(end.y - start.y)
    first, last = (start.x, end.x) if is_level else (start.y, end.y)
    low, high = sorted((first, last))
    for edge in range(math.floor(low / CELL) + 1, math.ceil(high / CELL)):
        cuts.add(part.length * (edge * CELL - first) / (last - first))
    points = [start.toward(end, each) for each in sorted({0.0, *cuts, part.length})]
    pieces = (Segment(*ends) for ends in pairwise(points))
    return [(piece, _cells_beside(piece)) for piece in pieces if piece.length > TOLERANCE]


def _cells_beside(piece: Segment) -> frozenset[Cell]:
    middle = piece.bounds.centre
    return _cells_in(Rect(*middle, *middle).grown(1.5 * CELL))


def _cells_in(area: Rect) -> frozenset[Cell]:
    columns, rows = centred_in(area.left, area.right), centred_in(area.top, area.bottom)
    return frozenset(product(range(*columns), range(*rows)))


@lru_cache(maxsize=16384)
def _faces(cell: Cell, piece: Segment, walls: Index) -> bool:
    """Whether nothing lies between a cell and a piece of a thin wall."""
    return walls.in_sight(Point(*map(centre_of, cell)), piece.bounds.centre)


def _is_touched(area: Rect, seen: Cells) -> bool:
    """Water that begins just behind a thin wall is not. A narrow strip may miss every centre."""
    is_narrow = min(area.right - area.left, area.bottom - area.top) < CELL
    return bool(seen.within(area.grown(CELL / 2) if is_narrow else area))


def _overlap(one: Rect, other: Rect) -> Rect | None:
    left, top = max(one.left, other.left), max(one.top, other.top)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    return Rect(left, top, right, bottom) if left < right and top < bottom else None
