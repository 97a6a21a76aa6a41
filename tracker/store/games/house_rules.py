"""The GM's own gear and rules: TOML files that are laid over a system's shipped tables."""

import re
from pathlib import Path
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.rule_numbers.renames import Renames
from tracker.engine.rule_numbers.rules import R
from tracker.engine.text import fold, printable
from tracker.engine.validation import validated
from tracker.store.files.plain_text import decode, read_toml, require_tame
from tracker.store.files.read_write import read_file, refusing_os_errors
from tracker.store.home import Home

LARGEST_MEGABYTES = 1


def rule_files(home: Home, system: str) -> list[Path]:
    """`rules/SYSTEM.toml`, and then those in `rules/SYSTEM/` by name."""
    folder = home.config / "rules"
    with refusing_os_errors(f"read {folder}"):
        single = folder / f"{system}.toml"
        first = [single] if single.exists() else []
        # Editors and macOS leave hidden files beside the real ones.
        return first + sorted((folder / system).glob("[!.]*.[tT][oO][mM][lL]"))


def with_house_rules(
    model: type[R], shipped: dict[str, Any], paths: list[Path], renames: Renames
) -> R:
    """The rules with each file laid over them in turn. A refusal names the file and the key."""
    layers = [shipped]
    for path in paths:
        layers.append(merged(layers[-1], renames.in_rules(_read(path), _loosely)))
    try:
        return validated(model, layers[-1])
    except Refusal as fault:
        # One file may lean on another, so the blame goes to the first that brings this very fault.
        for path, tables in zip(paths, layers[1:], strict=True):
            if _fault_in(model, tables) == fault.message:
                raise _blaming(path, fault) from None
        raise


def merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key, in any letter case. Anything else is replaced whole."""
    result = dict(under)
    spelled = {_loosely(key): key for key in under}
    for typed, value in over.items():
        key = typed if typed in under else spelled.get(_loosely(typed), typed)
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        result[key] = merged(result[key], value) if both_tables else value
    return result


def _loosely(key: str) -> str:
    return fold(re.sub(r"(?<=[^\W\d])[-_]", "", key))


def _read(path: Path) -> dict[str, Any]:
    content = read_file(path, LARGEST_MEGABYTES)
    try:
        tables = read_toml(decode(content))
        require_tame(tables)
    except Refusal as fault:
        raise _blaming(path, fault) from None
    return tables


def _fault_in(model: type[R], tables: dict[str, Any]) -> str | None:
    try:
        validated(model, tables)
    except Refusal as fault:
        return fault.message
    return None


def _blaming(path: Path, fault: Refusal) -> Refusal:
    return Refusal(printable(f"{path}: {fault.message}"), "value")
