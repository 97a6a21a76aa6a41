"""The pickers for attacks, feints, grabs and techniques."""

from functools import partial

from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.text import counted, listing
from tracker.engine.views.choices import Aim, Choice, Menu, Preview, Stop
from tracker.engine.views.elements import Ring
from tracker.systems.gezo.defence.areas import Area, caught_in
from tracker.systems.gezo.mobility.moves import tiles_along
from tracker.systems.gezo.mobility.run_plans import beside, plan_run, why_not_move
from tracker.systems.gezo.mobility.tiles import HALF_A_TILE, apart, tile
from tracker.systems.gezo.offence.attack_means import (
    CRUSH,
    GRAB,
    JUNK,
    Means,
    basic_means,
    by_technique,
    technique_means,
)
from tracker.systems.gezo.offence.attacks import readiest, why_not_feint, with_power
from tracker.systems.gezo.offence.blows import Blow, band_of, blow_at, read, why_not_strike
from tracker.systems.gezo.offence.clashes import struggle_of
from tracker.systems.gezo.offence.command_words import command_for
from tracker.systems.gezo.offence.holds import grip_of
from tracker.systems.gezo.offence.odds import summary
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.techniques.define_and_use import why_not_at, why_not_begin, why_not_on
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.techniques.wind_up import spoiler_of
from tracker.systems.gezo.words import LIMBS, Region, title

OPEN_REGIONS: tuple[Region, ...] = ("torso", "head", "neck", "shoulder", "arm", "leg")


def nearest_foes(fight: GezoFight, fighter: Fighter) -> list[Fighter]:
    return sorted(present_foes(fight, fighter), key=partial(apart, fighter))


def _blow_choice(fight: GezoFight, label: str, blow: Blow) -> Choice:
    refusal = why_not_strike(fight, blow)
    odds = "" if refusal else summary(fight, blow)
    if not refusal and (spoiler := spoiler_of(fight, blow)):
        odds = f"{spoiler.name} can interrupt · {odds}"
    return Choice(label, command_for(blow), refusal=refusal, about=blow.target.id, odds=odds)


def attacks(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    foes = nearest_foes(fight, fighter)
    choices = [
        _blow_choice(fight, f"{foe.name}, {means.noun}", blow_at(fight, fighter, foe, means))
        for foe in foes
        for means in readiest(fight, fighter, foe)
    ]
    if foes and choices[0].refusal:
        choices += _approach(fight, fighter, foes[0])
    others = Menu("Attack whom?", partial(_targets, fight, fighter, foes))
    return [*choices, Choice("Another way…", others, "weapon, region, throw, Link")]


def _approach(fight: GezoFight, fighter: Fighter, foe: Fighter) -> list[Choice]:
    run = plan_run(fight, fighter, beside(fight, fighter, foe))
    if why_not_move(fight, fighter) or not run.goes:
        return []
    command = f"move to {quote(foe.name)}"
    return [Choice(f"Run to {foe.name}", command, tiles_along(run.path), about=foe.id)]


def _targets(fight: GezoFight, fighter: Fighter, foes: list[Fighter]) -> list[Choice]:
    return [
        Choice(
            foe.name,
            Menu(f"Attack {foe.name} with", partial(_ways, fight, fighter, foe)),
            counted(apart(fighter, foe), "tile") if fight.rules.distance else "",
            about=foe.id,
        )
        for foe in foes
    ]


def _ways(fight: GezoFight, fighter: Fighter, foe: Fighter) -> list[Choice]:
    def at_torso(means: Means) -> Blow:
        return blow_at(fight, fighter, foe, means)

    basic = basic_means(fight, fighter)
    plain = {means.name: at_torso(means) for means in basic + technique_means(fighter)}
    linked = {
        f"{name} + {technique.name}": blow._replace(link=technique)
        for technique in fighter.techniques
        if "link" in technique.tags
        for name, blow in plain.items()
    }
    thrown = {
        f"{means.name}, Power throw": at_torso(with_power(means))
        for means in (*basic, JUNK)
        if means is JUNK or (means.weapon and means.style not in ("mechanical", "power"))
    }
    return [_by_region(fight, label, blow) for label, blow in (plain | linked | thrown).items()]


def _by_region(fight: GezoFight, label: str, blow: Blow) -> Choice:
    choice = _blow_choice(fight, label, blow)
    if blow.region == "mind":
        return choice
    return choice._replace(does=Menu(f"{blow.title}: where?", partial(_regions, fight, blow)))


def _regions(fight: GezoFight, blow: Blow) -> list[Choice]:
    blows: dict[str, Blow] = {region: blow._replace(region=region) for region in OPEN_REGIONS}
    if blow.means.style != "grab":
        blows["eyes"] = blow._replace(region="eyes", precise=True)
        for wound in blow.target.wounds:
            if wound.region in (*OPEN_REGIONS, *LIMBS):
                blows[f"the {wound.region} wound"] = blow._replace(
                    region=wound.region, precise=True
                )
    blows |= {limb: blow._replace(region=limb) for limb in LIMBS}
    return [_blow_choice(fight, label, each) for label, each in blows.items()]


def feints(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    choices = []
    for foe in nearest_foes(fight, fighter):
        blow = blow_at(fight, fighter, foe, readiest(fight, fighter, foe)[0])
        gap = read(fight, blow._replace(riposte=0)).gap + fight.rules.pressure.feint
        odds = f"then {title(band_of(fight, gap))} {gap:+}"
        refusal = why_not_feint(fight, fighter, foe)
        command = f"feint {quote(foe.name)}"
        choices.append(Choice(foe.name, command, refusal=refusal, about=foe.id, odds=odds))
    return choices


def grabs(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    choices = []
    if struggle_of(fight, fighter):
        choices.append(Choice("Quit the struggle", "release", "and take the hit"))
    elif hold := grip_of(fight, fighter):
        held = fight.state.combatants[hold.held]
        crush = blow_at(fight, fighter, held, CRUSH)
        choices.append(_blow_choice(fight, f"Crush {held.name}'s {hold.region}", crush))
        choices.append(Choice(f"Let go of {held.name}", "release", "free", about=held.id))
    for foe in nearest_foes(fight, fighter):
        choices.append(_by_region(fight, f"Grab {foe.name}", blow_at(fight, fighter, foe, GRAB)))
    return choices


def techniques(fight: GezoFight, fighter: Fighter) -> list[Choice]:
    return [
        Choice(
            technique.name,
            Menu(
                f"{technique.name}: {technique.outline}", partial(_uses, fight, fighter, technique)
            ),
            " · ".join([*_kinds(technique), *technique.tags, technique.cost]),
            why_not_begin(fight, fighter, technique),
        )
        for technique in fighter.techniques
        if technique.stands_alone
    ]


def _kinds(technique: Technique) -> list[str]:
    effects = [effect.replace("-", " ") for effect in technique.effect]
    return (
        ["area", *(each for each in effects if each != "attack")] if technique.is_area else effects
    )


def _uses(fight: GezoFight, user: Fighter, technique: Technique) -> list[Choice]:
    command, foes = f"use {quote(technique.name)}", nearest_foes(fight, user)
    stops = [*(Stop(foe.name, foe.at) for foe in foes), Stop(user.name, user.at)]
    aim = Aim(technique.name, partial(_on_tile, fight, user, technique), lambda: stops)
    on_a_tile = [Choice("On a tile…", aim)] if fight.rules.distance else []
    if technique.is_trap:
        return [Choice("For the next attacker", command), *on_a_tile]
    if technique.strikes:
        blows = [blow_at(fight, user, foe, by_technique(technique)) for foe in foes]
        choices = [_blow_choice(fight, blow.target.name, blow) for blow in blows]
        return choices + on_a_tile if technique.is_area and technique.shape != "burst" else choices
    if technique.effect == ["summon"]:
        return [Choice(f"Summon {technique.summons}", command)]
    everyone = [each for each in fight.fighters if each.status not in ("dead", "escaped")]
    return [
        Choice(
            each.name,
            f"{command} {quote(each.name)}",
            refusal=why_not_on(fight, user, technique, each),
            about=each.id,
        )
        for each in sorted(everyone, key=lambda each: (each.side != user.side, each is not user))
    ]


def _on_tile(fight: GezoFight, user: Fighter, technique: Technique, point: Point) -> Preview:
    at = tile(point)
    area = Area.of(by_technique(technique), user.at, at)
    caught = [] if technique.is_trap else caught_in(fight, user, area)
    circle = Ring(at, technique.radius + HALF_A_TILE, technique.name, "threat")
    allies = [each.name for each in caught if each.side == user.side]
    catches = f"Catches {listing(each.name for each in caught) or 'nobody'}"
    return Preview(
        f"use {quote(technique.name)} {at}",
        f"Set it at {at}" if technique.is_trap else catches,
        path=() if area.is_round else area.outline(),
        rings=[
            *([circle] if area.is_round else []),
            Ring(user.at, technique.range + HALF_A_TILE, "range", "range"),
        ],
        warning=f"It would catch {listing(allies)}" if allies else "",
        refusal=why_not_at(fight, user, technique, at),
    )
