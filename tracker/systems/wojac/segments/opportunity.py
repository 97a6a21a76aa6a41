"""Attacks of opportunity and lunges: offering them, and making them (16-28, 74-83, 482)."""

from tracker.engine.actions.questions import Rule
from tracker.engine.space.geometry import TOLERANCE, length_of
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.pathfinding import straight_way
from tracker.systems.wojac.common.reach import FOOT, Means
from tracker.systems.wojac.common.sheet import PRONE
from tracker.systems.wojac.common.strike_results import resolve
from tracker.systems.wojac.common.strikes import parts_for, why_not_strike
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.terrain import can_shoot, can_touch, is_on, travel
from tracker.systems.wojac.common.weapon_contact import block, blocking_shield, is_outmatched
from tracker.systems.wojac.segments import points
from tracker.systems.wojac.segments.opportunity_limits import (
    left_this_round,
    openings,
    record,
    this_segment,
)
from tracker.systems.wojac.segments.state import Fighter, WojacFight
from tracker.systems.wojac.segments.tactics import Offer, choose_strike


def strike_now(fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike) -> Rule[None]:
    """Pay for an attack and roll it."""
    abilities, distance = abilities_of(fight.rules, attacker), attacker.distance_to(target)
    points.spend_ap(attacker, points.attack_cost(fight.rules, abilities, strike.means, distance))
    if target is fight.active:
        points.do_footwork(fight, target)
    stance = points.stance_of(fight, target, attacker)
    hit = yield from resolve(fight, attacker, target, strike, stance)
    points.mark(attacker, "×" if hit else "o")
    if hit and strike.means.displaces:
        target.following = None


def take(
    fight: WojacFight, striker: Fighter, target: Fighter, strike: Strike, lunge: bool = False
) -> Rule[None]:
    """Make an attack of opportunity. A tall, clear shield stops one in each turn (482)."""
    is_follower = striker.follows(target)
    record(fight, striker, target, strike.means, lunge)
    if is_follower and not (yield from _gets_past_the_weapon(fight, striker, target, strike)):
        return
    if strike.means.limb == FOOT:
        points.spend_mp(striker, fight.rules.costs.kick_mp)
    shield = blocking_shield(fight, target, strike.means)
    if shield is None or target.id in fight.state.this_turn.blocked:
        yield from strike_now(fight, striker, target, strike)
        return
    fight.state.this_turn.blocked.append(target.id)
    abilities, distance = abilities_of(fight.rules, striker), striker.distance_to(target)
    points.spend_ap(striker, points.attack_cost(fight.rules, abilities, strike.means, distance))
    points.spend_ap(target, fight.rules.costs.block)
    points.mark(striker, "o")
    yield from block(fight, striker, target, strike.means, shield)


def _gets_past_the_weapon(
    fight: WojacFight, follower: Fighter, target: Fighter, strike: Strike
) -> Rule[bool]:
    """Someone armed strikes first at an unarmed follower (26). False if that stops the attack."""
    both_abilities = abilities_of(fight.rules, follower), abilities_of(fight.rules, target)
    if target.side == follower.side or not is_outmatched(*both_abilities, strike.means):
        return True
    was_prone = follower.has(PRONE)
    yield from offer_opportunity(fight, target, follower, "first")
    return can_go_on(fight, follower, target, strike, was_prone)


def can_go_on(
    fight: WojacFight, striker: Fighter, target: Fighter, strike: Strike, was_prone: bool
) -> bool:
    """Whether a strike can still be made, after whatever came first."""
    if not (striker.status == "active" and striker.has(PRONE) == was_prone and target.takes_turns):
        return False
    ways, meant = abilities_of(fight.rules, striker).means, strike.means
    in_hand = any(way.attack == meant.attack and way.weapon == meant.weapon for way in ways)
    return in_hand and not why_not_strike(fight, striker, target, strike)


def in_range(fight: WojacFight, striker: Fighter, target: Fighter) -> list[Means]:
    """The means with which an opportunity could be taken as the two stand."""
    distance = striker.distance_to(target)
    ways = [way for way, span in openings(fight, striker, target) if span.holds(distance)]
    if not ways or not target.takes_turns or not can_shoot(fight, striker.at, target.at):
        return []
    touches = can_touch(fight, striker.at, target.at)
    return [way for way in ways if touches or way.is_missile]


def _allowance(fight: WojacFight, striker: Fighter, target: Fighter, ways: list[Means]) -> str:
    if fight.quiet or striker.follows(target):
        return ""
    return f" ({left_this_round(fight, striker, ways[0].is_ranged).total:g} left this round)"


def offer_opportunity(
    fight: WojacFight,
    striker: Fighter,
    target: Fighter,
    when: str,
    feet_only: bool = False,
    part: Part | None = None,
) -> Rule[bool]:
    """False if it was there to take, and was declined."""

    def ways() -> list[Means]:
        found = in_range(fight, striker, target)
        found = [way for way in found if part is None or part in parts_for(fight.rules, way)]
        return [way for way in found if way.limb == FOOT] if feet_only else found

    if striker.opportunity == "never" or not (found := ways()):
        return True
    text = f"{striker.name} may strike {target.name} {when}"
    aside = _allowance(fight, striker, target, found)
    offer = Offer("opportunity", text, lambda: striker.opportunity, ways, aside, part, found=found)
    if strike := (yield from choose_strike(fight, striker, target, offer)):
        yield from take(fight, striker, target, strike)
    return strike is not None


# Lunges


def _leap(fight: WojacFight, fighter: Fighter) -> float:
    """How far a jumping lunge goes, if the movement points cover it (34, 81)."""
    abilities = abilities_of(fight.rules, fighter)
    if fighter.mp < abilities.air_time + fight.rules.costs.jump_mp:
        return 0.0
    return min(abilities.lunge.total, abilities.jump_speed.total * abilities.air_time)


def lunge_length(fight: WojacFight, fighter: Fighter) -> float:
    """The farther of a step and a jump, up to a limit (82-83); 0 for someone who cannot now."""
    abilities = abilities_of(fight.rules, fighter)
    made = sum(each.lunge for each in this_segment(fight, fighter))
    if fighter.mp <= 0 or not abilities.nimble or made >= fight.rules.opportunities.lunges:
        return 0.0
    step = min(abilities.lunge.total, fighter.mp * abilities.speed.total)
    return max(step, _leap(fight, fighter))


def room_to_close(fight: WojacFight, fighter: Fighter, target: Fighter) -> float:
    """How far straight toward the target the movement points left will go."""
    abilities = abilities_of(fight.rules, fighter)
    covered, _ = travel(fight, abilities, straight_way(fight, fighter, target.at), fighter.mp)
    return length_of(covered)


def step_in(fight: WojacFight, fighter: Fighter, target: Fighter, to: float, verb: str) -> None:
    """Go straight toward the target until this far from him."""
    if (length := fighter.distance_to(target) - to) > TOLERANCE:
        path = [fighter.at, fighter.at.toward(target.at, length)]
        path, spent = travel(fight, abilities_of(fight.rules, fighter), path, fighter.mp)
        fighter.place(path[-1])
        points.spend_mp(fighter, spent)
        points.log_walk(fight, fighter, path, verb, f"toward {target.name}")


def _can_leap(fight: WojacFight, fighter: Fighter, target: Fighter, length: float) -> bool:
    """Whether the ground allows a leap this long toward the target, and a landing."""
    clear = length_of(straight_way(fight, fighter, target.at, leaping=True))
    landing = fighter.at.toward(target.at, length)
    lands = not is_on(fight, landing, "pit")
    return lands and length <= min(clear, _leap(fight, fighter)) + TOLERANCE


def _lunge_in(fight: WojacFight, fighter: Fighter, target: Fighter, to: float) -> None:
    abilities, length = abilities_of(fight.rules, fighter), fighter.distance_to(target) - to
    if length <= room_to_close(fight, fighter, target) + 0.001:
        step_in(fight, fighter, target, to, "lunges")
        return
    path = [fighter.at, fighter.at.toward(target.at, length)]
    fighter.place(path[-1])
    points.spend_mp(fighter, abilities.air_time + fight.rules.costs.jump_mp)
    points.log_walk(fight, fighter, path, "leaps", f"at {target.name}")


def _lunge_reaches(fight: WojacFight, striker: Fighter, target: Fighter) -> dict[Means, float]:
    """The means that a lunge would bring to bear, each with how far it reaches."""
    length, distance = lunge_length(fight, striker), striker.distance_to(target)
    if not (length and target.takes_turns and can_touch(fight, striker.at, target.at)):
        return {}
    in_lunge = {
        way: span.far
        for way, span in openings(fight, striker, target)
        if 0 < distance - span.far <= length + TOLERANCE and not way.is_ranged
    }
    room = room_to_close(fight, striker, target) if in_lunge else 0
    return {
        way: far
        for way, far in in_lunge.items()
        if distance - far <= room + TOLERANCE or _can_leap(fight, striker, target, distance - far)
    }


def offer_lunge(fight: WojacFight, striker: Fighter, target: Fighter, when: str) -> Rule[bool]:
    """True if one was made."""

    def ways() -> list[Means]:
        return list(_lunge_reaches(fight, striker, target))

    if striker.lunges == "never" or not (found := ways()):
        return False
    text = f"{striker.name} may lunge at {target.name} {when}"
    aside = _allowance(fight, striker, target, found)
    offer = Offer("lunge", text, lambda: striker.lunges, ways, aside, found=found)
    if strike := (yield from choose_strike(fight, striker, target, offer)):
        _lunge_in(fight, striker, target, _lunge_reaches(fight, striker, target)[strike.means])
        yield from take(fight, striker, target, strike, lunge=True)
    return strike is not None
