"""One attack on one target: whether it can be made, its band, and its force (lines 56-78)."""

from typing import NamedTuple

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_half_up
from tracker.engine.rule_numbers.terms import added
from tracker.engine.space.geometry import Point
from tracker.systems.gezo.damage.harm import Impact
from tracker.systems.gezo.mobility.tiles import apart, outruns, walled_off
from tracker.systems.gezo.offence.attack_means import (
    UNARMED,
    Means,
    cap_of,
    power_of,
    range_of,
    speed_of,
    technique_means,
    why_short_of_arms,
)
from tracker.systems.gezo.offence.holds import clinched, grip_of
from tracker.systems.gezo.offence.pressure import reflex_against, riposte_against
from tracker.systems.gezo.rules import at_tier
from tracker.systems.gezo.sheet import BOUND, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import load_penalties, penalised, water_penalties, worked_out
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.turns import actions
from tracker.systems.gezo.words import BANDS, BandName, Region, title


class Blow(NamedTuple):
    """Its numbers are worked out afresh, since the GM may change them while it is on its way.

    Only one that has waited for its target's turn has a `speed` and a `force` of its own.
    """

    attacker: Fighter
    target: Fighter
    means: Means
    region: Region
    precise: bool = False
    link: Technique | None = None
    riposte: int = 0
    ruled_band: BandName | None = None
    centre: Point | None = None  # Of its area, if it has one.
    origin: Point | None = None  # Where that was sent from.
    hits_made: int = 0
    speed: Sum | None = None
    force: Sum | None = None

    @property
    def title(self) -> str:
        return f"{self.attacker.name}'s {self.means.noun}"

    @property
    def techniques(self) -> list[Technique]:
        return [each for each in (self.means.technique, self.link) if each]


class BandReading(NamedTuple):
    """The speed of an attack, set against Reflex."""

    speed: Sum
    reflex: Sum
    gap: int
    band: BandName

    def __str__(self) -> str:
        return f"{title(self.band)} {self.gap:+}"


def blow_at(
    fight: GezoFight, attacker: Fighter, target: Fighter, means: Means, region: Region = "torso"
) -> Blow:
    if means.against == "mental_resistance":
        region = "mind"
    elif means.style == "crush" and (hold := grip_of(fight, attacker)):
        region = hold.region
    return Blow(
        attacker,
        target,
        means,
        region,
        precise=region == "eyes",
        riposte=riposte_against(fight, attacker, target),
        centre=target.at if means.is_area else None,
        origin=attacker.at if means.is_area else None,
    )


def read(fight: GezoFight, blow: Blow) -> BandReading:
    speed = blow.speed or speed_of(fight, blow.attacker, blow.means)
    reflex = reflex_against(fight, blow.target, blow.attacker, blow.riposte)
    gap = round_half_up(speed.total - reflex.total)
    helpless = blow.target.has(BOUND) or not blow.target.takes_turns
    unanswerable: BandName | None = "full-hit" if helpless or blow.means.style == "crush" else None
    return BandReading(speed, reflex, gap, blow.ruled_band or unanswerable or band_of(fight, gap))


def band_of(fight: GezoFight, gap: int) -> BandName:
    bands = fight.rules.bands
    return next((name for name in reversed(BANDS) if gap >= bands[name].least), BANDS[0])


def force_of(
    fight: GezoFight,
    attacker: Fighter,
    means: Means,
    link: Technique | None = None,
    in_clinch: bool = False,
) -> Sum:
    """The damage that leaves the attacker, after whatever hampers them."""
    power = power_of(fight, attacker, means)
    if link and link.wounds:
        power = power.plus(Term(link.name, worked_out(fight, attacker, "", link.power).total))
    if means.style == "mechanical":
        return power
    shares = load_penalties(fight, attacker)
    if means.against == "durability":
        shares += water_penalties(fight, attacker)
        if in_clinch:
            shares.append(added("in a clinch", fight.rules.grabs, "clinch_penalty"))
    return penalised(power, shares)


def impact_of(fight: GezoFight, blow: Blow) -> Impact:
    attacker, means = blow.attacker, blow.means
    squeezes = means.style in ("grab", "crush")
    cap = cap_of(fight, attacker, means)
    if squeezes and blow.region == "neck":
        cap = at_tier(fight.rules.grabs.neck_caps, attacker.martial_tier)
    in_clinch = not squeezes and clinched(fight, attacker, blow.target)
    power = blow.force or force_of(fight, attacker, means, blow.link, in_clinch)
    return Impact(power, blow.region, cap, means.against, wounds=means.wounds)


def why_out_of_reach(
    fight: GezoFight, attacker: Fighter, target: Fighter, means: Means
) -> str | None:
    if target.joins_in:
        return f"{target.name} has not joined the fight yet"
    if target.status in ("dead", "escaped"):
        return f"{target.name} {'is dead' if target.status == 'dead' else 'has escaped'}"
    if not fight.rules.distance:
        is_clear = outruns(fight, target, attacker) and not means.ranged
        return f"{target.name} is outrunning {attacker.name}" if is_clear else None
    distance, reach = apart(attacker, target), range_of(fight, attacker, means)
    if distance > reach:
        return f"{target.name} is {distance} tiles away, beyond reach {reach}"
    if walled_off(fight, attacker.at, target.at):
        return f"A wall stands between {attacker.name} and {target.name}"
    return None


def why_not_ready(fight: GezoFight, attacker: Fighter, means: Means) -> str | None:
    """Why they cannot attack in this way now, whoever the target."""
    if reason := why_short_of_arms(attacker, means):
        return reason
    if means.weapon and means.name in attacker.jammed:
        return f"{attacker.name}'s {means.name} is jammed; unjam clears it"
    if means.weapon and means.name in attacker.hurled:
        return f"{attacker.name} has thrown the {means.name}; pickup recovers it"
    if means.style == "power" and attacker.turn.power_thrown:
        return f"{attacker.name} has made this turn's Power throw"
    return actions.why_no_offence(fight, attacker) or (
        actions.why_not_use(attacker, means.technique)
        if means.technique
        else actions.why_no_action(attacker)
    )


def can_attack(fight: GezoFight, attacker: Fighter) -> bool:
    """Whether anything is left to attack with this turn. A Chain needs no Action."""
    every = (UNARMED, *technique_means(attacker))
    return any(not why_not_ready(fight, attacker, means) for means in every)


def why_not_strike(fight: GezoFight, blow: Blow) -> str | None:
    attacker, target, means = blow.attacker, blow.target, blow.means
    if means.style == "crush" and not (
        (hold := grip_of(fight, attacker)) and hold.held == target.id
    ):
        return f"{attacker.name} has no hold on {target.name}"
    return (
        why_not_ready(fight, attacker, means)
        or (actions.why_not_use(attacker, *blow.techniques) if blow.link else None)
        or why_out_of_reach(fight, attacker, target, means)
        or _why_not_there(blow)
    )


def _why_not_there(blow: Blow) -> str | None:
    means, region = blow.means, blow.region
    if region == "mind" and means.against != "mental_resistance":
        return "Only a mental attack reaches the mind"
    if blow.target.lacks(region):
        return f"{blow.target.name} has no {region}"
    if region == "organs":
        return "The organs cannot be struck from outside"
    if blow.precise and (means.style == "grab" or means.is_area):
        return f"The {means.noun} cannot be aimed so finely"
    if blow.precise and means.technique and means.technique.hits > 1:
        return "A technique of several hits cannot be precise"
    if blow.precise and region != "eyes" and blow.target.worst_wound(region) is None:
        return f"{blow.target.name} has no wound to the {region} to aim at"
    return None
