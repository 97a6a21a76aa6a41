"""Following someone in order to attack (line 26)."""

from tracker.engine.actions.questions import Rule
from tracker.engine.space.geometry import TOLERANCE
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.pathfinding import way_within
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.sheet import PRONE
from tracker.systems.wojac.common.strikes import unbarred_melee
from tracker.systems.wojac.common.terrain import can_touch, is_out_of_depth, travel
from tracker.systems.wojac.segments import opportunity
from tracker.systems.wojac.segments.opportunity_limits import is_alert, openings
from tracker.systems.wojac.segments.points import log_walk, spend_mp, why_no_ap, why_not_walk
from tracker.systems.wojac.segments.provoked_attacks import provoke
from tracker.systems.wojac.segments.state import Fighter, WojacFight
from tracker.systems.wojac.segments.tactics import Offer, choose_strike

MARGIN = 0.05  # Metres that count as just outside a range.


def stand_off(fight: WojacFight, target: Fighter) -> float:
    """As near as anyone can come without giving the target a lunge."""
    return abilities_of(fight.rules, target).lunge_reach + MARGIN


def followers_of(fight: WojacFight, target: Fighter) -> list[Fighter]:
    everyone, target_id = fight.state.combatants.values(), target.id
    found = [each for each in everyone if (plan := each.following) and plan.target == target_id]
    return in_initiative_order(fight, found)


def in_initiative_order(fight: WojacFight, fighters: list[Fighter]) -> list[Fighter]:
    if len(fighters) < 2:
        return fighters
    order = fight.state.order
    return sorted(
        fighters, key=lambda each: order.index(each.id) if each.id in order else len(order)
    )


def why_not_follow(fight: WojacFight, follower: Fighter) -> str | None:
    if follower.status != "active":
        return f"{follower.name} is {follower.status}"
    if follower.holding:
        return f"{follower.name} is wrestling"
    if follower.blow or fight.state.this_turn.declared:
        return f"{follower.name} has already declared an attack"
    return why_no_ap(fight, follower) or why_not_walk(fight, follower)


def stop_following(fight: WojacFight, follower: Fighter) -> None:
    if follower.following and (target := fight.find(follower.following.target)):
        fight.log(f"{follower.name} stops following {target.name}", public=True)
    follower.following = None


def keep_pace(fight: WojacFight, target: Fighter) -> None:
    """Each follower makes up the distance, while movement points last."""
    for follower in followers_of(fight, target):
        gap = follower.following.gap if follower.following else 0
        if follower.distance_to(target) <= gap + TOLERANCE or why_not_walk(fight, follower):
            continue
        if way := way_within(fight, follower, target.at, gap):
            path, spent = travel(fight, abilities_of(fight.rules, follower), way, follower.mp)
            follower.place(path[-1])
            spend_mp(follower, spent)
            log_walk(fight, follower, path, "walks", f"after {target.name}")


def closing_ways(fight: WojacFight, follower: Fighter, target: Fighter) -> list[Means]:
    """The melee attacks that a follower can reach with the movement points left."""
    abilities, distance = abilities_of(fight.rules, follower), follower.distance_to(target)
    if not (follower.ap > 0 and is_alert(abilities, follower) and target.takes_turns):
        return []
    if not can_touch(fight, follower.at, target.at) or is_out_of_depth(fight, follower, target):
        return []
    is_stuck = why_not_walk(fight, follower, abilities) is not None
    room = 0.0 if is_stuck else opportunity.room_to_close(fight, follower, target)
    return [
        way
        for way in unbarred_melee(fight, follower, target)
        if way.span.near - TOLERANCE <= distance <= way.span.far + room + TOLERANCE
    ]


def close_and_strike(
    fight: WojacFight, follower: Fighter, target: Fighter, when: str
) -> Rule[None]:
    """The attack that following was for, so only someone who is asked may hold it back."""
    offer = Offer(
        "opportunity",
        f"{follower.name}, following, may strike {target.name} {when}",
        lambda: "ask" if follower.opportunity == "ask" else "always",
        lambda: closing_ways(fight, follower, target),
        planned=follower.following,
    )
    strike = yield from choose_strike(fight, follower, target, offer)
    if strike is None or follower.following is None:
        return
    follower.following.struck = True
    was_prone = follower.has(PRONE)
    yield from _run_the_point(fight, follower, target, strike.means)
    if follower.status == "active" and not why_not_walk(fight, follower):
        opportunity.step_in(fight, follower, target, strike.means.span.far, "closes")

    def still_on() -> bool:
        return opportunity.can_go_on(fight, follower, target, strike, was_prone)

    if still_on() and (yield from provoke(fight, follower, target, strike.means)) and still_on():
        yield from opportunity.strike_now(fight, follower, target, strike)


def _run_the_point(
    fight: WojacFight, follower: Fighter, target: Fighter, means: Means
) -> Rule[None]:
    """The closing step is not covered by a follower's immunity: a longer weapon strikes first."""
    provokes = fight.rules.opportunities.closing_provokes and target.side != follower.side
    if not provokes or target.opportunity == "never":
        return
    reach = abilities_of(fight.rules, target).reach
    if reach <= means.span.far + TOLERANCE:
        return
    distance = follower.distance_to(target)
    ways = abilities_of(fight.rules, follower).melee_means
    same_weapon = [way for way in ways if means.weapon and way.weapon == means.weapon]
    own = max(way.span.far for way in [means, *same_weapon])
    if reach <= own + TOLERANCE:
        return
    longer = [
        span.far
        for way, span in openings(fight, target, follower)
        if own + TOLERANCE < span.far < distance - TOLERANCE and way.is_armed and not way.is_ranged
    ]
    if longer:
        opportunity.step_in(fight, follower, target, max(longer), "closes")
        yield from opportunity.offer_opportunity(fight, target, follower, "on the way in")


def finish_following(fight: WojacFight, target: Fighter) -> Rule[bool]:
    """At the end of the followed fighter's turn. True if there were any followers.

    Whoever has struck is no longer following.
    """
    followers = followers_of(fight, target)
    for follower in followers:
        if follower.following and not follower.following.struck:
            yield from close_and_strike(fight, follower, target, "now")
        if follower.following and follower.following.struck:
            follower.following = None
    return bool(followers)
