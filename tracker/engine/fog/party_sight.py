"""What the party sees now: a line from any conscious player character, past walls and doors."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from tracker.engine.space.cells import Cells
from tracker.engine.space.field_of_view import field_of_view, in_the_open
from tracker.engine.space.geometry import Point
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Layout
from tracker.engine.state import Combatant, State, Status

CONSCIOUS: tuple[Status, ...] = ("active", "fleeing", "yielded")
STRIDE = 1.0  # A walker looks round this often.
MOST_STRIDES = 100  # In one straight line, however long.
LOOKS_KEPT = 64

# The ground that was remembered after the last look, and some of the views that it holds.
_last_look: deque[tuple[dict[str, str], list[tuple[Index, Point]]]] = deque([({}, [])], maxlen=1)


class PartySight:
    """Worked out from where everyone stands at the moment of asking, with fog on or off."""

    def __init__(self, state: "State[Any]", opaque: tuple[str, ...]) -> None:
        self.state = state
        self.opaque = opaque  # The kinds of terrain that block sight.

    @property
    def walls(self) -> Index:
        return walls_of(self.state.terrain, self.opaque)

    @property
    def eyes(self) -> list[Point]:
        return [each.at for each in self.state.combatants.values() if is_lookout(each)]

    def is_clear(self, one: Point, other: Point) -> bool:
        """Whether anyone at one of these points would see the other."""
        return is_clear(self.walls, one, other)

    def reaches(self, point: Point) -> bool:
        walls = self.walls
        return any(is_clear(walls, eye, point) for eye in self.eyes)

    def sees(self, fighter: Combatant) -> bool:
        """Whether players are shown this fighter."""
        if fighter.hidden:
            return False
        return fighter.player or not self.state.fog.on or self.reaches(fighter.at)

    def in_view(self) -> set[str]:
        """The ids of all whom players are shown, with fog on."""
        walls, eyes = self.walls, self.eyes
        return {
            each.id
            for each in self.state.combatants.values()
            if not each.hidden and (each.player or any(is_clear(walls, e, each.at) for e in eyes))
        }

    def remember(self, eyes: Sequence[Point]) -> None:
        """Add what is in view from these points to the ground that the party has seen."""
        walls, fog = self.walls, self.state.fog
        # Most of the party has not moved since the last look, and the ground is as that left it.
        seen, taken_in = _last_look[0]
        taken_in = taken_in[-LOOKS_KEPT:] if seen == fog.seen else []
        for eye in eyes:
            if fog.as_last_seen or (walls, eye) not in taken_in:
                fog.take_in(field_of_view(walls, eye))
                taken_in.append((walls, eye))
        _last_look.append((dict(fog.seen), taken_in))

    def ground(self, eyes: Sequence[Point] | None = None) -> Cells:
        """What is in view, from these points or else from where the party stands."""
        return _in_view_of(self.walls, tuple(self.eyes if eyes is None else eyes))


def is_lookout(fighter: Combatant) -> bool:
    return fighter.player and fighter.status in CONSCIOUS


def strides(path: Sequence[Point]) -> Iterator[Point]:
    """The points of a walk from which its walker looks round, and at which they may be seen."""
    yield from path[:1]
    for start, end in pairwise(path):
        length = start.distance_to(end)
        count = min(math.ceil(length / STRIDE), MOST_STRIDES)
        yield from (start.toward(end, length * each / count) for each in range(1, count))
        yield end


@lru_cache(maxsize=4)
def walls_of(terrain: Layout, opaque: tuple[str, ...]) -> Index:
    """What passes for a wall blocks the view as one would."""
    return Layout(each for each in terrain if each.seems_a_wall or each.kind in opaque).index


@lru_cache(maxsize=8)
def _in_view_of(walls: Index, eyes: tuple[Point, ...]) -> Cells:
    cells = Cells({})
    for eye in eyes:
        cells |= field_of_view(walls, eye)
    return cells


@lru_cache(maxsize=8192)
def is_clear(walls: Index, one: Point, other: Point) -> bool:
    """Unlike a blow, sight does not pass through the wall that someone has been put inside."""
    start, end = in_the_open(walls, one), in_the_open(walls, other)
    return start is not None and end is not None and not walls.blocks(start, end)
