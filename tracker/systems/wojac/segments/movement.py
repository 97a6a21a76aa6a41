"""Walking and jumping, stopping wherever someone may strike (27-34, 79, 518-519)."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from tracker.engine.actions.questions import Rule
from tracker.engine.space.geometry import (
    TOLERANCE,
    Point,
    circle_entry,
    distance_from_line,
    leads_toward,
)
from tracker.engine.space.nearby import foes_within, is_crowded
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.reach import Means, ReachRange
from tracker.systems.wojac.common.sheet import HELD, PRONE
from tracker.systems.wojac.common.terrain import can_shoot, can_touch, speed_over, stretches
from tracker.systems.wojac.common.weapon_contact import longest_lunge
from tracker.systems.wojac.segments.following import (
    close_and_strike,
    followers_of,
    in_initiative_order,
    keep_pace,
)
from tracker.systems.wojac.segments.opportunity import lunge_length, offer_lunge, offer_opportunity
from tracker.systems.wojac.segments.opportunity_limits import openings
from tracker.systems.wojac.segments.points import log_walk, spend_mp, why_not_walk
from tracker.systems.wojac.segments.state import Fighter, WojacFight

GLIMPSE = 0.1  # Metres between the places at which someone may come into sight.
NEAR_ENOUGH = 1e-4


class Threat(NamedTuple):
    """A place along a line at which someone gets a chance."""

    after: float  # Metres from its start.
    who: Fighter
    kind: Literal["opportunity", "lunge", "last chance"]
    weapon: str = ""


def threats_along(
    fight: WojacFight, walker: Fighter, start: Point, end: Point, declined: Collection[str] = ()
) -> list[Threat]:
    """Entering a range provokes; leaving never does. The nearest come first, by initiative."""
    if is_crowded(fight):
        farthest = start.distance_to(end) + longest_lunge(fight) + GLIMPSE
        foes = foes_within(fight, walker, farthest, start)
    else:
        foes = fight.foes_of(walker)
    foes = [foe for foe in foes if foe.id not in declined and _may_threaten(fight, foe, start, end)]
    if not foes:
        return []
    found: list[Threat] = []
    for foe in in_initiative_order(fight, foes):
        found += _threats_from(fight, foe, walker, start, end)
    return sorted(found, key=lambda threat: round(threat.after, 4))


def _may_threaten(fight: WojacFight, foe: Fighter, start: Point, end: Point) -> bool:
    """Most lines keep out of a foe's reach or lead away from him, which is quick to tell."""
    if foe.opportunity == foe.lunges == "never":
        return False
    abilities, here = abilities_of(fight.rules, foe), foe.at
    reach = abilities.reach if foe.lunges == "never" else abilities.lunge_reach
    if not (abilities.shoots or distance_from_line(start, end, here) <= reach + NEAR_ENOUGH):
        return False
    return leads_toward(start, end, here) or not can_touch(fight, here, start)


def _threats_from(
    fight: WojacFight, foe: Fighter, walker: Fighter, start: Point, end: Point
) -> Iterator[Threat]:
    # Only a strike or a trip is worth stopping for; the rest are offered along with them.
    ways = [
        each for each in openings(fight, foe, walker) if each[0].family or each[0].attack == "trip"
    ]
    here = foe.at
    if foe.opportunity != "never":
        nearest = distance_from_line(start, end, here)
        entries = [
            (entry, way.weapon)
            for way, span in ways
            if nearest <= span.far + NEAR_ENOUGH
            and (entry := _entry(fight, here, way, span, start, end)) is not None
        ]
        if entries:
            after, weapon = min(entries, key=lambda each: each[0])
            yield Threat(after, foe, "opportunity", weapon)
    if foe.lunges == "never":
        return
    reaches = [span.far for way, span in ways if not way.is_ranged]
    if reaches and (step := lunge_length(fight, foe)):
        entry = circle_entry(start, end, here, max(reaches) + step)
        if entry is not None and can_touch(fight, here, start.toward(end, entry)):
            yield Threat(entry, foe, "lunge")


def _entry(
    fight: WojacFight, here: Point, means: Means, span: ReachRange, start: Point, end: Point
) -> float | None:
    """Where a line enters a range: by crossing its edge, or by coming out from behind a wall."""
    crossing = circle_entry(start, end, here, span.far)
    if crossing is None and here.distance_to(start) > span.far + TOLERANCE:
        return None
    has_line = can_shoot if means.is_missile else can_touch
    if has_line(fight, here, start.toward(end, crossing or 0)):
        return crossing
    after, length = crossing or 0.0, start.distance_to(end)
    while after < length:
        after = min(length, after + GLIMPSE)
        point = start.toward(end, after)
        if span.holds(here.distance_to(point)) and has_line(fight, here, point):
            return after
    return None


def provoked_by(fight: WojacFight, walker: Fighter, path: Sequence[Point]) -> list[Fighter]:
    """Whoever would get a chance along a path."""
    threats = [each for leg in pairwise(path) for each in threats_along(fight, walker, *leg)]
    return list({threat.who.id: threat.who for threat in threats}.values())


def _last_chances(fight: WojacFight, walker: Fighter, end: Point) -> Iterator[Threat]:
    """A follower who keeps within reach may strike as the movement points run out (26)."""
    for follower in followers_of(fight, walker):
        abilities, following = abilities_of(fight.rules, follower), follower.following
        if following and following.gap <= abilities.reach and follower.ap > 0 and follower.mp > 0:
            limit = following.gap + follower.mp * abilities.speed.total
            back = circle_entry(end, walker.at, follower.at, limit)
            if back is not None and (after := walker.at.distance_to(end) - back) > NEAR_ENOUGH:
                yield Threat(after, follower, "last chance")


class Journey:
    """One walk or jump. It is logged in pieces, between the chances that it gives."""

    def __init__(self, fight: WojacFight, walker: Fighter, verb: str) -> None:
        self.fight, self.walker, self.verb = fight, walker, verb
        self.trail = [walker.at]
        self.declined: set[str] = set()
        self.began = walker.status, walker.has(PRONE)

    @property
    def goes_on(self) -> bool:
        """Whoever is felled, tripped or made to flee stops where he is."""
        return self.began == (self.walker.status, self.walker.has(PRONE))

    def advance(self, goal: Point, points_per_metre: float) -> Rule[None]:
        """Go toward the goal as far as the next threat, and settle that."""
        fight, walker = self.fight, self.walker
        start = walker.at
        threats = threats_along(fight, walker, start, goal, self.declined)
        threats += _last_chances(fight, walker, goal)
        length = min([start.distance_to(goal), *(threat.after for threat in threats)])
        self._step_to(start.toward(goal, length))
        if points_per_metre:
            cost = length * points_per_metre
            spend_mp(walker, walker.mp if walker.mp - cost < TOLERANCE else cost)
        for threat in threats:
            if threat.after <= length + NEAR_ENOUGH and walker.takes_turns:
                self.report(_into(threat))
                yield from self._face(threat)

    def _step_to(self, point: Point) -> None:
        walker = self.walker
        if held := self.fight.find(walker.holding):
            gap = walker.distance_to(held)
            behind = point.toward(held.at, gap)
            held.place(behind if can_touch(self.fight, point, behind) else walker.at)
        walker.place(point)
        self.trail.append(walker.at)

    def report(self, where: str = "") -> None:
        if len(self.trail) > 1:
            log_walk(self.fight, self.walker, self.trail, self.verb, where)
            self.trail = [self.walker.at]
            keep_pace(self.fight, self.walker)

    def _face(self, threat: Threat) -> Rule[None]:
        fight, walker, foe = self.fight, self.walker, threat.who
        if threat.kind == "last chance":
            yield from close_and_strike(fight, foe, walker, "before falling behind")
        elif threat.kind == "lunge":
            yield from offer_lunge(fight, foe, walker, "on the way in")
        elif not (yield from offer_opportunity(fight, foe, walker, "on the way in")):
            self.declined.add(foe.id)


def _into(threat: Threat) -> str:
    if threat.kind == "opportunity" and threat.weapon:
        return f"into the reach of {threat.who.name}'s {threat.weapon}"
    return {
        "opportunity": f"into {threat.who.name}'s reach",
        "lunge": f"to within a lunge of {threat.who.name}",
        "last chance": "",
    }[threat.kind]


def walk(fight: WojacFight, walker: Fighter, path: Sequence[Point]) -> Rule[None]:
    """Walk a path as far as the movement points go. Walking never overdraws them (34)."""
    journey = Journey(fight, walker, "crawls" if walker.has(PRONE) else "walks")
    fight.state.this_turn.walks += 1
    for end, ground in stretches(fight, path):
        while journey.goes_on and (left := (here := walker.at).distance_to(end)) > TOLERANCE:
            speed = speed_over(abilities := abilities_of(fight.rules, walker), ground)
            if speed * walker.mp <= TOLERANCE or why_not_walk(fight, walker, abilities):
                journey.report()
                return
            goal = here.toward(end, min(left, speed * walker.mp))
            yield from journey.advance(goal, 1 / speed)
    journey.report()


def go_regardless(
    fight: WojacFight, walker: Fighter, path: Sequence[Point], verb: str
) -> Rule[None]:
    """A jump, which is paid for beforehand and cannot stop in the air (465); or a forced walk."""
    journey = Journey(fight, walker, verb)
    for end in path[1:]:
        while (
            walker.takes_turns and not walker.has(HELD) and walker.at.distance_to(end) > TOLERANCE
        ):
            yield from journey.advance(end, 0)
    journey.report()
