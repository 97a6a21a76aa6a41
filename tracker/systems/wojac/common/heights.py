"""Raised ground: its edges stop a walk, and jumping off one is a fall (lines 755-758)."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import figure, round_down
from tracker.engine.rule_numbers.terms import source_of
from tracker.engine.space.geometry import Point, Rect, cut_short
from tracker.systems.wojac.common.hardness_rolls import strike_the_ground
from tracker.systems.wojac.common.sheet import PRONE, Body, BodyFight
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.terrain import differ_by_more, height_at, is_on, ledges

BRINK = 0.02  # Metres from an edge at which a walk stops.


def rise_to(fight: BodyFight, jumper: Body, goal: Point) -> float:
    return height_at(fight, goal) - height_at(fight, jumper.at)


def height_to_clear(fight: BodyFight, jumper: Body, goal: Point) -> float:
    crossed = [ledge.level for _, ledge in ledges(fight).along(jumper.at, goal)]
    return max([height_at(fight, goal), *crossed]) - height_at(fight, jumper.at)


def ledges_to_skirt(fight: BodyFight, start: Point, goal: Point) -> list[Rect]:
    """Those at neither end's height, which a way between the two must go round."""
    if "ledge" not in fight.state.terrain.kinds:
        return []
    found = ledges(fight)
    low, high = sorted([height_at(fight, start), height_at(fight, goal)])
    step = fight.rules.movement.highest_step
    return [ledge.area for ledge in found if not low - step <= ledge.level <= high + step]


def up_to_an_edge(fight: BodyFight, route: Sequence[Point]) -> list[Point]:
    """As much of a route as can be walked without a rise or a drop."""
    if "ledge" not in fight.state.terrain.kinds:
        return list(route)
    found, step, walked = ledges(fight), fight.rules.movement.highest_step, 0.0
    for start, end in pairwise(route):
        length = start.distance_to(end)
        spans = [span for span, _ in found.along(start, end)]
        for edge in sorted({edge for span in spans for edge in span}):
            before, after = max(0, edge - BRINK), min(length, edge + BRINK)
            if differ_by_more(fight, start.toward(end, before), start.toward(end, after), step):
                return cut_short(route, walked + before)
        walked += length
    return list(route)


def landing_share(rise: float, jump_height: float) -> float:
    """How many times a jump's base cost is added for landing higher or lower."""
    if jump_height <= 0:
        return 0.0
    if rise < 0:
        return 2 * -rise / jump_height
    if rise < jump_height / 2:
        return 0
    return 0.5 if rise <= jump_height * 0.75 else 1


def is_hard_fall(fight: BodyFight, landing: Point, drop: float) -> bool:
    return drop > fight.rules.movement.safe_fall and not is_on(fight, landing, "water")


def fall(fight: BodyFight, body: Body, drop: float) -> Rule[None]:
    """Past a safe height the ground strikes as a blunt weapon: the legs, or at worst the head."""
    movement = fight.rules.movement
    if body.status == "dead" or not is_hard_fall(fight, body.at, drop):
        return
    fight.log(f"{body.name} falls {figure(drop, 1)} m", public=True)
    body.gain(PRONE)
    source = source_of(movement, "fall_hardness")
    height = Term("the height", round_down(drop * movement.fall_hardness), source)
    part: Part = "head" if drop >= movement.deadly_fall else "leg"
    hardness, purpose = Sum.of("Hardness", height), "for the hardness of the fall"
    yield from strike_the_ground(
        fight, body, part, body, lambda: hardness, key="fall", purpose=purpose
    )
