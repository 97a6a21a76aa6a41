"""Getting clear, getting up and getting armed."""

from tracker.engine.views.choices import Suggestion
from tracker.systems.wojac.common.autopilot import get_free, rearm
from tracker.systems.wojac.common.pathfinding import way_away
from tracker.systems.wojac.common.sheet import PRONE
from tracker.systems.wojac.common.tug_of_war import tangled_foe
from tracker.systems.wojac.common.wrestling import bond_of, why_not_stand
from tracker.systems.wojac.segments.autopilot.pilot import STEP_BACK, Pilot
from tracker.systems.wojac.segments.blows import attackers_of, strike_of
from tracker.systems.wojac.segments.commands.movement import retreats
from tracker.systems.wojac.segments.following import MARGIN
from tracker.systems.wojac.segments.state import Fighter


def flee(pilot: Pilot) -> Suggestion | None:
    if pilot.abilities.stuck or pilot.abilities.lame or pilot.abilities.speed.total <= 0:
        return Suggestion("surrender", "surrender")
    sets_off = pilot.can_walk and not pilot.fight.state.this_turn.walks
    if sets_off and not pilot.me.has(PRONE) and any(retreats(pilot.fight, pilot.me)):
        return Suggestion("move away", "run")
    return recover(pilot)


def recover(pilot: Pilot) -> Suggestion | None:
    """Get up, or get free when there is no striking back."""
    fight, me = pilot.fight, pilot.me
    if not pilot.can_act:
        return None
    if me.has(PRONE) and not why_not_stand(fight, me):
        return Suggestion("stand", "stand up")
    if bond_of(me) and not any(pilot.best(foe)[0] > 0.2 for foe in fight.foes_of(me)):
        return get_free(fight, me)
    return None


def dodge(pilot: Pilot) -> Suggestion | None:
    """With no points to strike back, step out from under a declared blow."""
    fight, me = pilot.fight, pilot.me
    attackers = attackers_of(fight, me)
    if not (attackers and pilot.can_walk) or (me.orders and me.orders.kind != "attack"):
        return None
    for attacker in attackers:
        strike = strike_of(fight, attacker, me)
        short = strike.means.span.far + MARGIN - me.distance_to(attacker) if strike else 0
        if 0 < short <= me.mp * pilot.abilities.speed.total:
            way = way_away(fight, me, max(short, STEP_BACK), [attacker.at])
            return pilot.go(way, f"step back from {attacker.name}") if way else None
    return None


def arm(pilot: Pilot, target: Fighter) -> Suggestion | None:
    me = pilot.me
    if me.holding and not target.takes_turns:
        return Suggestion("release", "let go")
    is_armed = pilot.abilities.holds_weapon and not me.entangling
    if is_armed or me.blow or not pilot.can_act:
        return None
    if tangled_foe(pilot.fight, me):
        return Suggestion("reel", "reel the weapon in")
    if pilot.abilities.holds_weapon:
        return Suggestion("escape", "untangle")
    return rearm(pilot.fight, me, target)
