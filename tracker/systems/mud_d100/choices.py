"""What the GM may choose on the fight screen."""

from tracker.engine import walking
from tracker.engine.gear.giving import give_choices
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure, percent
from tracker.engine.views.choices import RULING, Choice, Menu
from tracker.engine.views.common_choices import for_anyone, ways_out
from tracker.engine.views.order_choices import order_choices
from tracker.systems.mud_d100 import checks
from tracker.systems.mud_d100.actions import why_not_stand
from tracker.systems.mud_d100.blood import rate_of, why_not_bind
from tracker.systems.mud_d100.dropped_weapons import lying_about, why_not_pick_up, within_grasp
from tracker.systems.mud_d100.equipment import GIVING
from tracker.systems.mud_d100.exchange import why_not_attack
from tracker.systems.mud_d100.fatigue import why_not_breathe
from tracker.systems.mud_d100.improvisation import heals, hurts
from tracker.systems.mud_d100.odds import odds_of
from tracker.systems.mud_d100.skills import bout_of
from tracker.systems.mud_d100.state import D100Fight, Due, Fighter
from tracker.systems.mud_d100.weapons import droppable
from tracker.systems.mud_d100.words import CHECKS, DEFENCES, ZONES, AimZone, Defence


def choices(fight: D100Fight) -> list[Choice]:
    if (fighter := fight.active) is None:
        return []
    bleeding = [each for each in fight.fighters if rate_of(fight.rules, each)]
    attacks = Menu("Attack whom?", lambda: _attacks(fight, fighter))
    defences = Menu("Standing defence", lambda: _defences(fight, fighter))
    bindings = Menu("Bind whose wound?", lambda: _bindings(fight, fighter, bleeding))
    more = Menu("More", lambda: _more(fight, fighter))
    no_binding = None if bleeding else "Nobody is bleeding"
    return [
        Choice("attack", attacks, "strike a foe in reach", key="a"),
        walking.move_choice(fight, fighter),
        Choice("defence", defences, "block, dodge, ignore or counter", key="d"),
        Choice("bind", bindings, "spend the turn stopping a wound's bleeding", no_binding, key="b"),
        Choice("more", more, "get up, pick up, rest, rolls, hurt, heal", key="x"),
    ]


def _attacks(fight: D100Fight, attacker: Fighter) -> list[Choice]:
    """Each aim at the foes in reach; those beyond it are listed once."""
    fallen = [
        each
        for each in fight.fighters
        if each.side != attacker.side
        and each.status == "unconscious"
        and walking.reaches(fight, attacker, each)
    ]
    return walking.closing_choices(fight, attacker) + [
        _attack(fight, attacker, foe, zone)
        for foe in (*walking.nearest_foes(fight, attacker), *fallen)
        for zone in (ZONES[:1] if why_not_attack(fight, attacker, foe) else ZONES)
    ]


def _attack(fight: D100Fight, attacker: Fighter, foe: Fighter, zone: AimZone) -> Choice:
    odds = odds_of(fight, bout_of(fight, attacker, foe, zone))
    detail = f"{percent(odds.hit)} · {percent(odds.kill)} kill · {figure(odds.injury, 1)} injury"
    if odds.countered:
        detail += f" · {percent(odds.countered)} back"
    aiming = "" if zone == "middle" else f" {zone}"
    command = f"attack {quote(foe.name)}{aiming}"
    refusal = why_not_attack(fight, attacker, foe)
    return Choice(f"{foe.name}{aiming}", command, refusal=refusal, about=foe.id, odds=detail)


def _defences(fight: D100Fight, fighter: Fighter) -> list[Choice]:
    """Each with what the nearest foe's attack would come to."""
    foe = next(iter(walking.nearest_foes(fight, fighter)), None)

    def choice(defence: Defence) -> Choice:
        label = f"{defence} (as now)" if defence == fighter.defence else defence
        if foe is None:
            return Choice(label, f"defend {defence}")
        bout = bout_of(fight, foe, fighter, setting=defence)
        odds = odds_of(fight, bout)
        detail = f"struck {percent(odds.hit)}"
        if bout.defence != defence:
            detail += f" · as a {bout.defence} for now"
        elif odds.countered:
            detail += f" · strikes {percent(odds.countered)}"
        return Choice(label, f"defend {defence}", about=foe.id, odds=detail)

    return [choice(defence) for defence in DEFENCES]


def _bindings(fight: D100Fight, binder: Fighter, bleeding: list[Fighter]) -> list[Choice]:
    return [
        Choice(
            patient.name,
            f"bind {quote(patient.name)}",
            f"bleeds {rate_of(fight.rules, patient)} a round",
            why_not_bind(fight, binder, patient),
            about=patient.id,
        )
        for patient in sorted(bleeding, key=binder.distance_to)
    ]


def _more(fight: D100Fight, fighter: Fighter) -> list[Choice]:
    pickups = [
        Choice(
            f"pick up {lying.title_for(fighter)}",
            lying.command_for(fighter),
            "the turn",
            why_not_pick_up(fight, fighter, lying),
        )
        for lying in lying_about(fight, fighter)
        if lying.owner is fighter or within_grasp(fight, fighter, lying)
    ]
    drops = [Choice(name, f"drop {quote(name)}") for name in droppable(fight.rules, fighter)]
    return [
        Choice("get up", "stand", "the turn", why_not_stand(fight, fighter)),
        *pickups,
        Choice("take a breather", "breathe", "the turn", why_not_breathe(fighter)),
        Choice(
            "call for a roll", for_anyone(fight, "Who rolls?", _rolls), "shock, fumble…", by=RULING
        ),
        Choice(
            "hurt someone", for_anyone(fight, "Hurt whom?", hurts), "a fall, an arrow", by=RULING
        ),
        Choice("heal someone", for_anyone(fight, "Heal whom?", heals), by=RULING),
        Choice(
            "drop a weapon",
            Menu("Drop which?", lambda: drops),
            refusal=None if drops else f"{fighter.name} has no weapon to drop",
        ),
        *ways_out(fighter),
        *order_choices(fight),
        *give_choices(GIVING, fight, fighter),
    ]


def _rolls(fight: D100Fight, fighter: Fighter) -> list[Choice]:
    return [
        Choice(
            f"{check} roll",
            f"check {quote(fighter.name)} {check}",
            f"{checks.target_of(fight, fighter, Due(who=fighter.id, check=check)).total:g} or less",
            checks.why_needless(fight, fighter, check),
        )
        for check in reversed(CHECKS)
    ]
