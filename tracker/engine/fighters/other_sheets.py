"""Carrying a fight's fighters over to a sheet that has gained or lost keys."""

from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.state import Combatant, State
from tracker.engine.system import AnySystem
from tracker.engine.validation import validated


def with_sheets_for(system: AnySystem, state: "State[Any]") -> "State[Any]":
    """A new key takes its default. One that is gone is dropped, with whatever modified it."""
    fighters = {
        fighter_id: _carried_over(fighter, system.fighter_type)
        for fighter_id, fighter in state.combatants.items()
    }
    values: dict[str, Any] = dict(state, combatants=fighters)
    return system.state_type.model_construct(**values)


def _carried_over(fighter: Combatant, sheet_type: type[Combatant]) -> Combatant:
    known = sheet_type.model_fields
    fighter.lift_modifiers()
    for condition in fighter.conditions:
        condition.modifiers = {key: by for key, by in condition.modifiers.items() if key in known}
    try:
        carried = validated(sheet_type, fighter.model_dump(mode="json", include=set(known)))
    except Refusal as fault:
        raise Refusal(f"{fighter.name} would not fit: {fault.message}", "value") from None
    carried.apply_modifiers()
    return carried
