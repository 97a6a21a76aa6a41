"""The gear that sheets name: checking it, and bringing it into a fight with its owner."""

import difflib
from collections.abc import Mapping
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.gear.catalogues import Equipment, GearKey, piece_named, pieces_in
from tracker.engine.gear.namesakes import arrival_of
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.system import AnySystem
from tracker.engine.text import exactly, fold, listing, shorten

MISSPELLING = 0.8  # How alike two names must be for one to be taken as a slip for the other.


def equipment_in(system: AnySystem) -> Equipment:
    if system.equipment is None:
        raise Refusal(f"{system.title} has no tables of gear; a sheet holds all its figures")
    return system.equipment


def equipment_of(fight: AnyFight) -> Equipment:
    return equipment_in(fight.system)


def names_for(fight: AnyFight, key: GearKey) -> list[str]:
    """All that the key can hold."""
    return [*key.words, *(piece.name for piece in pieces_in(fight.rules, key.catalogues))]


def require_known_gear(fight: AnyFight, fighter: Combatant) -> None:
    """Spell each name as its table does, and refuse one that the tables lack."""
    if (equipment := fight.system.equipment) is None:
        return
    for name, key in equipment.keys.items():
        if listed := getattr(fighter, name):
            known = names_for(fight, key)
            setattr(fighter, name, [_spelled(fight, key, each, known) for each in listed])


def _spelled(fight: AnyFight, key: GearKey, name: str, known: list[str]) -> str:
    equipment = equipment_of(fight)
    try:
        return exactly("gear", name, known)
    except Refusal:
        nouns = [each.noun for each in key.catalogues]
        what = "item" if equipment.plain in key.catalogues else listing(nouns, "or")
        message = f'Unknown {what} "{shorten(name)}"; {_way_out(fight, key, name, known)}'
        raise Refusal(message, equipment.code) from None


def _way_out(fight: AnyFight, key: GearKey, name: str, known: list[str]) -> str:
    equipment, command = equipment_of(fight), f"gear {quote(shorten(name))}"
    if other := equipment.find(fight.rules, name):
        fitting = [
            each for each, its in equipment.keys.items() if other.catalogue in its.catalogues
        ]
        return f"it belongs in {fitting[0]}"
    if piece_named(fight.library.own_gear(fight.system.name), name):
        return f"to bring yours into this fight: {command}"
    if equipment.plain not in key.catalogues:
        command += f" like={key.catalogues[0].example}"
    by_fold = {fold(each): each for each in known}
    near = difflib.get_close_matches(fold(name), by_fold, n=1, cutoff=MISSPELLING)
    # The last word says what a thing is: "chain mail" is mail.
    near += [word for word in map(fold, name.split()[-1:]) if word in by_fold]
    if near:
        return f'did you mean "{by_fold[near[0]]}"? To make it: {command}'
    return f"to make it: {command}"


def owners_of(fight: AnyFight, name: str) -> list[Combatant]:
    keys = equipment_of(fight).keys
    return [each for each in fight.fighters if any(name in getattr(each, key) for key in keys)]


def bring_gear(fight: AnyFight, owner: str, sheet: Mapping[str, Any]) -> Mapping[str, Any]:
    """Copy in the GM's own gear that a roster sheet names. Gives the sheet as it is then named."""
    equipment = fight.system.equipment
    if equipment is None or not (names := equipment.names_on(sheet)):
        return sheet
    own = fight.library.own_gear(fight.system.name)
    brought = [piece for name in names if (piece := piece_named(own, name))]
    spare = [
        old.name
        for piece in brought
        if (old := equipment.find(fight.rules, piece.name)) and not owners_of(fight, old.name)
    ]
    arrival = arrival_of(brought, equipment.pieces(fight.rules), spare)
    fight.rules = equipment.with_pieces(fight.rules, arrival.pieces)
    for remark in arrival.remarks:
        fight.log(f"Warning for {owner}: their {remark}")
    return equipment.renamed_on(sheet, arrival.names)
