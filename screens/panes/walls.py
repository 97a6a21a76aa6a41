"""What the camera and the rings know of a map's walls. It all comes from the viewer's own board."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import shape_in
from tracker.engine.space.sight import Sight
from tracker.engine.space.spatial_index import Index, index_of
from tracker.engine.views.board import Ground

OPAQUE = ("wall", "door", "secret door")
# Fewer blocks than this, or thinner ones, were painted by hand and lie on no grid.
LEAST_FOR_A_GRID, LEAST_SQUARE = 4, 0.9
SIGHTS_KEPT = 64
NEARBY = 5.0  # The floor of a reach is asked about cell by cell, and little beyond it.


class Walls:
    """The walls and shut doors among a board's ground."""

    def __init__(self, ground: Sequence[Ground]) -> None:
        self.ground = ground
        self.pieces = [patch for patch in ground if patch.kind in OPAQUE]

    def __bool__(self) -> bool:
        return bool(self.pieces)

    @cached_property
    def extent(self) -> Rect | None:
        """Of all the ground, and not of the walls alone."""
        corners = [corner for patch in self.ground for corner in patch.area.corners]
        return Rect.around(corners) if corners else None

    @cached_property
    def density(self) -> float:
        """How much of the level is wall, from 0 to 1."""
        covered = sum(_size(patch.area) for patch in self.pieces if not patch.diagonal)
        return covered / _size(self.extent) if covered and self.extent else 0

    @cached_property
    def square(self) -> Rect | None:
        """One square of the grid that the walls were drawn on, if they were."""
        blocks = [patch.area for patch in self.pieces if not patch.diagonal]
        sizes = [thickness(block) for block in blocks]
        counts = Counter(size for size in sizes if size >= LEAST_SQUARE)
        common = [size for size, count in counts.items() if count >= LEAST_FOR_A_GRID]
        if (size := min(common, default=None)) is None:
            return None
        left, top, _, _ = blocks[sizes.index(size)]
        return Rect(left, top, left + size, top + size)

    @cached_property
    def _index(self) -> Index:
        return index_of(tuple(shape_in(patch.area, patch.diagonal) for patch in self.pieces))

    def sight_from(self, eye: Point) -> Callable[[Point], bool]:
        """A test of whether a point is seen from there."""
        return _sight(self._index, eye)


def _size(area: Rect) -> float:
    return (area.right - area.left) * (area.bottom - area.top)


def thickness(area: Rect) -> float:
    return round(min(area.right - area.left, area.bottom - area.top), 4)


def walls_of(ground: Sequence[Ground]) -> Walls:
    """The same object for the same ground, so that what is worked out about it is kept."""
    # Comparing a dungeon's pieces with themselves is far quicker than hashing them.
    pieces = tuple(ground)
    walls = next((each for each in _latest if each.ground == pieces), None)
    if walls is None:
        _latest.appendleft(walls := Walls(pieces))
    return walls


_latest: deque[Walls] = deque(maxlen=4)


@lru_cache(maxsize=SIGHTS_KEPT)
def _sight(index: Index, eye: Point) -> Callable[[Point], bool]:
    # A Sight needs an eye in the open, and the GM may put someone inside a wall.
    if index.at(eye):
        return partial(index.in_sight, eye)
    return Sight(index, eye, as_far_as=NEARBY).reaches
