"""The user's saved encounters, taken together."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tracker.engine.errors import Refusal
from tracker.store.encounter_file import EncounterFile, Header
from tracker.store.home import Home


class Listed(NamedTuple):
    """A saved encounter. If it cannot be read, `fault` says why and its header is bare."""

    path: Path
    header: Header
    fault: str = ""


def list_encounters(home: Home) -> list[Listed]:
    """The latest first. One bad file hides no other."""
    found = [_listed(path) for path in (home.data / "encounters").glob("*.json")]
    never = datetime.min.replace(tzinfo=UTC)
    return sorted(found, key=lambda each: each.header.saved or never, reverse=True)


def _listed(path: Path) -> Listed:
    file = EncounterFile(path, path.stem)
    try:
        return Listed(path, file.read_header())
    except Refusal as fault:
        return Listed(path, file.header, fault.message)


def unused_name(home: Home, wanted: str) -> str:
    """The name, with a number after it if it is taken."""
    name, number = wanted, 1
    while home.encounter_path(name).exists():
        number += 1
        name = f"{wanted} {number}"
    return name
