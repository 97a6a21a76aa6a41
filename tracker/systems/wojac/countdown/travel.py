"""The count going down while people travel, and the reaches that they enter (450, 467-470, 518)."""

from typing import TypeAlias

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.space.geometry import TOLERANCE, Point
from tracker.engine.space.nearby import foes_within
from tracker.systems.wojac.common.gear import INCH
from tracker.systems.wojac.common.heights import fall
from tracker.systems.wojac.common.terrain import can_touch
from tracker.systems.wojac.common.weapon_contact import longest_guard
from tracker.systems.wojac.countdown.automatic_attacks import edges, in_range
from tracker.systems.wojac.countdown.blows import begin_blow, strike_first, strike_of
from tracker.systems.wojac.countdown.initiative import in_turn
from tracker.systems.wojac.countdown.movement import (
    break_off,
    is_pacing,
    is_under_way,
    keep_pace,
    log_trail,
    points_on,
    stop_following,
    walk_on,
)
from tracker.systems.wojac.countdown.movement_plans import SHORTEST
from tracker.systems.wojac.countdown.other_actions import begin_chore, cost_of, why_not_circle
from tracker.systems.wojac.countdown.prices import ON_THE_SPOT
from tracker.systems.wojac.countdown.rates import rate
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Following, Task, Walk

# Each foe near a mover, with the distances at which that foe strikes first.
Reaches: TypeAlias = list[tuple[Fighter, list[float]]]


def count_down(fight: CountdownFight, most: int) -> Rule[None]:
    """Let up to so many points pass. Near anyone's reach they pass one at a time."""
    walkers = [
        (each, each.walk) for each in fight.fighters if each.walk and is_under_way(fight, each)
    ]
    pacers = [each for each in fight.fighters if each.following and is_pacing(fight, each)]
    movers = [*(walker for walker, _ in walkers), *pacers]
    if not movers:
        fight.state.count -= most
        return
    legs = [points_on(fight, each, walk, [each.at, *walk.legs[0].path]) for each, walk in walkers]
    guard = longest_guard(fight)
    points = _uneventful(fight, movers, min([most, *legs]), guard)
    fight.state.count -= points
    before = {each.id: each.at for each in fight.fighters}
    for walker, walk in walkers:
        walk_on(fight, walker, walk, points)
    for follower in pacers:
        keep_pace(fight, follower, points)
    # A foe who halts short of someone else's reach is put back by as much as a stride.
    stride = max(before[each.id].distance_to(each.at) for each in movers)
    reaches = {each.id: _reaches(fight, each, guard + stride) for each in movers}
    for mover in in_turn(fight, movers):
        yield from _meet_reaches(fight, mover, reaches[mover.id], before)


def _closing_rate(fight: CountdownFight, movers: list[Fighter]) -> float:
    """The most metres by which two can near each other in a point."""
    walking = [rate(fight.rules, mover).total for mover in movers]
    flying = [mover.walk.flight for mover in movers if mover.walk and mover.walk.flight]
    return 2 * max([TOLERANCE, *walking, *flying])


def _reaches(fight: CountdownFight, mover: Fighter, distance: float) -> Reaches:
    return [(foe, edges(fight, foe, mover)) for foe in foes_within(fight, mover, distance)]


def _uneventful(fight: CountdownFight, movers: list[Fighter], most: int, guard: float) -> int:
    """Of so many points, those that pass before any mover could reach a foe, a reach or a goal."""
    width, closing = fight.rules.frame.shoulders * INCH, _closing_rate(fight, movers)
    slack = (most + 1) * closing
    for mover in movers:
        if slack < closing:
            break
        if (walk := mover.walk) and (target := fight.find(walk.target)):
            slack = min(slack, mover.distance_to(target) - walk.gap)
        for foe, guarded in _reaches(fight, mover, slack + max(width, guard)):
            distance = mover.distance_to(foe)
            ahead = [edge for edge in guarded if edge + TOLERANCE < distance]
            slack = min(slack, distance - max([width, *ahead]))
    return min(most, max(1, int(slack / closing)))


def _meet_reaches(
    fight: CountdownFight, mover: Fighter, reaches: Reaches, before: dict[str, Point]
) -> Rule[None]:
    """Only one's own approach provokes: being walked up to does not."""
    was = before[mover.id]
    for foe, guarded in reaches:
        apart, now = was.distance_to(before[foe.id]), mover.distance_to(foe)
        if now >= apart or mover.at.distance_to(before[foe.id]) >= apart:
            continue
        for edge in guarded:
            if not (now <= edge + TOLERANCE < apart and in_range(fight, foe, mover)):
                continue
            if (yield from _draws_back(fight, mover, foe, was)):
                return
            log_trail(fight, mover)
            yield from strike_first(fight, foe, mover, "on the way in")


def _draws_back(fight: CountdownFight, mover: Fighter, foe: Fighter, was: Point) -> Rule[bool]:
    """Whoever sees an unforeseen reach coming may halt short of it, unless in the air (465-470)."""
    walk = mover.walk
    if walk:
        has_no_say = mover.in_the_air or foe.id in (*walk.braved, walk.target)
    else:
        has_no_say = mover.following is None or mover.follows(foe)
    if has_no_say or foe.hidden or mover.wary == "never":
        return False
    halt = Task(deed="stop" if why_not_circle(fight, mover) or not mover.footwork else "circle")

    def question() -> Ask | None:
        text = f"{mover.name} is about to enter {foe.name}'s reach"
        cost = f"{cost_of(fight, mover, halt).total:g} MP" if walk else "stop following"
        options = [Option("halt", "halt short of it", cost), Option("go", "go on")]
        return Ask("wary", mover, text, options, "halt", text) if mover.wary == "ask" else None

    if ((yield from ask(question)) or mover.wary) not in ("halt", "always"):
        if walk:
            walk.braved.append(foe.id)
        return False
    mover.trail = [point for point in mover.trail if point != mover.at]
    mover.place(was)
    stop_following(fight, mover)
    fight.log(f"{mover.name} halts short of {foe.name}'s reach", public=True)
    if walk:
        begin_chore(fight, mover, halt)
    return True


def has_arrived(fight: CountdownFight, walker: Fighter, walk: Walk) -> bool:
    target = fight.find(walk.target)
    near = target is not None and walker.distance_to(target) <= walk.gap + SHORTEST
    return near and target is not None and can_touch(fight, walker.at, target.at)


def is_over(fight: CountdownFight, walker: Fighter, walk: Walk) -> bool:
    if fight.state.count > walk.resumes:
        return False
    return not walk.legs or has_arrived(fight, walker, walk)


def finish_walk(fight: CountdownFight, walker: Fighter, walk: Walk) -> Rule[None]:
    """Whoever arrives to follow or to strike falls in with the target, at no further cost."""
    arrived, target = has_arrived(fight, walker, walk), fight.find(walk.target)
    if target and walk.follows and arrived:
        log_trail(fight, walker, f"is following {target.name}")
    break_off(fight, walker)
    if walk.flight is not None:
        walker.motion = walk.motion
        walker.spend(walk.landing)
        yield from fall(fight, walker, walk.drop)
    if target is None or not (walk.follows or walk.blow):
        return
    strike = strike_of(fight, walker, walk.blow) if walk.blow else None
    if walk.follows and arrived:
        walker.motion, walker.following = ON_THE_SPOT, Following(target=target.id, gap=walk.gap)
    elif strike and strike.means.span.holds(walker.distance_to(target)):
        walker.motion = ON_THE_SPOT
        yield from begin_blow(fight, walker, target, strike)
    else:
        fight.log(f"{walker.name} has not caught {target.name}", public=True)
