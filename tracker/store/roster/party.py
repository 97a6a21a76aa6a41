"""Carrying the player characters from one fight to the next."""

from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight, Fight
from tracker.engine.fighters.aftermath import end_passing_conditions, regroup, winners
from tracker.engine.fighters.sheets import KEPT_IN_ROSTER, read_sheet
from tracker.engine.state import Combatant, Condition
from tracker.engine.text import listing
from tracker.store.roster.own_gear import admit_party
from tracker.store.roster.roster import place_of, put
from tracker.store.roster.roster_file import RosterEntry, RosterFile
from tracker.store.roster.sheet_preview import filled

# Giving up or getting away ends with the fight. Being unconscious or dead does not.
BACK_ON_THEIR_FEET = ("fleeing", "yielded", "escaped")


def save_party(roster: RosterFile, fight: AnyFight) -> list[str]:
    """Write every player character to the roster, all or none, and say what was done."""
    party = _leaving_the_field(fight)
    if not party:
        raise Refusal("Nobody here is a player character; set NAME.player on makes one")
    saved = [
        RosterEntry(system=fight.system.name, name=fighter.name, keys=_carried(fighter))
        for fighter in party
    ]
    with roster.editing_all() as contents:
        of_gear, entries = admit_party(roster.home, contents, fight, saved), contents.sheets
        for entry in saved:
            put(entries, entry, place_of(entries, entry.system, entry.name))
    names = listing(fighter.name for fighter in party)
    remarks = [remark for fighter in party for remark in _remarks(fighter)]
    if beaten := [each.name for each in party if each.status in BACK_ON_THEIR_FEET]:
        remarks.insert(0, f"{listing(beaten)} gave up or ran, but will begin the next fight active")
    return [f"Saved to the roster: {names}. party add brings them into a fight", *remarks, *of_gear]


def _leaving_the_field(fight: AnyFight) -> list[Combatant]:
    """The player characters as they will be once the fight is over. The fight is not changed."""
    after = Fight(fight.system, fight.state.model_copy(deep=True), fight.rules, fight.library)
    party: list[Combatant] = [fighter for fighter in after.fighters if fighter.player]
    for fighter in winners(after):
        regroup(after, fighter)
    if after.state.phase != "setup":
        for fighter in party:
            end_passing_conditions(after, fighter)
    return party


def _carried(fighter: Combatant) -> dict[str, Any]:
    keys = read_sheet(fighter, KEPT_IN_ROSTER)
    del keys["name"]
    keys["conditions"] = [each.label for each in fighter.conditions if _lasts(each)]
    if fighter.status in BACK_ON_THEIR_FEET:
        keys["status"] = "active"
    return filled(keys)


def _lasts(condition: Condition) -> bool:
    """The roster keeps bare labels, so a timed one would never end and a secret would be out."""
    is_timed = condition.until is not None or condition.edge is not None
    return not (is_timed or condition.secret or condition.modifiers)


def _remarks(fighter: Combatant) -> list[str]:
    remarks = []
    if fighter.status == "dead":
        remarks.append(f"{fighter.name} is kept as dead, and party add leaves the dead out")
    if modifying := [each.label for each in fighter.conditions if each.modifiers]:
        remarks.append(f"{fighter.name} leaves behind what changes a number: {listing(modifying)}")
    if dropped := [c.label for c in fighter.conditions if not (_lasts(c) or c.modifiers)]:
        remarks.append(f"{fighter.name} leaves behind what is timed or secret: {listing(dropped)}")
    return remarks
