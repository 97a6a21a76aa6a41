"""Rule systems that other packages declare, by an entry point in the group `lunge.systems`."""

import re
import tomllib
from functools import cache
from importlib import import_module, resources
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.system import AnySystem, System
from tracker.engine.text import listing, printable

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "lunge.systems"
REQUIRED_FILES = ("manual.toml", "roster.toml", "demo.lunge")


class Plugin(NamedTuple):
    system: AnySystem
    data: Path


@cache
def declared() -> dict[str, list["EntryPoint"]]:
    """By name. This reads every installed package's metadata, so start-up must not call it."""
    from importlib.metadata import entry_points

    found: dict[str, list[EntryPoint]] = {}
    try:
        for entry in entry_points(group=GROUP):
            found.setdefault(entry.name, []).append(entry)
    except (OSError, TypeError, ValueError):
        # Any package's malformed entry_points.txt raises, and our own games must go on working.
        return {}
    return found


def packages_of(name: str) -> str:
    """Those that declare the name, as pip knows them."""
    return listing(sorted(each.dist.name if each.dist else each.value for each in declared()[name]))


@cache
def load(name: str) -> Plugin:
    entry, *rivals = declared()[name]
    if rivals:
        raise Refusal(f'{packages_of(name)} each add a system "{name}"; keep only one', "name")
    try:
        return Plugin(_system_of(entry), _data_of(entry))
    except Refusal as fault:
        cause = fault.message
    except (Exception, SystemExit) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
    raise Refusal(
        printable(f'The system "{name}" of {packages_of(name)} is broken: {cause}'), "name"
    )


def _system_of(entry: "EntryPoint") -> AnySystem:
    # The name becomes part of files' names.
    if not re.fullmatch(r"[a-z][a-z0-9-]*", entry.name):
        raise Refusal("its name must be small letters, digits and hyphens")
    system = getattr(import_module(entry.module), entry.attr or "SYSTEM")
    if not isinstance(system, System):
        raise Refusal(f"{entry.value} gives no instance of System")
    if missing := [each for each in System.__annotations__ if not hasattr(system, each)]:
        raise Refusal(f"it has no {listing(missing, 'or')}")
    if system.name != entry.name:
        raise Refusal(f'it calls itself "{system.name}"')
    system.fighter_type.model_rebuild()
    return system


def _data_of(entry: "EntryPoint") -> Path:
    data = Path(str(resources.files(entry.module))) / "data"
    if missing := [each for each in REQUIRED_FILES if not (data / each).is_file()]:
        raise Refusal(f"{data} has no {listing(missing, 'or')}")
    for path in data.rglob("*.toml"):
        try:
            tomllib.loads(path.read_text(encoding="utf-8"))
        except ValueError as error:
            raise Refusal(f"{path}: {error}") from None
    return data
