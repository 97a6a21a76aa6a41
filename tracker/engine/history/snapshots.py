"""Between a live fight and its plain JSON."""

from collections import deque
from typing import Any, NamedTuple

from tracker.engine.fight import AnyFight, Fight
from tracker.engine.history.diff import Snapshot
from tracker.engine.library import Library
from tracker.engine.rule_numbers.older_rules import completed
from tracker.engine.rule_numbers.rules import Rules
from tracker.engine.space.terrain import Layout
from tracker.engine.system import AnySystem
from tracker.engine.validation import validated

LAYOUTS_KEPT = 4


class _KnownRules(NamedTuple):
    rules: Rules
    stored: dict[str, Any]
    upgraded: dict[str, Any]  # What the next step stores. It is `stored`, unless that is older.


class Snapshots:
    """Remembers the last rules and terrain that it converted, which are large and seldom change."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._rules: _KnownRules | None = None
        self._shaped: tuple[Rules, AnySystem] | None = None
        self._layouts: deque[Layout] = deque(maxlen=LAYOUTS_KEPT)

    def empty_fight(self, name: str) -> AnyFight:
        installed = self.library.system(name)
        rules = self.library.rules(name)
        system = installed.under(rules)
        return Fight(system, system.state_type(), rules, self.library)

    def blank_fight(self) -> AnyFight:
        """What is shown before the first step. A fault in the GM's files waits for that step."""
        system = self.library.system(self.library.default_system)
        rules = self.library.shipped_rules(system.name)
        return Fight(system, system.state_type(), rules, self.library)

    def fight_from(self, snapshot: Snapshot) -> AnyFight:
        """A fight of its own, which can be changed without touching the snapshot."""
        if not snapshot:
            return self.empty_fight(self.library.default_system)
        system = self.library.system(snapshot["system"])
        rules = self._rules_from(system.name, snapshot["rules"])
        system = self._system_under(system, rules)
        stored = system.renames.in_state(snapshot["state"])
        state = validated(system.state_type, self._with_known_terrain(stored))
        self._remember(state.terrain)
        return Fight(system, state, rules, self.library)

    def snapshot_of(self, fight: AnyFight) -> Snapshot:
        if self._rules is None or self._rules.rules is not fight.rules:
            tables = fight.rules.model_dump(mode="json")
            self._rules = _KnownRules(fight.rules, tables, tables)
        self._remember(terrain := fight.state.terrain)
        bare = fight.state.model_copy(update={"terrain": Layout()})
        state = bare.model_dump(mode="json", warnings="error")
        state["terrain"] = terrain.stored
        return {"system": fight.system.stored_as, "rules": self._rules.upgraded, "state": state}

    def _rules_from(self, name: str, stored: dict[str, Any]) -> Rules:
        known = self._rules
        if known is None or not (stored is known.stored or stored is known.upgraded):
            system = self.library.system(name)
            renamed = system.renames.in_rules(stored)
            tables = completed(system.rules_type, renamed, lambda: self.library.shipped_rules(name))
            rules = validated(system.rules_type, tables)
            known = self._rules = _KnownRules(rules, stored, stored if tables == stored else tables)
        return known.rules

    def _system_under(self, system: AnySystem, rules: Rules) -> AnySystem:
        if self._shaped is None or self._shaped[0] is not rules:
            self._shaped = rules, system.under(rules)
        return self._shaped[1]

    def _with_known_terrain(self, state: Any) -> Any:
        stored = state.get("terrain") if isinstance(state, dict) else None
        for layout in self._layouts.copy():
            if layout.stored is stored or layout.stored == stored:
                return {**state, "terrain": layout}
        return state

    def _remember(self, layout: Layout) -> None:
        if not any(known is layout for known in self._layouts.copy()):
            self._layouts.appendleft(layout)
