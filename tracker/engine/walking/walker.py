"""Someone on foot, and whom they can touch."""

from typing import ClassVar, TypeVar

from tracker.engine.fight import AnyFight, Fight
from tracker.engine.fight_log import S
from tracker.engine.numbers import figure
from tracker.engine.rule_numbers.rules import R
from tracker.engine.space.geometry import TOLERANCE, Point
from tracker.engine.space.nearby import foes_within
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Layout
from tracker.engine.state import Combatant, key

PRONE = "prone"


class Walker(Combatant):
    in_plain_sight: ClassVar[tuple[str, ...]] = ("reach",)

    pace: float = key("sheet", 6.0, "Pace", "The metres walked in a turn.", ge=0, le=1000)
    reach: float = key("sheet", 1.5, "Reach", "In metres, centre to centre.", ge=1, le=1000)
    walked: float = key("fight", 0.0, "Walked", "How much of this turn's pace is spent.", ge=0)


W = TypeVar("W", bound=Walker)


def metres(distance: float) -> str:
    return f"{figure(distance, 1)} m"


def nearest_foes(fight: Fight[S, W, R], walker: W) -> list[W]:
    return sorted(fight.foes_of(walker), key=walker.distance_to)


def walls(fight: AnyFight) -> Index:
    terrain: Layout = fight.state.terrain
    return terrain.only("wall").index


def spans(fight: AnyFight, reach: float, start: Point, end: Point) -> bool:
    """Whether a reach of this length gets from one point to the other."""
    return start.distance_to(end) <= reach + TOLERANCE and walls(fight).in_sight(start, end)


def reaches(fight: AnyFight, walker: Walker, other: Combatant) -> bool:
    return spans(fight, walker.reach, walker.at, other.at)


def foes_reaching(fight: Fight[S, W, R], walker: W) -> list[W]:
    """The foes who have this walker in their reach."""
    longest = max([each.reach for each in fight.fighters])
    return [foe for foe in foes_within(fight, walker, longest) if reaches(fight, foe, walker)]


def why_out_of_reach(fight: AnyFight, walker: Walker, other: Combatant) -> str | None:
    if reaches(fight, walker, other):
        return None
    if (distance := walker.distance_to(other)) <= walker.reach + TOLERANCE:
        return f"A wall stands between {walker.name} and {other.name}"
    reach = f"{walker.name}'s reach of {figure(walker.reach)} m"
    return f"{other.name} is {figure(distance)} m away, beyond {reach}"


def why_not_strike(fight: AnyFight, walker: Walker, target: Combatant) -> str | None:
    if target.side == walker.side:
        return f"{target.name} is on {walker.name}'s side"
    if target.status in ("yielded", "dead", "escaped"):
        return f"{target.name} is out of the fight: {target.status}"
    return why_out_of_reach(fight, walker, target)
