"""A blow that connects: what it does besides the wound."""

from tracker.engine.actions.questions import Rule
from tracker.systems.gezo.damage.harm import Harm
from tracker.systems.gezo.damage.wounds import inflict, succumb
from tracker.systems.gezo.mobility.hazards import knock_back
from tracker.systems.gezo.offence.blows import Blow
from tracker.systems.gezo.offence.pressure import note_caught
from tracker.systems.gezo.sheet import Wound
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.working import show_working


def land(fight: GezoFight, blow: Blow, harm: Harm, squarely: bool = True) -> Rule[None]:
    wound = connect(fight, blow, harm)
    yield from succumb(fight, blow.target, wound, harm.beyond)
    if squarely:
        yield from send_flying(fight, blow)


def send_flying(fight: GezoFight, blow: Blow) -> Rule[None]:
    if (technique := blow.means.technique) and technique.knockback:
        yield from knock_back(fight, blow.target, blow.attacker.at, technique.knockback)


def connect(fight: GezoFight, blow: Blow, harm: Harm | None) -> Wound | None:
    """The part that asks nothing, so that traded blows can land together."""
    note_caught(fight, blow.attacker, blow.target)
    blow.attacker.parry_wear = 0
    if harm is None:
        return None
    told = len(fight.entries)
    wound = inflict(fight, blow.target, harm, blow.precise and harm.region == blow.region)
    show_working(fight, fight.entries[told:], blow.attacker, blow.target)
    return wound
