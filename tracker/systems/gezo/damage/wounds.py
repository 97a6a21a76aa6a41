"""Wounds: taking them, stacking them, and whether the wounded stay up (lines 189-213)."""

from tracker.engine.actions.questions import Ask, Option, Rule
from tracker.engine.severity import Severity, worst
from tracker.systems.gezo.damage.armour import armour_on, wear_down
from tracker.systems.gezo.damage.harm import Harm, least_of, scaled
from tracker.systems.gezo.damage.limbs import risk_limb
from tracker.systems.gezo.questions import judge
from tracker.systems.gezo.sheet import Fighter, Wound
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.words import SEVERITIES, Region, gravity, title

FIGHTS_ON = Option("stands", "fights on")
KNOCKED_OUT = Option("unconscious", "is knocked out")
KILLED = Option("dead", "dies")

HOW_BAD: dict[str, Severity] = {
    "minor": "light",
    "medium": "serious",
    "major": "grave",
    "lethal": "grave",
}


def suffer(fight: GezoFight, target: Fighter, harm: Harm, same_spot: bool = False) -> Rule[None]:
    wound = inflict(fight, target, harm, worst_spot(target, harm.region) if same_spot else None)
    yield from succumb(fight, target, wound, harm.beyond)


def worst_spot(fighter: Fighter, region: Region) -> int | None:
    wound = fighter.worst_wound(region)
    return wound.spot if wound else None


def inflict(fight: GezoFight, target: Fighter, harm: Harm, spot: int | None = None) -> Wound | None:
    """Record the harm. The result is the wound that it leaves, once stacked."""
    _wear_gear(fight, target, harm)
    if harm.severity is None:
        fight.log(f"{target.name} takes no harm", public=True, sums=[harm.damage])
        return None
    if spot is None:
        spot = 1 + max((wound.spot for wound in target.wounds), default=0)
    wound = Wound(region=harm.region, points=harm.points, severity=harm.severity, spot=spot)
    target.wounds.append(wound)
    target.mark("!" if wound.is_injury else "-")
    severity = "Beyond Lethal" if harm.beyond else title(harm.severity)
    text = f"{target.name} takes {severity} damage to the {harm.region}"
    seems = worst("wounded", HOW_BAD[harm.severity])
    fight.log_wound(target, f"{text} ({harm.points})", public=text, sums=[harm.damage], seems=seems)
    return stack(fight, target, wound)


def _wear_gear(fight: GezoFight, target: Fighter, harm: Harm) -> None:
    if harm.shield_loss:
        target.shield_hp -= harm.shield_loss
        _tell_wear(fight, f"{target.name}'s shield", harm.shield_loss, target.shield_hp)
    if harm.armour_loss and (armour := armour_on(fight, target, harm.region)):
        wear_down(target, armour, harm.armour_loss)
        gear = f"{target.name}'s {armour.piece.removesuffix('s')} armour"
        _tell_wear(fight, gear, harm.armour_loss, armour.hp - harm.armour_loss)


def _tell_wear(fight: GezoFight, gear: str, loss: int, left: int) -> None:
    if left:
        fight.log(f"{gear} loses {loss} HP, leaving {left}")
    else:
        fight.log(f"{gear} breaks", public=True)


def alike(fighter: Fighter, wound: Wound) -> list[Wound]:
    """The wounds of the same severity on the same spot, this one among them."""
    place = (wound.region, wound.spot, wound.severity)
    return [each for each in fighter.wounds if (each.region, each.spot, each.severity) == place]


def stack(fight: GezoFight, fighter: Fighter, wound: Wound) -> Wound:
    """Turn enough wounds on one spot into one of the next severity, as often as it takes."""
    while wound.severity != "lethal":
        needed, pile = fight.rules.damage.stacks[wound.severity], alike(fighter, wound)
        if len(pile) < needed:
            break
        for each in pile[-needed:]:
            fighter.wounds.remove(each)
        worse = SEVERITIES[gravity(wound.severity) + 1]
        points = least_of(fight, fighter, worse)
        wound = Wound(region=wound.region, points=points, severity=worse, spot=wound.spot)
        fighter.wounds.append(wound)
        text = f"The wound to {fighter.name}'s {wound.region} worsens to {title(worse)}"
        fight.log(text, public=True)
        fighter.show_wound(HOW_BAD[worse])
    return wound


def burden(fighter: Fighter) -> int:
    return sum(wound.points for wound in fighter.wounds)


def bearable(fight: GezoFight, fighter: Fighter) -> int:
    """The burden at which a knockout comes into question."""
    rules = fight.rules.pain
    return scaled(fighter, rules.knockout + rules.knockout_per_tier * fighter.endurance_tier)


def is_finishing(fight: GezoFight, fighter: Fighter, wound: Wound) -> bool:
    """Whether this wound, just taken, puts them out unless the GM rules otherwise."""
    if wound.region == "mind" and wound.severity == "lethal":
        return True
    return _outcome_question(fight, fighter, wound, False) is not None


def succumb(
    fight: GezoFight, fighter: Fighter, wound: Wound | None, beyond: bool = False
) -> Rule[None]:
    """Lethal damage to the mind knocks out. The rest is for the GM to say."""
    if wound is None or fighter.status == "dead":
        return
    if wound.region == "mind" and wound.severity == "lethal":
        fight.set_status(fighter, "unconscious")
        return
    yield from risk_limb(fight, fighter, wound)
    outcome = yield from judge(fight, lambda: _outcome_question(fight, fighter, wound, beyond))
    if outcome == KILLED.word:
        fight.set_status(fighter, "dead")
    elif outcome == KNOCKED_OUT.word:
        fight.set_status(fighter, "unconscious")


def _outcome_question(fight: GezoFight, fighter: Fighter, wound: Wound, beyond: bool) -> Ask | None:
    if wound.severity == "lethal" and fight.rules.part(wound.region).vital:
        lethal = f"{fighter.name} has Lethal damage to the {wound.region}. What comes of it?"
        likeliest = KNOCKED_OUT if wound.region == "torso" and not beyond else KILLED
        return Ask("outcome", None, lethal, [KILLED, KNOCKED_OUT, FIGHTS_ON], likeliest.word)
    if not fighter.takes_turns:
        return None
    carried, limit = burden(fighter), bearable(fight, fighter)
    if carried >= limit:
        text = f"{fighter.name} carries {carried} points of wounds and can bear {limit}"
        return Ask("outcome", None, text, [KNOCKED_OUT, FIGHTS_ON], KNOCKED_OUT.word)
    return None
