"""With fog on, foes who have seen nobody are dormant: no rule counts them as in the fight."""

from collections.abc import Iterable, Sequence

from tracker.engine.fog.party_sight import CONSCIOUS, PartySight, is_clear
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant

NO_FOE_IN_SIGHT = "No foe is in sight"  # The verdict, until someone has been fought.
ERRANDS = ("walk", "attack")  # The lasting orders that keep someone up and about.


def dormant_among(fighters: Iterable[Combatant]) -> list[Combatant]:
    return [each for each in fighters if each.status == "dormant"]


def can_be_noticed(fighter: Combatant) -> bool:
    return fighter.status in CONSCIOUS and not fighter.hidden


def lies_in_ambush(fighter: Combatant) -> bool:
    return fighter.hidden and fighter.orders is not None and fighter.orders.kind not in ERRANDS


def yet_to_see_the_party(sight: PartySight, among: Iterable[Combatant]) -> list[Combatant]:
    """Those who should be dormant. With no party, there is nobody to wait for."""
    everyone = sight.state.combatants.values()
    sides = {each.side for each in everyone if each.player}
    party = [each.at for each in everyone if each.side in sides and can_be_noticed(each)]
    idle = [
        each
        for each in (among if sides else ())
        if each.side not in sides
        and each.status == "active"
        and not (each.orders and each.orders.kind in ERRANDS)
    ]
    return [each for each in idle if not _sees_any(sight, each, party)]


def who_see_a_foe(sight: PartySight) -> list[Combatant]:
    """Of the dormant."""
    everyone = sight.state.combatants.values()
    awake = [each for each in everyone if can_be_noticed(each)]
    return [
        each
        for each in dormant_among(everyone)
        if _sees_any(sight, each, [other.at for other in awake if other.side != each.side])
    ]


def who_see_a_walk(sight: PartySight, walker: Combatant, way: Sequence[Point]) -> list[Combatant]:
    """Of the dormant."""
    watching = dormant_among(sight.state.combatants.values()) if can_be_noticed(walker) else []
    return [each for each in watching if each.side != walker.side and _sees_any(sight, each, way)]


def comrades_in_sight(sight: PartySight, woken: Sequence[Combatant]) -> list[Combatant]:
    """The dormant who would see one of these, of their own side, spring up."""
    return [
        each
        for each in dormant_among(sight.state.combatants.values())
        if _sees_any(sight, each, [other.at for other in woken if other.side == each.side])
    ]


def _sees_any(sight: PartySight, watcher: Combatant, points: Sequence[Point]) -> bool:
    walls = sight.walls
    return any(is_clear(walls, point, watcher.at) for point in points)
