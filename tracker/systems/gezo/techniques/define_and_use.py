"""Defining techniques, and using them (lines 270-281)."""

from collections.abc import Mapping

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER, FIGHTERS
from tracker.engine.language.arguments import optional, pairs, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import LABEL, POINT, one_of, read_label
from tracker.engine.space.geometry import Point
from tracker.engine.text import fold, pick
from tracker.systems.gezo.damage.healing import REGION, why_not_heal, wound_to_heal
from tracker.systems.gezo.mobility.tiles import NO_MAP, tile, tiles_to, walled_off
from tracker.systems.gezo.offence.attack_means import by_technique
from tracker.systems.gezo.offence.attack_resolution import sweep
from tracker.systems.gezo.offence.attacks import declared, strike
from tracker.systems.gezo.offence.command_words import TECHNIQUE
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques import traps
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.techniques.effects import healing_of, take_effect
from tracker.systems.gezo.techniques.keys import why_idle, with_keys, working_keys
from tracker.systems.gezo.techniques.summons import why_not_summon
from tracker.systems.gezo.techniques.wind_up import invoke
from tracker.systems.gezo.turns import actions
from tracker.systems.gezo.words import Region

COMMANDS = Commands()


def _keys(_: GezoFight) -> list[str]:
    return list(Technique.model_fields)


@COMMANDS.declare(
    "technique",
    required("fighters", FIGHTERS, "NAME"),
    required("name", LABEL, "TITLE"),
    pairs("keys", one_of("technique key", _keys)),
)
def define(
    fight: GezoFight, fighters: list[Fighter], name: str, keys: Mapping[str, str] | None = None
) -> None:
    """Give someone a technique or change it, as in `technique Ada Bolt spiritual=20
    power=spirit+10 range=12`. `rules techniques` lists the keys. One that would do nothing is
    refused."""
    for fighter in fighters:
        known = [fold(each.name) for each in fighter.techniques]
        place = known.index(fold(name)) if fold(name) in known else len(known)
        technique = fighter.techniques[place] if place < len(known) else Technique(name=name)
        keys = {
            key: read_label(text) if key == "name" else text for key, text in (keys or {}).items()
        }
        before, technique = technique, with_keys(technique, keys)
        fighter.techniques[place : place + 1] = [technique]
        fight.system.adjust(fight, fighter, ["techniques"])
        fight.log(f"{fighter.name} knows {technique.name}: {technique.outline}")
        unchanged = [key for key in keys if getattr(technique, key) == getattr(before, key)]
        if idle := [key for key in unchanged if key not in working_keys(technique)]:
            fight.log(f"Warning for {fighter.name}: {why_idle(technique, idle)}")


@COMMANDS.declare(
    "forget", required("fighter", EACH_FIGHTER, "NAME"), required("name", LABEL, "TITLE")
)
def forget(fight: GezoFight, fighter: Fighter, name: str) -> None:
    """Take a technique off someone's sheet."""
    name = pick("technique", name, (each.name for each in fighter.techniques))
    fighter.techniques = [each for each in fighter.techniques if each.name != name]
    fight.log(f"{fighter.name} no longer knows {name}")


def why_not_begin(fight: GezoFight, user: Fighter, technique: Technique) -> str | None:
    if technique.is_hostile and (reason := actions.why_no_offence(fight, user)):
        return reason
    return actions.why_not_use(user, technique) or why_not_summon(fight, user, technique)


def why_not_at(fight: GezoFight, user: Fighter, technique: Technique, at: Point) -> str | None:
    """Why an area or a trap cannot be put on this tile."""
    if not fight.rules.distance:
        return NO_MAP
    if (distance := tiles_to(fight, user, at)) > technique.reach:
        return f"That is {distance} tiles away; {technique.name} reaches {technique.reach}"
    if walled_off(fight, user.at, at):
        return "A wall is in the way"
    return why_not_begin(fight, user, technique)


def why_not_on(
    fight: GezoFight,
    user: Fighter,
    technique: Technique,
    recipient: Fighter,
    region: Region | None = None,
) -> str | None:
    """Why a technique that is no attack cannot be used on someone."""
    if (distance := tiles_to(fight, user, recipient.at, recipient.altitude)) > technique.range:
        return f"{recipient.name} is {distance} tiles away; it reaches {technique.range}"
    if technique.effect == ["heal"]:
        is_natural = technique.healing == "natural"
        wound = wound_to_heal(recipient, region, is_natural) or recipient.worst_wound(region)
        if wound is None:
            return f"{recipient.name} has no such wound"
        points = healing_of(fight, user, technique)
        if reason := why_not_heal(recipient, wound.region, points, is_natural):
            return reason
    return why_not_begin(fight, user, technique)


@COMMANDS.declare(
    "use",
    required("technique", TECHNIQUE),
    optional("at", POINT, "X,Y"),
    optional("target", FIGHTER),
    optional("region", REGION),
    in_fight=True,
    open_to=ACTOR,
    wording="use {technique}[ on {target}][, at the {region}][, {at}]",
)
def use(
    fight: GezoFight,
    technique: Technique,
    at: Point | None = None,
    target: Fighter | None = None,
    region: Region | None = None,
) -> Rule[None]:
    """Use a technique, on its user if no one is named. An area or a Trap may go on a tile."""
    user = fight.actor()
    if technique.strikes and technique.shape == "burst" and not (at or target):
        at = user.at
    _require_fitting_words(technique, at, target)
    if at is not None:
        at = tile(at)
        fight.forbid(why_not_at(fight, user, technique, at))
        if technique.is_trap:
            traps.lay(fight, user, technique, at)
        elif (yield from invoke(fight, user, technique)):
            yield from sweep(fight, user, by_technique(technique), at, counters=True)
    elif technique.is_trap:
        fight.forbid(why_not_begin(fight, user, technique))
        traps.lay(fight, user, technique, None)
    elif target and technique.strikes:
        means = by_technique(technique)
        yield from strike(fight, declared(fight, target, region or "torso", with_=means))
    else:
        fight.forbid(why_not_on(fight, user, technique, target or user, region))
        if (yield from invoke(fight, user, technique)):
            take_effect(fight, user, technique, target or user, region)


def _require_fitting_words(technique: Technique, at: Point | None, target: Fighter | None) -> None:
    name, is_trap = technique.name, technique.is_trap
    if "link" in technique.tags:
        raise Refusal(f"{name} is a Link: add it to an attack with link=")
    if not technique.stands_alone:
        raise Refusal(f"{name} is a Safeguard: it is offered as a defence")
    if at and not (is_trap or (technique.strikes and technique.is_area)):
        raise Refusal(f"{name} is used on someone, not on a tile", "syntax")
    if target and (at or is_trap):
        raise Refusal(f"{name} takes {'no target' if is_trap else 'a tile or a target'}", "syntax")
    if target and technique.effect == ["summon"]:
        raise Refusal(f"{name} takes no target: a summon comes beside its summoner", "syntax")
    if technique.strikes and not (at or target):
        raise Refusal(f"{name} needs a target", "syntax")


@COMMANDS.declare(
    "spring",
    required("owner", FIGHTER, "NAME"),
    required("name", LABEL, "TRAP"),
    required("victim", FIGHTER),
    in_fight=True,
)
def spring(fight: GezoFight, owner: Fighter, name: str, victim: Fighter) -> Rule[None]:
    """Trip a Trap that has been set, when its own condition is met."""
    laid = {trap.technique.name: trap for trap in traps.traps_of(fight, owner)}
    if not laid:
        raise Refusal(f"{owner.name} has set no Trap")
    if victim is owner or not victim.present:
        raise Refusal(f"{victim.name} cannot trip it")
    yield from traps.spring(fight, laid[pick("trap", name, laid)], victim)
