"""Choosing a foe, and closing with him.

A declared blow can be stepped away from, so the autopilot follows whenever it can: from within
reach, if the foe could otherwise walk off. When it is followed, it keeps its action points.
"""

from tracker.engine.language.words import quote
from tracker.engine.space.geometry import cut_short, length_of
from tracker.engine.views.choices import Suggestion
from tracker.systems.wojac.common import pathfinding
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.hands import empty_weapon
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.strike_words import attack_command
from tracker.systems.wojac.common.strikes import has_line, why_unable
from tracker.systems.wojac.common.terrain import can_touch, travel
from tracker.systems.wojac.segments.autopilot.pilot import END, SHORTEST_WALK, STEP_BACK, Pilot
from tracker.systems.wojac.segments.commands.movement import HAIR
from tracker.systems.wojac.segments.escape import threatened_by
from tracker.systems.wojac.segments.following import MARGIN, closing_ways, stand_off, why_not_follow
from tracker.systems.wojac.segments.initiative import anyone_to_wait_for, why_not_wait
from tracker.systems.wojac.segments.points import coming_stance
from tracker.systems.wojac.segments.state import Fighter
from tracker.systems.wojac.segments.tactics import ranked

TWO_STRIDES = 1.9  # With enough of the second left to begin following.


def lie_in_wait(pilot: Pilot) -> Suggestion | None:
    """Let the foes move first, in case one of them ends within reach."""
    fight, me = pilot.fight, pilot.me
    if not me.orders or me.orders.kind != "ambush" or me.ap <= 0 or why_not_wait(fight, me):
        return None
    coming = any(foe.id in fight.state.to_act for foe in fight.foes_of(me))
    if coming and anyone_to_wait_for(fight):
        return Suggestion("wait", "wait for a foe to come")
    return None


def shoot(pilot: Pilot, target: Fighter) -> Suggestion | None:
    """Someone with a missile and a clear line stays put."""
    first = pilot.abilities.means[0]
    if not first.is_missile or not first.span.holds(pilot.me.distance_to(target)):
        return None
    if not has_line(pilot.fight, pilot.me, target, first):
        return None
    if empty_weapon(pilot.me) and pilot.me.ammunition:
        return Suggestion("reload", "reload") if pilot.can_act else END
    if why_unable(pilot.fight, pilot.me, target, Strike(first, None)):
        return None
    return pilot.declare(target) or END


def engage(pilot: Pilot, target: Fighter) -> Suggestion | None:
    fight, me = pilot.fight, pilot.me
    distance, gap = me.distance_to(target), stand_off(fight, target)
    if me.ap <= 0 and distance <= gap + MARGIN and can_touch(fight, me.at, target.at):
        return None
    if me.blow or (target.follows(me) and _is_about_to_strike(pilot, target)):
        return None
    if me.ap <= 0:
        return _approach(pilot, target, gap)
    in_line = can_touch(fight, me.at, target.at)
    melee = _worth_trying(pilot, target)
    rated = ranked(fight, me, target, melee, coming_stance(fight, target))
    if not rated:
        return None
    worth, strike = pilot.pick(rated)
    means = strike.means
    if in_line and (step := _find_range(pilot, target, means, worth)):
        return step
    if in_line and (following := _follow(pilot, target, strike, gap)):
        return following
    if in_line and distance <= means.span.far:
        return pilot.declare(target)
    if distance > gap + MARGIN and not target.follows(me):
        return _advance(pilot, target, gap)
    if in_line and me.mp < 1 and not why_not_follow(fight, me):
        return None  # It will follow with a full stride next time.
    return _approach(pilot, target, means.span.far - HAIR) or pilot.declare(target)


def _worth_trying(pilot: Pilot, target: Fighter) -> list[Means]:
    """A beast that has got inside a point comes straight back, so stepping away is no use."""
    melee = pilot.usable(target)
    if pilot.abilities.shoots:
        melee = [way for way in melee if not way.is_ranged]
    if not target.natural:
        return melee
    reach = abilities_of(pilot.fight.rules, target).reach
    room = max(reach, pilot.me.distance_to(target))
    return [way for way in melee if way.span.near <= room + HAIR]


def _is_about_to_strike(pilot: Pilot, follower: Fighter) -> bool:
    """One who has only just come up will have the movement points for it in the next segment."""
    is_out_of_reach = pilot.me.distance_to(follower) > pilot.abilities.reach
    has_just_come = is_out_of_reach and "f" in follower.deeds[-1:]
    return has_just_come or bool(closing_ways(pilot.fight, follower, pilot.me))


def _find_range(pilot: Pilot, target: Fighter, means: Means, worth: float) -> Suggestion | None:
    """Step back from too near for the best attack, or in on a foe who could walk off."""
    distance = pilot.me.distance_to(target)
    if distance < means.span.near and pilot.best(target)[0] < worth / 2:
        step = means.span.near + MARGIN - distance
        way = pathfinding.way_away(pilot.fight, pilot.me, step, [target.at])
        return pilot.go(way, f"step back for a {means.attack}")
    if (short_by := distance - means.span.far) > 0 and _gives_ground(pilot, target, short_by):
        return _approach(pilot, target, means.span.far - HAIR)
    return None


def _gives_ground(pilot: Pilot, target: Fighter, short_by: float) -> bool:
    """Whether a foe can stay ahead of a follower, and is likely to.

    He is if he flees, has just done so, or has the longer weapon and nobody else to mind.
    """
    theirs = abilities_of(pilot.fight.rules, target)
    keeps_ahead = theirs.nimble and pilot.abilities.speed.total - theirs.speed.total < short_by
    has_slipped = pilot.me.follows(target) and "→" in pilot.me.deeds[-2:]  # Has only kept pace.
    outreaches = theirs.reach > pilot.abilities.reach and len(pilot.fight.foes_of(target)) == 1
    return keeps_ahead and (target.status == "fleeing" or has_slipped or outreaches)


def _has_walked(pilot: Pilot, target: Fighter) -> bool:
    return target.stride > pilot.fight.rules.costs.footwork_mp


def _advance(pilot: Pilot, target: Fighter, gap: float) -> Suggestion | None:
    """Whoever follows first strikes first, so stay where the foe cannot yet."""
    fight, me = pilot.fight, pilot.me
    in_line = can_touch(fight, me.at, target.at)
    if fight.state.this_turn.walks:
        return None if in_line else _approach(pilot, target, gap)
    if not in_line or not _might_follow(pilot, target):
        return _approach(pilot, target, gap) or pilot.declare(target)
    distance = me.distance_to(target)
    is_two_moves_off = distance < gap + TWO_STRIDES * pilot.abilities.speed.total
    if is_two_moves_off and _could_strike_first(pilot, target):
        # Last in this segment and first in the next is two moves running.
        if _can_wait_for(pilot, target):
            return Suggestion("wait", f"let {target.name} move first")
        if target.id not in (*fight.state.to_act, *fight.state.waiting):
            return _approach(pilot, target, gap)
    safe = stand_off(fight, me) + abilities_of(fight.rules, target).speed.total + MARGIN
    if distance > safe + STEP_BACK:
        return _approach(pilot, target, max(gap, safe))
    if distance >= safe - MARGIN and _has_walked(pilot, target) and not _has_stood(pilot):
        return Suggestion("end", f"let {target.name} come")
    return _approach(pilot, target, gap) or pilot.declare(target)


def _has_stood(pilot: Pilot) -> bool:
    """Nobody waits two segments running, or a foe who paces about would never be reached."""
    return pilot.me.deeds[-2:-1] in ("·", "w")


def _might_follow(pilot: Pilot, target: Fighter) -> bool:
    stays_put = target.orders is not None and target.orders.kind != "attack"
    theirs = abilities_of(pilot.fight.rules, target)
    return target.status == "active" and theirs.nimble and theirs.alert and not stays_put


def _could_strike_first(pilot: Pilot, target: Fighter) -> bool:
    """It takes the earlier turn, and no shorter weapon: a longer one meets a follower's step."""
    order = pilot.fight.state.order
    if pilot.abilities.reach < abilities_of(pilot.fight.rules, target).reach:
        return False
    return pilot.me.id in order and target.id in order[order.index(pilot.me.id) :]


def _can_wait_for(pilot: Pilot, target: Fighter) -> bool:
    """Not along with anyone else, since the GM would be asked which of them goes first."""
    state = pilot.fight.state
    is_to_come = state.waiting == [target.id] or (target.id in state.to_act and not state.waiting)
    return is_to_come and not pilot.me.orders and not why_not_wait(pilot.fight, pilot.me)


def _follow(pilot: Pilot, target: Fighter, strike: Strike, gap: float) -> Suggestion | None:
    fight, me = pilot.fight, pilot.me
    if me.distance_to(target) > gap + me.mp * pilot.abilities.speed.total:
        return None
    if target.follows(me) or not pilot.abilities.nimble or why_not_follow(fight, me):
        return None
    way = pathfinding.way_within(fight, me, target.at, gap)
    if not way or way[-1].distance_to(target.at) > gap + MARGIN:
        return None
    if travel(fight, pilot.abilities, way, me.mp)[1] >= me.mp - SHORTEST_WALK:
        return None
    if len(way) == 1 and me.mp >= 1 and strike.means not in closing_ways(fight, me, target):
        return None
    if me.follows(target) and len(way) == 1:
        # Only a player is ever stopped for, so a simulation need not look round.
        is_left_alone = me.player and all(foe is target for foe in threatened_by(fight, me))
        return Suggestion("end", f"keep following {target.name}", is_routine=is_left_alone)
    plain = f"follow {quote(target.name)}"
    command = plain if me.favourite else attack_command(me, target, strike, "follow")
    return Suggestion(command, f"follow {target.name}")


def _approach(pilot: Pilot, target: Fighter, distance: float) -> Suggestion | None:
    if not (pilot.can_walk or pilot.can_act):
        return None
    blocked = not can_touch(pilot.fight, pilot.me.at, target.at)
    long_way = pathfinding.long_way_to(pilot.fight, pilot.me, target.at) if blocked else []
    if long_way and (stage := pathfinding.first_stage(long_way)) != long_way[-1]:
        way = pathfinding.way_to(pilot.fight, pilot.me, stage)
    else:
        way = pathfinding.way_within(pilot.fight, pilot.me, target.at, distance)
    if pilot.abilities.means[0].is_missile and len(way) > 2:
        way = cut_short(way, length_of(way[:2]) + MARGIN)  # Only as far as the next corner.
    return pilot.go(way, f"close on {target.name}") if blocked or len(way) > 1 else None
