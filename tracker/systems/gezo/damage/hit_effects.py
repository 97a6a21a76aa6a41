"""A blow that connects: what it does besides the wound."""

from tracker.engine.actions.questions import Rule
from tracker.systems.gezo.damage.harm import Harm
from tracker.systems.gezo.damage.limbs import part_from_lost
from tracker.systems.gezo.damage.wounds import bearable, burden, inflict, succumb, worst_spot
from tracker.systems.gezo.mobility.hazards import knock_back
from tracker.systems.gezo.offence.blows import Blow
from tracker.systems.gezo.offence.holds import grip_of
from tracker.systems.gezo.offence.pressure import note_caught
from tracker.systems.gezo.sheet import Fighter, Wound
from tracker.systems.gezo.state import GezoFight, Hold
from tracker.systems.gezo.techniques.effects import follow_hit
from tracker.systems.gezo.words import Region
from tracker.systems.gezo.working import show_working


def land(fight: GezoFight, blow: Blow, harm: Harm, squarely: bool = True) -> Rule[None]:
    wound = connect(fight, blow, harm)
    yield from succumb(fight, blow.target, wound, harm.beyond)
    if squarely:
        yield from follow_through(fight, blow, harm.region)


def follow_through(fight: GezoFight, blow: Blow, region: Region) -> Rule[None]:
    """What only a square hit does, and a graze or a Safeguard escapes."""
    for each in blow.techniques:
        follow_hit(fight, blow.attacker, each, blow.target, region)
    part_from_lost(fight, blow.target)
    if (technique := blow.means.technique) and technique.knockback:
        yield from knock_back(fight, blow.target, blow.attacker.at, technique.knockback)


def connect(fight: GezoFight, blow: Blow, harm: Harm | None) -> Wound | None:
    """The part that asks nothing, so that traded blows can land together."""
    note_caught(fight, blow.attacker, blow.target)
    blow.attacker.parry_wear = 0
    if harm is None or not blow.means.wounds:
        return None
    told = len(fight.entries)
    if blow.means.style == "crush" and (hold := grip_of(fight, blow.attacker)):
        wound = _crush(fight, hold, blow.target, harm)
    else:
        is_true = blow.precise and harm.region == blow.region
        spot = worst_spot(blow.target, harm.region) if is_true else None
        wound = inflict(fight, blow.target, harm, spot)
    show_working(fight, fight.entries[told:], blow.attacker, blow.target)
    return wound


def _crush(fight: GezoFight, hold: Hold, target: Fighter, harm: Harm) -> Wound | None:
    """Whoever can bear all the crushes fights on, whatever they stack to (line 196)."""
    is_borne = burden(target) + harm.points < bearable(fight, target)
    wound = inflict(fight, target, harm, hold.spot)
    if wound:
        hold.spot = wound.spot
    return None if is_borne and harm.severity != "lethal" else wound
