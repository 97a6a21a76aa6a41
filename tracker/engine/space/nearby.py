"""Who is near a place. In a crowd, a rule asks this first and works only on the few it finds."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Protocol, TypeVar

from tracker.engine.space.geometry import TOLERANCE, Point
from tracker.engine.state import IN_THE_FIGHT, Combatant, F, State

CLOSE = 4.0  # In a melee, the search for the nearest foe seldom goes farther than this.
FEW = 16

F_co = TypeVar("F_co", bound=Combatant, covariant=True)


class Crowd(Protocol[F_co]):
    """As much of a fight as is needed here."""

    @property
    def state(self) -> "State[Any]": ...

    @property
    def fighters(self) -> Sequence[F_co]: ...

    def foes_of(self, fighter: Any) -> Sequence[F_co]: ...


def is_crowded(fight: Crowd[F]) -> bool:
    """Among fewer, going through everyone is quicker than narrowing them down."""
    return len(fight.state.combatants) > FEW


def everyone_within(fight: Crowd[F], centre: Point, distance: float) -> list[F]:
    (x, y), most = centre, distance + TOLERANCE
    left, top, right, bottom = x - most, y - most, x + most, y + most
    # Most of a crowd is ruled out by a comparison or two, which is far cheaper than a distance.
    return [
        each
        for each in fight.state.combatants.values()
        if top <= (down := each.y) <= bottom
        and left <= (across := each.x) <= right
        and math.hypot(across - x, down - y) <= most
    ]


def standing_within(fight: Crowd[F], centre: Point, distance: float) -> list[F]:
    """Those still in the fight who are at most this far from a place, as they were added."""
    return [each for each in everyone_within(fight, centre, distance) if each.takes_turns]


def foes_within(
    fight: Crowd[F], fighter: Combatant, distance: float, centre: Point | None = None
) -> list[F]:
    """The foes at most this far from a fighter, or from another place."""
    near, side = everyone_within(fight, centre or fighter.at, distance), fighter.side
    return [each for each in near if each.side != side and each.status in IN_THE_FIGHT]


def foes_along(
    fight: Crowd[F], fighter: Combatant, start: Point, end: Point, margin: float
) -> list[F]:
    """The foes in the rectangle round a line: all who are this near it, and maybe a few more."""
    (x, y), (end_x, end_y), side = start, end, fighter.side
    left, right = (x - margin, end_x + margin) if x < end_x else (end_x - margin, x + margin)
    top, bottom = (y - margin, end_y + margin) if y < end_y else (end_y - margin, y + margin)
    return [
        each
        for each in fight.state.combatants.values()
        if top <= each.y <= bottom
        and left <= each.x <= right
        and each.side != side
        and each.status in IN_THE_FIGHT
    ]


def foes_by_distance(fight: Crowd[F], fighter: Combatant) -> Iterator[F]:
    """The nearest first. In a crowd, the distant are sorted only if the search gets that far."""
    x, y = fighter.x, fighter.y

    def distance(foe: F) -> float:
        return math.hypot(foe.x - x, foe.y - y)

    def in_two_lots() -> Iterator[F]:
        close = sorted(foes_within(fight, fighter, CLOSE), key=distance)
        yield from close
        yield from sorted(fight.foes_of(fighter), key=distance)[len(close) :]

    if is_crowded(fight):
        return in_two_lots()
    return iter(sorted(fight.foes_of(fighter), key=distance))
