"""Walks under way, and followers keeping pace: a point's travel for each point of the count."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.actions.questions import Rule
from tracker.engine.log.entries import Moved
from tracker.engine.numbers import figure, round_up
from tracker.engine.space.geometry import TOLERANCE, Point, length_of
from tracker.engine.space.nearby import foes_within
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.heights import fall
from tracker.systems.wojac.common.pathfinding import elbow_room, straight_way
from tracker.systems.wojac.common.sheet import PRONE
from tracker.systems.wojac.common.terrain import SOLID, blocks, can_touch
from tracker.systems.wojac.countdown.movement_plans import SHORTEST, leg_points
from tracker.systems.wojac.countdown.prices import STILL, heading
from tracker.systems.wojac.countdown.rates import cover
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Motion, Walk


def when(count: int) -> str:
    """A count, as in 'it lands at 40'."""
    return f"at {count}" if count >= 0 else f"{-count} into debt"


def points_on(fight: CountdownFight, walker: Fighter, walk: Walk, path: Sequence[Point]) -> int:
    if walk.flight:
        return max(1, round_up(length_of(path) / walk.flight - 0.001))
    return leg_points(fight, walker, path)


def retime(fight: CountdownFight, walker: Fighter) -> None:
    """Foresee the end of a walk afresh, since a boost or a wound changes its pace (421)."""
    if (walk := walker.walk) is None:
        return
    ends, start = min(fight.state.count, walk.resumes) - walk.landing, walker.at
    for leg in walk.legs:
        ends -= leg.turn + points_on(fight, walker, walk, [start, *leg.path])
        start = leg.path[-1]
    walker.spend(walk.ends - ends)
    walk.ends = ends


def break_off(fight: CountdownFight, walker: Fighter) -> None:
    """Only the ground that was covered is paid for (451), and any change of direction begun."""
    if walk := walker.walk:
        walker.spend(walk.ends - min(fight.state.count, walk.resumes))
        log_trail(fight, walker)
        walker.walk = None


def bring_up_short(fight: CountdownFight, walker: Fighter) -> None:
    """Stop someone who has no say in it, and so pays nothing for stopping."""
    break_off(fight, walker)
    stop_following(fight, walker)
    walker.motion = STILL


def knock_down(fight: CountdownFight, victim: Fighter) -> Rule[None]:
    """Whoever has already left the ground still comes down where the jump would have ended."""
    walk = victim.walk
    if walk is None or not victim.in_the_air or fight.state.count >= walk.resumes:
        bring_up_short(fight, victim)
        return
    if walk.legs:
        _place(fight, victim, walk.legs[-1].path[-1])
    bring_up_short(fight, victim)
    yield from fall(fight, victim, walk.drop)


def stop_following(fight: CountdownFight, follower: Fighter) -> None:
    if follower.following:
        log_trail(fight, follower)
        follower.following = None


def log_trail(fight: CountdownFight, walker: Fighter, then: str = "") -> None:
    """Log the ground covered since the last entry, and what the walker then does."""
    path, walker.trail = [*walker.trail, walker.at], []
    if (length := length_of(path)) >= SHORTEST:
        verb = "jumps" if walker.in_the_air else "walks" if walker.walk else "keeps pace for"
        text = f"{walker.name} {verb} {figure(length, 1 if length >= 0.1 else 2)} m"
        moved = Moved(who=walker.id, path=path)
        fight.log(f"{text} and {then}" if then else text, public=True, event=moved)
    elif then:
        fight.log(f"{walker.name} {then}", public=True)


def is_under_way(fight: CountdownFight, walker: Fighter) -> bool:
    walk = walker.walk
    return walk is not None and bool(walk.legs) and fight.state.count <= walk.resumes


def _place(fight: CountdownFight, walker: Fighter, point: Point) -> None:
    """Whoever is held is dragged along behind."""
    if not walker.trail:
        walker.trail = [walker.at]
        fight.nobody_has.discard("trail")
    if held := fight.find(walker.holding):
        held.place(point.toward(held.at, min(point.distance_to(held.at), walker.distance_to(held))))
    walker.place(point)


def walk_on(fight: CountdownFight, walker: Fighter, walk: Walk, points: int) -> None:
    """Travel for so many points, which the count has just passed. They fit in the present leg."""
    leg = walk.legs[0]
    path = [walker.at, *leg.path]
    finishes = points >= points_on(fight, walker, walk, path)
    metres = walk.flight * points if walk.flight else cover(fight, walker, path, points)[0]
    for start, end in pairwise(path):
        length = start.distance_to(end)
        if not walk.flight and _is_blocked(fight, walker, start, end):
            fight.log(f"{walker.name}'s way is blocked", public=True)
            bring_up_short(fight, walker)
            return
        walker.motion = walk.motion.model_copy(update={"heading": heading(start, end)})
        if not finishes and length > metres:
            _place(fight, walker, start.toward(end, metres))
            return
        _place(fight, walker, leg.path.pop(0))
        walker.trail.append(walker.at)
        metres -= length
    walk.legs.pop(0)
    if walk.legs:
        walk.resumes, walk.legs[0].turn = fight.state.count - walk.legs[0].turn, 0
    elif walk.motion.centre:
        walker.motion = _leaving(walker, walk.motion)


def _leaving(walker: Fighter, curve: Motion) -> Motion:
    """At the end of a curve the heading is its tangent, which the last chord only nears."""
    assert curve.centre is not None
    x, y = walker.x - curve.centre.x, walker.y - curve.centre.y
    tangent = Point(-y, x) if curve.clockwise else Point(y, -x)
    return curve.model_copy(update={"heading": heading(Point(0, 0), tangent)})


def _is_blocked(fight: CountdownFight, walker: Fighter, start: Point, end: Point) -> bool:
    """By a foe who has come into the way, or a door that has shut, since the walk was planned."""
    width = elbow_room(fight, walker)
    for foe in foes_within(fight, walker, width, start):
        if (gap := start.distance_to(foe.at)) >= width - SHORTEST:
            continue
        head_on = gap - start.toward(end, 0.01).distance_to(foe.at) > 0.005
        if head_on and foe.id != walker.holding and not foe.has(PRONE):
            return True
    return blocks(fight, (*SOLID, "pit")).clear_for(start, end) is not None


def is_pacing(fight: CountdownFight, follower: Fighter) -> bool:
    """Whether a follower has ground to make up, and the round has begun for them."""
    following = follower.following
    if following is None or fight.state.count > follower.allowance:
        return False
    target = fight.state.combatants[following.target]
    return is_under_way(fight, target) or follower.distance_to(target) > following.gap + SHORTEST


def keep_pace(fight: CountdownFight, follower: Fighter, points: int) -> None:
    if (following := follower.following) is None:
        return
    target = fight.state.combatants[following.target]
    if (behind := follower.distance_to(target) - following.gap) > TOLERANCE:
        way = straight_way(fight, follower, follower.at.toward(target.at, behind))
        _place(fight, follower, follower.at.toward(way[-1], cover(fight, follower, way, points)[0]))
    if is_shaken_off(fight, follower, target, following.gap):
        stop_following(fight, follower)
        fight.log(f"{target.name} shakes off {follower.name}", public=True)


def is_shaken_off(fight: CountdownFight, follower: Fighter, target: Fighter, gap: float) -> bool:
    """A lunge's lead, or a wall between, is enough."""
    lead = follower.distance_to(target) - gap
    lunge = abilities_of(fight.rules, follower).lunge.total
    return lead > lunge or not can_touch(fight, follower.at, target.at)
