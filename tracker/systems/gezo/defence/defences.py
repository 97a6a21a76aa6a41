"""The defences open against a blow, each with what would come of it (lines 56-69, 133-179)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_half_up
from tracker.engine.space.geometry import Point
from tracker.systems.gezo.damage.armour import armour_on
from tracker.systems.gezo.damage.harm import UNCOVERED, Cover, Harm, Impact, harm_of
from tracker.systems.gezo.defence.areas import dash_from, rooted
from tracker.systems.gezo.defence.parries import Parry, weigh_parry
from tracker.systems.gezo.mobility.tiles import around, way_out
from tracker.systems.gezo.offence.attack_means import close_means, speed_of, technique_means
from tracker.systems.gezo.offence.blows import (
    BandReading,
    Blow,
    blow_at,
    impact_of,
    why_not_ready,
    why_out_of_reach,
)
from tracker.systems.gezo.offence.holds import pinned
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import worked_out
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.turns import actions
from tracker.systems.gezo.words import BasicDefence, Region

Kind = BasicDefence | Literal["step", "take", "safeguard", "trade", "clash"]


class Defence(NamedTuple):
    kind: Kind
    which: str = ""  # The region of a redirect, or the technique used.
    harm: Harm | None = None  # To the defender.
    held_by: Region | None = None  # Where it leaves them held.
    commits: bool = False  # Whether it gives up the coming turn's attacks.
    goal: Point | None = None
    hops: bool = False
    parry: Parry | None = None
    safeguard: Technique | None = None
    counter: Blow | None = None
    sums: tuple[Sum, ...] = ()

    @property
    def word(self) -> str:
        return f"{self.kind} {self.which}".rstrip()

    @property
    def is_square(self) -> bool:
        """Whether the blow lands, and with more than a graze or what a Safeguard lets by."""
        return self.harm is not None and self.kind not in ("graze", "safeguard")

    @property
    def is_perfect_parry(self) -> bool:
        return self.parry is not None and self.parry.result == "perfect"


def defences(fight: GezoFight, blow: Blow, reading: BandReading, counters: bool) -> list[Defence]:
    """Every legal answer. The last is always to take the blow."""
    impact = impact_of(fight, blow)
    taken = _landing(fight, blow, impact, "take")
    if blow.centre is not None:
        found = list(_against_area(fight, blow, blow.centre, reading, impact))
    else:
        band = fight.rules.bands[reading.band]
        found = [
            defence._replace(commits=True) if name not in band.free else defence
            for name in dict.fromkeys([*band.free, *band.committed])
            for defence in _basic(fight, blow, reading, impact, name, taken)
        ]
    found += safeguards(fight, blow)
    if counters:
        found += _counters(fight, blow, reading, taken)
    return [*found, taken]


def _landing(
    fight: GezoFight, blow: Blow, impact: Impact, kind: Kind, cover: Cover = UNCOVERED
) -> Defence:
    if blow.means.style == "grab":
        return Defence(kind, held_by=impact.region)
    return Defence(kind, harm=harm_of(fight, blow.target, impact, cover))


def _basic(
    fight: GezoFight,
    blow: Blow,
    reading: BandReading,
    impact: Impact,
    name: BasicDefence,
    taken: Defence,
) -> Iterator[Defence]:
    if name == "dodge":
        yield from _dodges(fight, blow)
    elif name == "graze":
        yield _graze(fight, blow, impact)
    elif name == "redirect":
        for region in fight.rules.part(blow.region).near:
            if blow.target.lacks(region):
                continue
            moved = impact._replace(region=region)
            yield _landing(fight, blow, moved, "redirect")._replace(which=region)
    elif blow.region == "mind":
        return
    elif name == "block":
        if not blow.target.lacks("arm"):
            yield _block(fight, blow, impact._replace(region="arm"))
    else:
        parry = weigh_parry(fight, blow, reading)
        outcome = taken if parry.result == "fails" else Defence("parry")
        yield outcome._replace(kind="parry", parry=parry, sums=(parry.own, parry.theirs))


def _dodges(fight: GezoFight, blow: Blow) -> Iterator[Defence]:
    target = blow.target
    if pinned(fight, target, blow.region) or (target.altitude and not target.air_tier):
        return
    yield Defence("dodge")
    # A standing order never steps, so the way is sought only for someone who is asked.
    if target.defence == "ask" and fight.rules.distance and not rooted(fight, target):
        spots = around(target.at, step_distance(target))
        if goal := way_out(fight, target, spots, blow.attacker.at):
            yield Defence("step", goal=goal)


def step_distance(dodger: Fighter) -> int:
    return dodger.air_tier if dodger.altitude else 1


def _graze(fight: GezoFight, blow: Blow, impact: Impact) -> Defence:
    harm = harm_of(fight, blow.target, impact, Cover(fight.rules.damage.graze, "graze"))
    # A grazed grab pinches the armour or the skin, never both (line 103).
    if blow.means.style == "grab" and armour_on(fight, blow.target, blow.region):
        harm = harm._replace(severity=None, damage=harm.damage.becomes(0, "only the armour"))
    return Defence("graze", harm=harm)


def _block(fight: GezoFight, blow: Blow, impact: Impact) -> Defence:
    """With the arms or with a shield, whichever lets less through."""
    target, means = blow.target, blow.means
    bare = means.weapon is None and not means.ranged and means.against == "durability"
    hardened = "fist-hardening" in target.perks or "lethal-legs" in target.perks
    halves = bare or (hardened and means.weapon is not None)
    covers = [Cover(fight.rules.damage.block, "block") if halves else UNCOVERED]
    if target.shield_hp:
        covers.append(Cover(shield=True))
    blocks = [_landing(fight, blow, impact, "block", cover) for cover in covers]
    return min(blocks, key=lambda block: block.harm.points if block.harm else 0)


def _against_area(
    fight: GezoFight, blow: Blow, centre: Point, reading: BandReading, impact: Impact
) -> Iterator[Defence]:
    dash = dash_from(fight, blow, centre, reading)
    if dash.is_clean:
        commits = "dodge" not in fight.rules.bands[reading.band].free
        yield Defence("dodge", commits=commits, goal=dash.goal, sums=(dash.speed,))
    if dash.share is not None:
        harm = harm_of(fight, blow.target, impact, Cover(dash.share, "graze"))
        yield Defence("graze", harm=harm, sums=(dash.speed,))


def safeguards(fight: GezoFight, blow: Blow) -> list[Defence]:
    """A Safeguard needs no Reflex and no Action (line 273)."""
    target, found = blow.target, []
    for technique in target.techniques:
        ready = "safeguard" in technique.tags and not actions.why_not_afford(target, technique)
        if ready and target.takes_turns and blow.means.style != "grab":
            stopped = max(0.0, worked_out(fight, target, technique.name, technique.power).total)
            cover = Cover(barrier=Term(technique.name, -stopped))
            harm = harm_of(fight, target, impact_of(fight, blow), cover)
            found.append(Defence("safeguard", technique.name, harm, safeguard=technique))
    return found


def _counters(
    fight: GezoFight, blow: Blow, reading: BandReading, taken: Defence
) -> Iterator[Defence]:
    """Trades and clashes, which take an Action from the coming turn (lines 82-93)."""
    defender, attacker, means = blow.target, blow.attacker, blow.means
    if not defender.takes_turns or means.style == "crush" or blow.region == "mind":
        return
    for own in (close_means(fight, defender), *technique_means(defender)):
        lag = round_half_up(reading.speed.total - speed_of(fight, defender, own).total)
        slow = lag > fight.rules.counters.leeway or (
            own.technique is not None and own.technique.phase == "chant"
        )
        if slow or own.against == "mental_resistance" or why_not_ready(fight, defender, own):
            continue
        counter = blow_at(fight, defender, attacker, own)._replace(centre=None)
        which = own.technique.name if own.technique else ""
        at_close_quarters = not (means.ranged or means.is_area or own.ranged or own.is_area)
        if at_close_quarters and not why_out_of_reach(fight, defender, attacker, own):
            yield taken._replace(kind="trade", which=which, counter=counter)
        if means.style != "grab" and (own.technique or not means.is_area):
            yield Defence("clash", which, counter=counter)
