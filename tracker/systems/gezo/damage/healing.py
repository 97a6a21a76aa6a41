"""Healing and regeneration (lines 221-230), and the GM's own say over wounds."""

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import flag, keyword, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import Kind, number, one_of, whole
from tracker.engine.log.entries import Boosted, Ruled
from tracker.engine.numbers import figure
from tracker.systems.gezo.damage.harm import Harm, Impact, harm_of, least_of, severity_of
from tracker.systems.gezo.damage.limbs import lose
from tracker.systems.gezo.damage.wounds import bearable, burden, stack, succumb, suffer
from tracker.systems.gezo.sheet import Fighter, Wound
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.words import (
    CAPS,
    LIMBS,
    MOST,
    PART_OF,
    POOLS,
    REGIONS,
    RESISTANCES,
    SEVERITIES,
    Cap,
    Limb,
    Region,
    Resistance,
    gravity,
    title,
)

COMMANDS = Commands()


def _region_among(what: str, regions: tuple[Region, ...]) -> Kind:
    """It is offered as `left-arm`, which needs no quotes."""
    typed = [region.replace(" ", "-") for region in regions]
    return Kind(one_of(what, regions).read, lambda _: typed)


REGION = _region_among("region", REGIONS)


def _treated(fighter: Fighter, region: Region) -> int:
    return max((wound.treated for wound in fighter.wounds if wound.region == region), default=0)


def wound_to_heal(fighter: Fighter, region: Region | None, natural: bool) -> Wound | None:
    """The worst that such healing can help. Only advanced healing regrows a limb (line 226)."""
    regions = [region] if region else [wound.region for wound in fighter.wounds]
    worst = [
        fighter.worst_wound(each) for each in regions if not (natural and each in fighter.lost)
    ]
    return max(filter(None, worst), key=lambda w: (gravity(w.severity), w.points), default=None)


def why_not_heal(fighter: Fighter, region: Region, points: int, natural: bool) -> str | None:
    if fighter.worst_wound(region) is None:
        return f"{fighter.name} has no wound to the {region}"
    if natural and region in fighter.lost:
        return f"Only advanced healing regrows {fighter.name}'s {region}"
    if natural and 0 < points <= (treated := _treated(fighter, region)):
        return f"The {region} has had natural healing of {treated}; only more than that helps"
    return None


def mend(fight: GezoFight, fighter: Fighter, region: Region, points: int, natural: bool) -> None:
    """Heal a region, its worst wound first. A stronger natural healing replaces a weaker."""
    treated = _treated(fighter, region) if natural else 0
    left = gained = points - treated if points > treated else points
    while left > 0 and (wound := fighter.worst_wound(region)):
        left -= _close(fight, fighter, wound, left)
    if natural:
        for wound in fighter.wounds:
            if wound.region == region:
                wound.treated = max(points, treated)
    worst = fighter.worst_wound(region)
    now = f"{title(worst.severity)} ({worst.points})" if worst else "whole"
    text = f"{fighter.name}'s {region} heals"
    fight.log_healing(fighter, f"{text} by {gained - left}, and is {now}", public=text)
    if worst is None and region in fighter.lost:
        fighter.lost = [limb for limb in fighter.lost if limb != region]
        fight.log(f"{fighter.name} has a new {region}", public=True)


def _close(fight: GezoFight, fighter: Fighter, wound: Wound, points: int) -> int:
    """The points that the wound takes up."""
    used = min(points, wound.points)
    wound.points -= used
    wound.severity = severity_of(fight, fighter, wound.points, wound.severity)
    if not wound.points:
        fighter.wounds.remove(wound)
    return used


def regenerate(fight: GezoFight, fighter: Fighter) -> None:
    if fighter.regeneration and (wound := fighter.worst_wound()):
        mend(fight, fighter, wound.region, fighter.regeneration, natural=False)


def recover(fight: GezoFight, fighter: Fighter, seconds: float) -> None:
    """A rest. How long an injury takes is the GM's to say, with `heal` (line 192)."""
    rules, hours = fight.rules.encounters, seconds / 3600
    fighter.parry_wear = 0
    if hours >= rules.refill_hours:
        for pool in POOLS:
            fighter.refill(pool)
    if hours >= rules.mend_hours:
        fighter.wounds = [
            each for each in fighter.wounds if each.is_injury or each.region in fighter.lost
        ]
    lethal = any(wound.severity == "lethal" for wound in fighter.wounds)
    bears_it = not lethal and burden(fighter) < bearable(fight, fighter)
    if fighter.status == "unconscious" and hours >= rules.refill_hours and bears_it:
        fight.set_status(fighter, "active")


@COMMANDS.declare(
    "heal",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("region", REGION),
    required("points", whole(1, MOST)),
    required("kind", one_of("healing", ["natural", "advanced"]), "natural|advanced"),
)
def heal(fight: GezoFight, fighter: Fighter, region: Region, points: int, kind: str) -> None:
    """Heal a region. Natural healing works once unless it is stronger; advanced repeats."""
    if fighter.worst_wound(region) is None:
        raise Refusal(f"{fighter.name} has no wound to the {region}")
    fight.forbid(why_not_heal(fighter, region, points, kind == "natural"))
    mend(fight, fighter, region, points, kind == "natural")


@COMMANDS.declare(
    "hurt",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("region", REGION),
    required("points", number(0, MOST)),
    flag("precise"),
    keyword("cap", one_of("cap", CAPS), "SEVERITY"),
    keyword("against", one_of("stat", RESISTANCES), "STAT"),
)
def hurt(
    fight: GezoFight,
    fighter: Fighter,
    region: Region,
    points: float,
    precise: bool = False,
    cap: Cap = "lethal",
    against: Resistance | None = None,
) -> Rule[None]:
    """Deal damage from any other cause, through armour and Durability. `precise` stacks it."""
    if fighter.lacks(region):
        raise Refusal(f"{fighter.name} has no {region}")
    against = against or ("mental_resistance" if region == "mind" else "durability")
    fight.log(f"The GM deals {figure(points)} damage to {fighter.name}", event=Ruled())
    impact = Impact(Sum.of("Damage", Term("the GM's", points)), region, cap, against)
    yield from suffer(fight, fighter, harm_of(fight, fighter, impact), precise)


@COMMANDS.declare(
    "sever",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("limb", _region_among("limb", LIMBS)),
)
def sever(fight: GezoFight, fighter: Fighter, limb: Limb) -> Rule[None]:
    """Rule that a limb is lost. It is a Lethal wound, which may be one that they already have."""
    if limb in fighter.lost:
        raise Refusal(f"{fighter.name} has no {limb}")
    fight.log(f"The GM severs {fighter.name}'s {limb}", event=Ruled())
    lose(fight, fighter, limb)
    for region in (limb, PART_OF[limb]):
        if (wound := fighter.worst_wound(region)) and wound.severity == "lethal":
            wound.region = limb
            return
    damage = Sum.of("Damage", Term("the GM's", least_of(fight, fighter, "lethal")))
    yield from suffer(fight, fighter, Harm(limb, damage, "lethal"))


@COMMANDS.declare("stack", required("fighter", EACH_FIGHTER, "NAME"), required("region", REGION))
def stack_up(fight: GezoFight, fighter: Fighter, region: Region) -> Rule[None]:
    """Rule that a region's wounds all lie on one spot, so that they stack."""
    wounds = [wound for wound in fighter.wounds if wound.region == region]
    if len(wounds) < 2:
        raise Refusal(f"{fighter.name} has no two wounds to the {region}")
    fight.log(f"The wounds to {fighter.name}'s {region} lie on one spot", event=Ruled())
    for wound in wounds:
        wound.spot = wounds[0].spot
    worsened = None
    for severity in SEVERITIES:
        for wound in [each for each in fighter.wounds if each.region == region]:
            if wound.severity == severity and (result := stack(fight, fighter, wound)) is not wound:
                worsened = result
    yield from succumb(fight, fighter, worsened)


def why_not_endure(fight: GezoFight, fighter: Fighter, region: Region) -> str | None:
    wound, cost = fighter.worst_wound(region), fight.rules.pain.endure
    if wound is None or wound.severity != "major":
        return f"The worst wound to {fighter.name}'s {region} is not a Major one"
    if region in fighter.turn.endured:
        return f"{fighter.name} is already enduring it"
    if fighter.left_in("pain") < cost:
        return f"{fighter.name} needs {cost} Pain Tolerance"
    return None


@COMMANDS.declare(
    "endure",
    required("region", REGION),
    in_fight=True,
    open_to=ACTOR,
    wording="endure the injury to the {region}",
)
def endure(fight: GezoFight, region: Region) -> None:
    """Spend Pain Tolerance to set a Major injury aside for this turn."""
    fighter = fight.actor()
    fight.forbid(why_not_endure(fight, fighter, region))
    fighter.draw_on("pain", fight.rules.pain.endure)
    fighter.turn.endured.append(region)
    text = f"{fighter.name} ignores the injured {region}"
    fight.log(text, public=True, event=Boosted(who=fighter.id))
