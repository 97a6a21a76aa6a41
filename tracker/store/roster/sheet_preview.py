"""Trying a sheet out in an empty fight, to see what its system makes of it."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tracker.engine.commands.fighters import enlist, make_fighter
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight, Fight
from tracker.engine.fighters.sheets import KEPT_IN_ROSTER, SheetKey, keys_of, read_sheet
from tracker.engine.fighters.value_paths import plain
from tracker.engine.gear.catalogues import Piece
from tracker.engine.language.kinds import read_label
from tracker.engine.library import Library
from tracker.engine.rule_numbers.rules import Rules
from tracker.engine.state import Combatant
from tracker.engine.text import printable, require_printable, unknown
from tracker.engine.views.elements import Line
from tracker.engine.views.viewer import GM
from tracker.store.files.plain_text import require_tame


class SheetPreview(NamedTuple):
    """What a form shows. A key that has an error is left out of everything else."""

    name: str
    keys: dict[str, Any]  # Those given, as the roster would keep them.
    sheet: dict[str, Any]  # Every key, with the defaults and whatever follows from those given.
    derived: dict[str, Any]
    lines: list[Line]  # The sheet as the fight screen shows it.
    warnings: list[str]
    errors: dict[str, str]  # By key, "name" among them.


def filled(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Without the values that say nothing, which a CSV file could not carry."""
    return {key: value for key, value in keys.items() if value not in (None, "")}


class SheetPreviewer:
    """It reads the system's rules once, so keep one for as long as a form is open."""

    def __init__(self, library: Library, system: str, rules: Rules | None = None) -> None:
        self.library = library
        installed = library.system(system)
        self.rules = rules or library.rules(installed.name)
        self.system = installed.under(self.rules)
        every = keys_of(self.system.fighter_type).values()
        # What the roster can keep, in the order of the system's own model.
        self.keys: dict[str, SheetKey] = {
            key.name: key for key in every if key.group in KEPT_IN_ROSTER and key.name != "name"
        }
        self.defaults = read_sheet(self.system.fighter_type(id=""))

    def with_gear(self, pieces: Sequence[Piece]) -> "SheetPreviewer":
        """One whose rules hold these too."""
        if not (pieces and self.system.equipment):
            return self
        other = copy.copy(self)
        other.rules = self.system.equipment.with_pieces(self.rules, pieces)
        return other

    def empty_fight(self) -> AnyFight:
        fight: AnyFight = Fight(self.system, self.system.state_type(), self.rules, self.library)
        fight.quiet = True
        return fight

    def read_rules_again(self) -> None:
        """For the gear. A game whose file has changed its sheet needs another previewer."""
        if self.system.equipment:
            self.rules = self.library.rules(self.system.name)

    def preview(self, name: str, keys: Mapping[str, Any]) -> SheetPreview:
        """Values may be typed text or plain JSON. A blank one is taken as not given."""
        errors: dict[str, str] = {}
        try:
            name = read_label(require_printable(name))
        except Refusal as fault:
            name, errors["name"] = "", fault.message
        given = filled(keys)
        try:
            fight, fighter = self.enlisted(name, given)
        except Refusal:
            given, faults = self._sifted(given)
            errors |= faults
            fight, fighter = self.enlisted(name, given)
        sheet = {key: value for key, value in read_sheet(fighter).items() if key in self.keys}
        return SheetPreview(
            name=name,
            keys=filled({key: value for key, value in sheet.items() if key in given}),
            sheet=sheet,
            derived=plain(self.system.derived(fight, fighter)),
            lines=self.system.views.sheet(fight, fighter, GM),
            warnings=self.system.warnings(fight, fighter),
            errors=errors,
        )

    def _sifted(self, given: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
        """Add the keys one by one, so that each fault is laid at the key that brings it."""
        good: dict[str, Any] = {}
        faults: dict[str, str] = {}
        for key, value in given.items():
            try:
                self.enlisted("", {**good, key: value})
            except Refusal as fault:
                faults[key] = printable(fault.message)
            else:
                good[key] = value
        return good, faults

    def enlisted(self, name: str, given: dict[str, Any]) -> tuple[AnyFight, Combatant]:
        fight = self.empty_fight()
        for key, value in given.items():
            self._require_shape(key, value)
        fighter = make_fighter(fight, given)
        fighter.name = name
        enlist(fight, fighter, given)
        return fight, fighter

    def _require_shape(self, key: str, value: Any) -> None:
        if key not in self.keys:
            raise unknown("key", key, self.keys)
        require_tame(value)
        default = self.defaults[key]
        if isinstance(default, list) and not isinstance(value, str | list):
            raise Refusal(f"{key} must be a list", "value")
        if isinstance(value, list | dict) and isinstance(default, str):
            raise Refusal(f"{key} must be one value, not several", "value")
        if isinstance(value, bool) and type(default) in (int, float):
            raise Refusal(f"{key} must be a number, not a switch", "value")
