"""The autopilot: one sensible command at a time. Each plan gives None if it has nothing to do."""

from tracker.engine.views.choices import Suggestion
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.autopilot import (
    BOOST_WITHIN,
    answering_boost,
    is_anyone_alert,
    matching_boost,
    nearest_foe,
    player_boost,
    take_party_boost,
)
from tracker.systems.wojac.common.pathfinding import way_to
from tracker.systems.wojac.common.rout import let_them_go
from tracker.systems.wojac.common.sheet import UNAWARE
from tracker.systems.wojac.common.strikes import has_line
from tracker.systems.wojac.segments.autopilot.pilot import END, Pilot
from tracker.systems.wojac.segments.autopilot.readiness import arm, dodge, flee, recover
from tracker.systems.wojac.segments.autopilot.targets import engage, lie_in_wait, shoot
from tracker.systems.wojac.segments.autopilot.weapon_range import keep_at_point
from tracker.systems.wojac.segments.initiative import is_untouched
from tracker.systems.wojac.segments.state import Fighter, WojacFight


def suggest(fight: WojacFight) -> Suggestion | None:
    fighter = fight.active
    if fighter is None or fight.state.phase != "fighting":
        return None
    if is_untouched(fight) and (boost := take_party_boost(fight, "boost early")):
        return boost
    pilot = Pilot(fight, fighter, abilities_of(fight.rules, fighter))
    return _play(pilot) or END


def _play(pilot: Pilot) -> Suggestion | None:
    fight, me, orders = pilot.fight, pilot.me, pilot.me.orders
    if me.status == "fleeing":
        return flee(pilot)
    if pilot.abilities.defenceless:
        return Suggestion("surrender", "surrender") if fight.foes_of(me) else None
    if me.conditions and (recovery := recover(pilot)):
        return recovery
    if orders and orders.goal:
        return pilot.go(way_to(fight, me, orders.goal), "keep walking", orders.goal)
    if me.has(UNAWARE) and not orders and is_anyone_alert(fight):
        return None
    if me.ap <= 0 and (step := dodge(pilot)):
        return step
    foe = nearest_foe(fight, me, pilot.abilities)
    if (target := fight.find(foe.id if foe else None)) is None:
        return let_them_go(fight)
    return _fight(pilot, target)


def _fight(pilot: Pilot, target: Fighter) -> Suggestion | None:
    fight, me, orders = pilot.fight, pilot.me, pilot.me.orders
    if orders and orders.kind == "ambush" and _is_far_from(pilot, target):
        return arm(pilot, target)
    if ready := _boost(fight, me, target) or arm(pilot, target):
        return ready
    if orders and orders.kind in ("hold", "ambush"):
        return pilot.declare(target) or lie_in_wait(pilot)
    return shoot(pilot, target) or keep_at_point(pilot, target) or engage(pilot, target)


def _is_far_from(pilot: Pilot, target: Fighter) -> bool:
    """Too far for an ambusher to spend PCr or wait for a turn. A missile needs only a line."""
    first = pilot.abilities.means[0]
    if first.is_missile and has_line(pilot.fight, pilot.me, target, first):
        return False
    return pilot.me.distance_to(target) > BOOST_WITHIN


def _boost(fight: WojacFight, me: Fighter, target: Fighter) -> Suggestion | None:
    mine, theirs = me.pcr_in_force, target.pcr_in_force
    if not mine and me.distance_to(target) <= BOOST_WITHIN and (first := player_boost(fight, me)):
        return first
    if mine == theirs:
        return None
    if mine > theirs:
        return answering_boost(fight, me, target, "boost early" if is_untouched(fight) else "boost")
    return matching_boost(fight, me, target)
