"""What `gear` does outside the encounter. Like `party save`, that part is no step to undo."""

from collections.abc import Callable

from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.gear.owners import equipment_of
from tracker.table.saved_encounter import SavedEncounter

GEAR_COMMANDS = ("gear", "gear off")


def change_gear(table: SavedEncounter, take_step: Callable[[], Outcome]) -> Outcome:
    """Take the step, and then make the roster's gear follow it."""
    from tracker.store.roster.own_gear import forget_gear, keep_gear

    before = table.fight
    outcome = take_step()
    fight, name = table.fight, outcome.value
    if name is None:
        return outcome
    equipment, system = equipment_of(fight), fight.system.name
    try:
        if piece := equipment.find(fight.rules, name):
            was = equipment.find(before.rules, name) if before.system is fight.system else None
            told = keep_gear(table.home, system, piece, was)
        else:
            forget_gear(table.home, system, name)
            told = f"{name} is deleted, here and for later fights"
    except Refusal as fault:
        told = f"Only this fight is changed. {fault.message}"
    return outcome._replace(lines=[*outcome.lines, told])
