"""Keeping a foe who has no real weapon at the point of one's own.

Such a foe does harm only with hands and feet, and mostly as a follower.
"""

from tracker.engine.views.choices import Suggestion
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.pathfinding import way_away, way_within
from tracker.systems.wojac.common.weapon_contact import is_outmatched
from tracker.systems.wojac.segments.autopilot.pilot import Pilot
from tracker.systems.wojac.segments.commands.movement import HAIR
from tracker.systems.wojac.segments.following import closing_ways
from tracker.systems.wojac.segments.opportunity_limits import openings
from tracker.systems.wojac.segments.state import Fighter


def keep_at_point(pilot: Pilot, foe: Fighter) -> Suggestion | None:
    """Only against a lone follower, since the steps might lead into anyone else's reach."""
    fight, me, mine = pilot.fight, pilot.me, pilot.abilities
    if not foe.follows(me) or not mine.holds_weapon or fight.state.this_turn.walks:
        return None
    theirs = abilities_of(fight.rules, foe)
    if not all(is_outmatched(theirs, mine, way) for way in theirs.means):
        return None
    if len(fight.foes_of(me)) > 1 or not closing_ways(fight, foe, me):
        return None
    return _meet_flimsy_weapon(pilot, foe) or _give_ground(pilot, foe)


def _meet_flimsy_weapon(pilot: Pilot, foe: Fighter) -> Suggestion | None:
    """Its blow does next to nothing, uses up the following, and grants the first strike (506)."""
    fight, me = pilot.fight, pilot.me
    reaches = [span.far for way, span in openings(fight, foe, me) if way.is_armed]
    if me.ap <= 0 or not reaches or me.distance_to(foe) <= max(reaches):
        return None
    way = way_within(fight, me, foe.at, min(max(reaches), pilot.abilities.reach) - HAIR)
    return pilot.go(way, f"step in to meet {foe.name}")


def _give_ground(pilot: Pilot, foe: Fighter) -> Suggestion | None:
    """While the action points come back. Keeping pace leaves him no step with which to close."""
    fight, me = pilot.fight, pilot.me
    if me.ap > 0:
        return None
    way = way_away(fight, me, me.mp * pilot.abilities.speed.total, [foe.at])
    return pilot.go(way, f"give ground to {foe.name}")
