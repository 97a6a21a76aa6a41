"""Fighters coming, changing and going."""

from collections.abc import Collection
from difflib import get_close_matches

from tracker.engine.errors import Refusal
from tracker.engine.text import exactly, fold
from tracker.systems.gezo.damage.armour import suit_of
from tracker.systems.gezo.damage.harm import severity_of
from tracker.systems.gezo.damage.limbs import part_from_lost
from tracker.systems.gezo.mobility.tiles import tile
from tracker.systems.gezo.offence.attack_means import ALWAYS_TO_HAND
from tracker.systems.gezo.offence.pressure import lift_pressure
from tracker.systems.gezo.sheet import BOUND, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import working_rings
from tracker.systems.gezo.techniques.keys import idle_keys, require_whole, require_working, why_idle
from tracker.systems.gezo.turns.phases import enter_order
from tracker.systems.gezo.words import PERKS, title

PLAIN_WEAPON = "sword"
NEAR_MISS = 0.8  # A perk this like one that the rules know may be a slip for it.


def arrive(fight: GezoFight, fighter: Fighter, given: Collection[str]) -> None:
    if fighter.player and "defence" not in given:
        fighter.defence = "ask"
    if fight.state.phase == "fighting":
        if "joins_in" not in given:
            fighter.joins_in = fight.rules.encounters.joining
        enter_order(fight, fighter)


def adjust(fight: GezoFight, fighter: Fighter, keys: Collection[str]) -> None:
    fighter.place(tile(fighter.at))
    plainly_armed = fighter.weapons in ([], [PLAIN_WEAPON])
    if "weapon_tier" in keys and "weapons" not in keys and plainly_armed:
        fighter.weapons = [PLAIN_WEAPON] if fighter.weapon_tier else []
    fighter.jammed = [name for name in dict.fromkeys(fighter.jammed) if name in fighter.weapons]
    fighter.hurled = {name: at for name, at in fighter.hurled.items() if name in fighter.weapons}
    if "altitude" in keys:
        fighter.fall_speed, fighter.jumped = 0, False
    for place, wound in enumerate(fighter.wounds):
        if f"wounds.{place}.points" in keys:
            wound.severity = severity_of(fight, fighter, wound.points)
    taken = [fold(name) for name in (*fighter.weapons, *(each.name for each in ALWAYS_TO_HAND))]
    for place, technique in enumerate(fighter.techniques):
        if fold(technique.name) in taken:
            raise Refusal(f"{fighter.name} already has something named {technique.name}", "name")
        taken.append(fold(technique.name))
        require_whole(technique)
        inside = f"techniques.{place}."
        require_working(
            technique, [key.removeprefix(inside) for key in keys if key.startswith(inside)]
        )
    if not fighter.has(BOUND):
        fighter.binding = None
    if "lost" in keys:
        fighter.lost = list(dict.fromkeys(fighter.lost))
        part_from_lost(fight, fighter)
    if "weapon_bonuses" in keys:
        fighter.weapon_bonuses = {
            exactly("weapon", name, fight.rules.weapons, "value"): bonus
            for name, bonus in fighter.weapon_bonuses.items()
        }


def leave(fight: GezoFight, fighter: Fighter) -> None:
    state, gone = fight.state, fighter.id
    lift_pressure(fight, fighter)
    state.holds = [hold for hold in state.holds if gone not in (hold.holder, hold.held)]
    state.struggles = [struggle for struggle in state.struggles if gone not in struggle.techniques]
    state.traps = [trap for trap in state.traps if trap.owner != gone]
    for other in fight.fighters:
        call_off(fight, other, fighter)
        _withdraw_blows(fight, fighter, other)
    # A copy of the fight may lose someone hidden while their blow is being answered.
    if state.incoming and gone in (state.incoming.attacker, state.incoming.target):
        state.incoming = None


def _withdraw_blows(fight: GezoFight, attacker: Fighter, target: Fighter) -> None:
    state, pair = fight.state, (attacker.id, target.id)
    state.coming = [each for each in state.coming if (each.attacker, each.target) != pair]
    if state.assaults.get(attacker.id, {}).pop(target.id, None) and not state.assaults[attacker.id]:
        del state.assaults[attacker.id]


def call_off(fight: GezoFight, fighter: Fighter, target: Fighter) -> None:
    state, pair = fight.state, (fighter.id, target.id)
    state.holds = [hold for hold in state.holds if (hold.holder, hold.held) != pair]
    state.struggles = [each for each in state.struggles if set(each.techniques) != set(pair)]
    _withdraw_blows(fight, fighter, target)
    target.pressure.pop(fighter.id, None)
    fighter.turn.assaults.pop(target.id, None)
    fighter.fated_foes = [id_ for id_ in fighter.fated_foes if id_ != target.id]
    if fighter.turn.riposte and fighter.turn.riposte.target == target.id:
        fighter.turn.riposte = None


def warnings(fight: GezoFight, fighter: Fighter) -> list[str]:
    found, rules = [], fight.rules.equipment
    if len(fighter.rings) > len(working_rings(fight, fighter)):
        found.append(f"only {rules.most_rings} rings count, and no two alike")
    suit, worn = suit_of(fighter), len(fighter.armour)
    if len(set(fighter.armour)) < worn or (suit and worn > 1):
        found.append("armour is one set, or at most one light piece of each kind")
    if suit and (fighter.piece_durability or fighter.piece_hp):
        found.append("a set has no pieces; list them, as in armour=head,torso")
    if fighter.armour_durability and not (fighter.armour_hp or fighter.piece_hp):
        found.append("armour stops nothing until it has armour_hp")
    found += [why_idle(each, keys) for each in fighter.techniques if (keys := idle_keys(each))]
    for name in fighter.weapon_bonuses:
        if (weapon := fight.rules.weapons.get(name)) and weapon.style == "mechanical":
            found.append(f"the {name} is a machine, whose damage takes no bonus")
    for perk in fighter.perks:
        if perk not in PERKS and (near := get_close_matches(perk.lower(), PERKS, 1, NEAR_MISS)):
            found.append(f'no rule knows the perk "{perk}"; is it {title(near[0])}?')
    return found


def faults(fight: GezoFight) -> list[str]:
    state, found = fight.state, []
    mentioned = [id_ for hold in state.holds for id_ in (hold.holder, hold.held)]
    mentioned += [id_ for struggle in state.struggles for id_ in struggle.techniques]
    mentioned += [trap.owner for trap in state.traps]
    mentioned += [id_ for blow in state.coming for id_ in (blow.attacker, blow.target)]
    for fighter in fight.fighters:
        mentioned += [*fighter.pressure, *fighter.turn.assaults, *fighter.fated_foes]
        if fighter.turn.spent > fighter.actions:
            found.append(f"{fighter.name} has spent more Actions than a turn has")
        if fighter.at != tile(fighter.at):
            found.append(f"{fighter.name} stands between tiles")
    found += [f"{id_} is mentioned but gone" for id_ in mentioned if id_ not in state.combatants]
    if fight.active and (fight.active.acted or fight.active.joins_in):
        found.append(f"{fight.active.name} has a turn out of place")
    if state.incoming or state.cutting_in:
        found.append("An attack was never settled")
    return found
