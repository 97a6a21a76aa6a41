"""The files that ship with Lunge, and the GM's own on top of them."""

import tomllib
from importlib.resources import files
from typing import Any

from tracker import systems
from tracker.engine.library import Ruling
from tracker.engine.rules import Rules
from tracker.engine.system import AnySystem
from tracker.engine.values import validated


class FileLibrary:
    default_system = systems.DEFAULT

    def system_names(self) -> list[str]:
        return systems.names()

    def system(self, name: str) -> AnySystem:
        return systems.load(name)

    def rules(self, system: str) -> Rules:
        rules: Rules = validated(self.system(system).rules_type, shipped_tables(system))
        return rules

    def manual(self, system: str) -> list[Ruling]:
        return [Ruling(**row) for row in _shipped(system, "manual.toml")["rule"]]

    def sheets(self, system: str) -> dict[str, dict[str, Any]]:
        return _shipped(system, "roster.toml")

    def demo(self, system: str) -> str:
        """The sample fight, as a script."""
        return (files("data") / system / "demo.lunge").read_text(encoding="utf-8")


def shipped_tables(system: str) -> dict[str, Any]:
    """Every file in the system's `tables` folder, on top of those of the game that it varies."""
    game = system.partition("-")[0]
    tables = shipped_tables(game) if game != system and game in systems.names() else {}
    for file in sorted((files("data") / system / "tables").iterdir(), key=lambda file: file.name):
        tables = merged(tables, tomllib.loads(file.read_text(encoding="utf-8")))
    return tables


def merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    result = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        result[key] = merged(under[key], value) if both_tables else value
    return result


def _shipped(system: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files("data") / system / name).read_text(encoding="utf-8"))
