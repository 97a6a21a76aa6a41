"""Planning a walk, a curve or a jump, and what it will cost (449-452, 463-465)."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.numbers import round_up
from tracker.engine.space.geometry import TOLERANCE, Point, cut_short, length_of
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.heights import rise_to, up_to_an_edge
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.pathfinding import way_away, way_within, why_not_leap
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.common.terrain import impassable
from tracker.systems.wojac.countdown import prices
from tracker.systems.wojac.countdown.rates import cover, rate, rate_of
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Leg, Motion, Walk

SHORTEST = 0.005  # Metres.
INSIDE = 0.15  # Metres within a reach at which to stop, so that a shuffle does not escape it.
CHORD = 15  # Degrees of a curve that are walked as a straight line.


class Plan(NamedTuple):
    """A walk that has not been declared. The first term of its cost is paid before it begins."""

    walk: Walk
    cost: Sum
    path: list[Point]

    @property
    def length(self) -> float:
        return length_of(self.path)


def why_not_walk(fight: CountdownFight, walker: Fighter) -> str | None:
    return why_immobile(fight, walker, abilities_of(fight.rules, walker))


def why_immobile(fight: CountdownFight, walker: Fighter, abilities: Abilities) -> str | None:
    if abilities.stuck:
        return f"{walker.name} is {abilities.stuck}"
    if walker.entangling:
        return f"{walker.name}'s cord is tangled"
    if rate_of(fight.rules, abilities, walker.movement, "walking").total <= 0:
        return f"{walker.name} is too laden, or too unskilled, to walk"
    return None


def why_not_go(fight: CountdownFight, walker: Fighter, plan: Plan) -> str | None:
    if reason := why_not_walk(fight, walker):
        return reason
    return None if plan.walk.legs else f"{walker.name} has no way to get any nearer"


def leg_points(fight: CountdownFight, walker: Fighter, path: Sequence[Point]) -> int:
    return max(1, round_up(cover(fight, walker, path)[1] - 0.001))


def _within_means(fight: CountdownFight, walker: Fighter, way: Sequence[Point]) -> list[Point]:
    """A path is cut short where this round's points and the next one's would run out."""
    if len(way) < 2:
        return [walker.at]
    metres, _ = cover(fight, walker, way, fight.state.count + walker.allowance)
    path = [walker.at]
    for point in cut_short(way, metres + TOLERANCE)[1:]:
        if point.distance_to(path[-1]) > SHORTEST:
            path.append(point.quantised())
    return path


def plan_walk(fight: CountdownFight, walker: Fighter, way: Sequence[Point]) -> Plan:
    """Each corner is a change of direction, and is paid for when it is reached."""
    path = _within_means(fight, walker, way)
    lines = [Motion(kind="straight", heading=prices.heading(*ends)) for ends in pairwise(path)]
    first = lines[0] if lines else Motion(kind="straight")
    corners = pairwise(lines)
    turns = [prices.change_cost(fight.rules, walker, will, was).value for was, will in corners]
    legs = [
        Leg(path=[end], turn=int(turn)) for end, turn in zip(path[1:], [0, *turns], strict=False)
    ]
    cost = Sum.of(
        prices.COST,
        prices.change_cost(fight.rules, walker, first),
        Term("travel", sum(leg_points(fight, walker, ends) for ends in pairwise(path))),
        Term("corners", sum(turns)),
    )
    return Plan(Walk(motion=first, legs=legs), cost, path)


def striking_gap(strike: Strike) -> float:
    span = strike.means.span
    return max((span.near + span.far) / 2, span.far - INSIDE)


def plan_approach(fight: CountdownFight, walker: Fighter, target: Fighter, gap: float) -> Plan:
    plan = plan_walk(fight, walker, way_within(fight, walker, target.at, gap - SHORTEST))
    plan.walk.target, plan.walk.gap = target.id, gap
    return plan


def plan_retreat(fight: CountdownFight, walker: Fighter) -> Plan:
    """As far as a round's points go."""
    length = rate(fight.rules, walker).total * walker.allowance
    dangers = [foe.at for foe in fight.foes_of(walker)]
    return plan_walk(fight, walker, way_away(fight, walker, length, dangers))


def plan_curve(fight: CountdownFight, walker: Fighter, centre: Point, degrees: float) -> Plan:
    """Round a centre, clockwise if the angle is positive, until something is in the way."""
    radius, begins = walker.at.distance_to(centre), prices.heading(centre, walker.at)
    blocks = impassable(fight, walker)
    chords, way = round_up(abs(degrees) / CHORD), [walker.at]
    for chord in range(1, chords + 1):
        angle = begins + math.radians(degrees) * chord / chords
        point = Point(centre.x + radius * math.cos(angle), centre.y + radius * math.sin(angle))
        if blocks.clear_for(way[-1], point) is not None:
            break
        way.append(point)
    path = _within_means(fight, walker, up_to_an_edge(fight, way))
    tangent = round(begins + math.copysign(math.pi / 2, degrees), 6)
    motion = Motion(kind="circle", heading=tangent, centre=centre, clockwise=degrees > 0)
    travel = Term("travel", leg_points(fight, walker, path))
    legs = [Leg(path=path[1:])] if len(path) > 1 else []
    cost = Sum.of(prices.COST, prices.change_cost(fight.rules, walker, motion), travel)
    return Plan(Walk(motion=motion, legs=legs), cost, path)


def longest_jump(fight: CountdownFight, jumper: Fighter) -> float:
    """From a running start it is at the running speed (337)."""
    abilities = abilities_of(fight.rules, jumper)
    running = rate(fight.rules, jumper).total * jumper.allowance / ROUND_SECONDS
    under_way = jumper.motion.heading is not None
    return max(running if under_way else 0, abilities.jump_speed.total) * abilities.air_time


def why_not_jump(
    fight: CountdownFight, jumper: Fighter, goal: Point, rise: float | None = None
) -> str | None:
    abilities = abilities_of(fight.rules, jumper)
    if reason := why_not_walk(fight, jumper):
        return reason
    if abilities.hampered or abilities.lame:
        return f"{jumper.name} is in no state to jump"
    return why_not_leap(fight, jumper, goal, longest_jump(fight, jumper), rise or 0)


def plan_jump(
    fight: CountdownFight, jumper: Fighter, goal: Point, rise: float | None = None
) -> Plan:
    """Unless the rise is given, it is read from the map."""
    rules, length = fight.rules, jumper.at.distance_to(goal)
    rise = rise_to(fight, jumper, goal) if rise is None else rise
    air = max(1, round_up(abilities_of(rules, jumper).air_time * jumper.allowance / ROUND_SECONDS))
    landing = prices.landing_cost(rules, jumper, rise)
    if length <= SHORTEST:
        take_off = prices.take_off_cost(rules, jumper, prices.STILL)
        walk = Walk(motion=prices.STILL, legs=[], flight=0, landing=int(landing.value), drop=-rise)
        first = Term("taking off, and in the air", take_off.value + air)
        return Plan(walk, Sum.of(prices.COST, first, landing), [jumper.at])
    motion = Motion(kind="straight", heading=prices.heading(jumper.at, goal), landed=True)
    legs = [Leg(path=[goal.quantised()])]
    walk = Walk(
        motion=motion, legs=legs, flight=length / air, landing=int(landing.value), drop=-rise
    )
    flight = Term("in the air", air, HOUSE)
    cost = Sum.of(prices.COST, prices.take_off_cost(rules, jumper, motion), flight, landing)
    return Plan(walk, cost, [jumper.at, goal])
