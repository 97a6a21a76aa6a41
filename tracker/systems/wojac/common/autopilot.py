"""What any edition's autopilot does: pick a foe, spend PCr, and get a weapon in hand."""

import math

from tracker.engine.language.words import quote
from tracker.engine.space.geometry import length_of
from tracker.engine.space.nearby import foes_by_distance
from tracker.engine.views.choices import Suggestion
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hands import empty_weapon, why_no_hand, within_grasp
from tracker.systems.wojac.common.metabolism import unboosted_players, why_not_boost
from tracker.systems.wojac.common.pathfinding import long_way_to, way_to
from tracker.systems.wojac.common.pcr_matching import points_to_match
from tracker.systems.wojac.common.sheet import UNAWARE, Body, BodyFight
from tracker.systems.wojac.common.strikes import has_line
from tracker.systems.wojac.common.terrain import can_touch
from tracker.systems.wojac.common.wrestling import chance_to_escape, is_climbing_out, partner_of

FORLORN = 0.02  # The chance of leaving a pit that is not worth trying.
CLOSE_QUARTERS = 3.0  # Metres at which a bow is given up for a sidearm.
GROUP_WIDTH = 8.0
BOOST_WITHIN = 6.0  # Metres from a foe at which a player is prompted to spend PCr.


def nearest_foe(fight: BodyFight, me: Body, abilities: Abilities) -> Body | None:
    """The nearest by the way there. Those who have run out of reach are let go."""
    ordered = fight.find(me.orders.target) if me.orders else None
    if chosen := partner_of(fight, me) or ordered:
        return chosen
    best, least = None, math.inf
    far_off: list[Body] = []
    for foe in foes_by_distance(fight, me):
        if (distance := me.distance_to(foe)) >= least:
            break
        if foe.status == "fleeing" and distance > abilities.lunge_reach:
            continue
        if not has_line(fight, me, foe, abilities.means[0]):
            # From far off, the way to one of a group is the way to them all.
            if any(_stand_together(fight, foe, other) for other in far_off):
                continue
            if way := long_way_to(fight, me, foe.at):
                far_off.append(foe)
            way = way or way_to(fight, me, foe.at)
            distance = length_of([*way, foe.at]) if way else math.inf
        if distance < least:
            best, least = foe, distance
    return best


def _stand_together(fight: BodyFight, one: Body, other: Body) -> bool:
    """Near enough that the choice between them can wait until they are closer."""
    if one.distance_to(other) > GROUP_WIDTH:
        return False
    way = way_to(fight, one, other.at)
    return bool(way) and way[-1] == other.at and length_of(way) <= 2 * GROUP_WIDTH


def is_anyone_alert(fight: BodyFight) -> bool:
    return any(each.takes_turns and not each.has(UNAWARE) for each in fight.fighters)


def take_party_boost(fight: BodyFight, verb: str) -> Suggestion | None:
    """A simulation has nobody to take the boosts that the party is offered, so this does."""
    if not (fight.quiet and (ready := unboosted_players(fight))):
        return None
    names = " ".join(quote(each.name) for each in ready if each.effort != "conserve")
    return Suggestion(f"{verb} {names} pcr=1", "spend PCr") if names else None


def player_boost(fight: BodyFight, me: Body) -> Suggestion | None:
    """Players spend no PCr by standing order, and one point decides most duels."""
    if not me.player or me.orders or me.pcr_in_force or me.effort == "conserve":
        return None
    if why_not_boost(fight.rules, me, 0, 1):
        return None
    return Suggestion(f"boost {quote(me.name)} pcr=1", "spend a PCr point")


def matching_boost(
    fight: BodyFight, me: Body, target: Body, verb: str = "boost"
) -> Suggestion | None:
    """Whoever spends PCr at all spends as much as the foe has, since each point tells so much."""
    if not (behind := points_to_match(fight, me, target)) or (me.player and me.orders):
        return None
    command = f"{verb} {quote(me.name)} pcr={behind}"
    return Suggestion(command, f"{me.name} spends {behind} more PCr")


def answering_boost(fight: BodyFight, me: Body, target: Body, verb: str) -> Suggestion | None:
    """The target's matching boost, out of turn, since their own turn may come too late.

    What is suggested to a player is only ever that player's to do.
    """
    if me.hidden or target.hidden or ((me.player or target.player) and not fight.quiet):
        return None
    return matching_boost(fight, target, me, verb)


def rearm(fight: BodyFight, me: Body, target: Body) -> Suggestion | None:
    """For someone who can act, and holds no melee weapon."""
    pressed = me.distance_to(target) < CLOSE_QUARTERS and can_touch(fight, me.at, target.at)
    missile = next(
        (way.weapon for way in abilities_of(fight.rules, me).means if way.is_missile), None
    )
    if missile and missile in me.unloaded and not me.ammunition:
        return Suggestion(f"drop {quote(missile)}", f"drop the empty {missile}")
    if missile and not pressed:
        return Suggestion("reload", "reload") if empty_weapon(me) else None

    def serves(item: str) -> bool:
        weapon = fight.rules.weapons.get(item)
        if weapon is None or weapon.flimsy or (weapon.reload and not me.ammunition):
            return False
        return weapon.is_melee or not pressed

    spare = next(filter(serves, me.carries), None)
    if spare and missile:
        return Suggestion(f"drop {quote(missile)}", f"drop the {missile}")
    if why_no_hand(fight, me):
        return None
    if spare:
        return Suggestion(f"draw {quote(spare)}", f"draw the {spare}")
    lying = next(filter(serves, (thing.item for thing in within_grasp(fight, me))), None)
    return Suggestion(f"pickup {quote(lying)}", f"pick up the {lying}") if lying else None


def get_free(fight: BodyFight, me: Body) -> Suggestion | None:
    """Whoever cannot leave a pit gives up, unless a wound that will pass is to blame."""
    if not is_climbing_out(fight, me):
        return Suggestion("escape", "get free")
    if chance_to_escape(fight, me) < FORLORN:
        is_mending = any(wound.left for wound in me.wounds)
        return None if is_mending else Suggestion("surrender", "surrender, trapped")
    return Suggestion("escape", "get out of the pit")
