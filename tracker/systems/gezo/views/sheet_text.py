"""A fighter's sheet as the screen shows it, with the pressure grid."""

from collections.abc import Iterator

from tracker.engine.numbers import figure, round_half_up, signed
from tracker.engine.views.elements import Line, Span, Tone, line
from tracker.engine.views.viewer import Viewer
from tracker.systems.gezo.damage.armour import sound_armour
from tracker.systems.gezo.damage.harm import least_of
from tracker.systems.gezo.damage.wounds import alike, bearable, burden
from tracker.systems.gezo.defence.parries import parry_score
from tracker.systems.gezo.free_text import perk_title
from tracker.systems.gezo.mobility.facing import facing_of
from tracker.systems.gezo.mobility.run_plans import tiles_left
from tracker.systems.gezo.offence.attack_means import basic_means, cap_of
from tracker.systems.gezo.offence.pressure import reflex_against
from tracker.systems.gezo.sheet import Fighter, Wound
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import stat, swims, working_rings
from tracker.systems.gezo.techniques.lasting import lasting_effects
from tracker.systems.gezo.techniques.traps import traps_of
from tracker.systems.gezo.words import POOLS, SEVERITIES, Severity, Stat, gravity, title

SEVERITY_TONES: dict[Severity, Tone] = {
    "minor": "plain",
    "medium": "warn",
    "major": "bad",
    "lethal": "bad",
}
FIGHTING_STATS: dict[Stat, str] = {
    "strength": "Str",
    "attack_speed": "Atk",
    "reflex": "Rfx",
    "durability": "Dur",
    "speed": "Spd",
    "physical_skill": "Skl",
}
OTHER_STATS: dict[Stat, str] = {
    "spirit": "Spt",
    "control": "Ctl",
    "intelligence": "Int",
    "spirit_defense": "SDf",
    "mental": "Mnt",
    "mental_resistance": "MRs",
}
POOL_LABELS = {"pain": "Pain", "stamina": "Sta", "physical": "Phy", "spiritual": "Spi"}
UNDERWATER = "Underwater: Sight, Hearing -2 tiers; no smell"
GRID_SIZE = 6
GRID_CELL = 7


def sheet(fight: GezoFight, fighter: Fighter, viewer: Viewer) -> list[Line]:
    means = basic_means(fight, fighter)[0]
    cap = title(cap_of(fight, fighter, means))
    summary = (
        f"{means.name} ({cap}) · parry {figure(parry_score(fight, fighter).total)}"
        f" · {figure(tiles_left(fight, fighter))} tiles"
        f" · faces {facing_of(fight, fighter).upper()}"
    )
    return [
        _stats(fight, fighter, FIGHTING_STATS),
        *_pressed_by(fight, fighter, viewer, "Rfx against "),
        line(summary),
        *([line(UNDERWATER, "warn")] if swims(fight, fighter) else []),
        *_effects(fight, fighter),
        *_wounds(fight, fighter),
        _stats(fight, fighter, OTHER_STATS),
        line(" · ".join(_pools(fighter))),
        *_grid(fight, fighter, viewer),
        *_techniques(fight, fighter, viewer),
        *(line(text, "dim") for text in _kit(fight, fighter)),
        *([line(f"Notes: {fighter.notes}")] if fighter.notes and viewer.plays(fighter) else []),
    ]


def _stats(fight: GezoFight, fighter: Fighter, labels: dict[Stat, str]) -> Line:
    spans = []
    for name, label in labels.items():
        now, base = stat(fight, fighter, name).total, getattr(fighter, name)
        change = Span("↑", "good") if now > base else Span("↓", "bad") if now < base else Span(" ")
        spans += [Span(f"{label} ", "dim"), Span(str(round_half_up(now))), change, Span(" ")]
    return spans


def _pressed_by(fight: GezoFight, fighter: Fighter, viewer: Viewer, label: str) -> Iterator[Line]:
    """One row of the grid, as a line."""
    readings = [
        f"{attacker.name} {figure(reflex_against(fight, fighter, attacker, 0).total, 1)}"
        for attacker in fight.fighters
        if attacker.id in fighter.pressure and viewer.sees(attacker)
    ]
    if readings:
        yield [Span(label, "dim"), Span(", ".join(readings), "warn")]


def _grid(fight: GezoFight, fighter: Fighter, viewer: Viewer) -> Iterator[Line]:
    """The Reflex of everyone else who is under pressure, against each attacker."""
    seen = [each for each in fight.fighters if each.present and viewer.sees(each)]
    others = [each for each in seen if each is not fighter and viewer.knows(each)]
    in_sight = {each.id for each in seen}
    rows = [each for each in others if in_sight.intersection(each.pressure)][:GRID_SIZE]
    pressing = {id_ for each in rows for id_ in each.pressure}
    columns = [each for each in seen if each.id in pressing][:GRID_SIZE]
    if len(rows) == 1:
        yield from _pressed_by(fight, rows[0], viewer, f"{rows[0].name}'s Rfx against ")
    elif rows:
        heads = "".join(_short(each.name).rjust(GRID_CELL) for each in columns)
        yield line("Rfx v".ljust(GRID_CELL - 1) + heads, "dim")
        for row in rows:
            name = Span(_short(row.name).ljust(GRID_CELL - 1))
            yield [name, *(_cell(fight, row, attacker) for attacker in columns)]


def _short(name: str) -> str:
    """It keeps the number of a copy, which is what tells it from the others."""
    stem, _, number = name.rpartition(" ")
    ending = number if stem and number.isdigit() else ""
    start = (stem if ending else name).replace(" ", "")
    return start[: max(1, GRID_CELL - 1 - len(ending))] + ending


def _cell(fight: GezoFight, defender: Fighter, attacker: Fighter) -> Span:
    if defender.side == attacker.side:
        return Span(" " * GRID_CELL)
    reflex = str(round_half_up(reflex_against(fight, defender, attacker, 0).total))
    if pressure := defender.pressure.get(attacker.id):
        return Span(f"{reflex}↓{pressure}".rjust(GRID_CELL), "warn")
    return Span(reflex.rjust(GRID_CELL), "dim")


def describe_wound(fight: GezoFight, fighter: Fighter, wound: Wound) -> str:
    text = f"{wound.region} {title(wound.severity)} {wound.points}"
    stacked = len(alike(fighter, wound))
    if stacked > 1 and wound.severity != "lethal":
        text += f" ({stacked}/{fight.rules.damage.stacks[wound.severity]} stacked)"
    return text


def _wounds(fight: GezoFight, fighter: Fighter) -> Iterator[Line]:
    if fighter.lost:
        yield line(f"Lost: {', '.join(fighter.lost)}", "bad")
    for region in dict.fromkeys(wound.region for wound in fighter.wounds):
        wounds = [wound for wound in fighter.wounds if wound.region == region]
        worst, *lesser = sorted(wounds, key=lambda each: (-gravity(each.severity), -each.points))
        others = (
            f"; lesser wounds {', '.join(str(each.points) for each in lesser)}" if lesser else ""
        )
        yield line(describe_wound(fight, fighter, worst) + others, SEVERITY_TONES[worst.severity])
    bands = "/".join(str(least_of(fight, fighter, each)) for each in SEVERITIES[1:])
    carried = f"{burden(fighter)} of {bearable(fight, fighter)}"
    yield line(f"Hurt {carried} · Medium/Major/Lethal at {bands}", "dim")


def _pools(fighter: Fighter) -> Iterator[str]:
    for pool in POOLS:
        if fighter.size_of(pool):
            yield f"{POOL_LABELS[pool]} {figure(fighter.left_in(pool), 0)}"
    if fighter.fate:
        yield f"Fate {fighter.fate}"


def _effects(fight: GezoFight, fighter: Fighter) -> Iterator[Line]:
    for effect in lasting_effects(fight, fighter):
        left = f", {effect.turns} more" if effect.turns else ""
        yield line(f"{effect.name}: {effect.does}{left}", "accent" if effect.is_own else "warn")


def _techniques(fight: GezoFight, fighter: Fighter, viewer: Viewer) -> Iterator[Line]:
    # Players may fight each other, so the table's view has nobody's Traps.
    for trap in traps_of(fight, fighter) if viewer.plays(fighter) else ():
        where = f"at {trap.at}" if trap.at else "for the next attacker"
        yield line(f"{trap.technique.name} is set {where} (secret)", "accent")
    for technique in fighter.techniques:
        if viewer.plays(fighter) or not technique.is_trap:
            turns = fighter.cooldowns.get(technique.name)
            waiting = [Span(f"(ready in {turns}) ", "warn")] if turns else []
            yield [Span(f"{technique.name} "), *waiting, Span(technique.outline, "dim")]
            if technique.description:
                yield line(f"  {technique.description}", "dim")


def _kit(fight: GezoFight, fighter: Fighter) -> Iterator[str]:
    states = dict.fromkeys(fighter.jammed, " (jammed)") | dict.fromkeys(fighter.hurled, " (thrown)")
    if fighter.weapons:
        bonuses = {name: f" {signed(bonus)}" for name, bonus in fighter.weapon_bonuses.items()}
        told = [name + bonuses.get(name, "") + states.get(name, "") for name in fighter.weapons]
        yield "Weapons: " + ", ".join(told)
    if fighter.carries:
        yield "Carries: " + ", ".join(fighter.carries)
    for piece, durability, hp in sound_armour(fighter):
        yield f"{title(piece)} armour: Durability {figure(durability)}, {hp} HP"
    if fighter.shield_hp:
        yield f"Shield: Durability {figure(fighter.shield_durability)}, {fighter.shield_hp} HP"
    rank = f"Rank {fighter.rank.upper()}"
    traits = [fighter.race, rank, *map(perk_title, fighter.perks), *working_rings(fight, fighter)]
    yield ", ".join(filter(None, traits))
