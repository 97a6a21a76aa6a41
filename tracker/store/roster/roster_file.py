"""The roster's TinyDB file: the GM's own characters, templates and gear, for every system."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.state import Model
from tracker.store.encounters.backups import Backups
from tracker.store.encounters.encounter_file import Printable
from tracker.store.files.database import Database
from tracker.store.files.read_write import locked
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.home import Home

RESTORE_CALL = "lunge restore --roster"


class RosterEntry(Model):
    """Only the keys that were given are kept, so the rest still follow from them when added."""

    system: Printable
    name: Printable
    keys: dict[str, Any]


class GearEntry(Model):
    system: Printable
    name: Printable
    definition: dict[str, Any]


class RosterContents(NamedTuple):
    sheets: list[RosterEntry]
    gear: list[GearEntry]


class RosterFile:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.path = home.roster
        self.backups = Backups(home, self.path, "@roster", _read_all)

    def read(self) -> list[RosterEntry]:
        with self._offering_a_backup():
            return _database(self.path).read()

    def read_gear(self) -> list[GearEntry]:
        with self._offering_a_backup():
            return _gear_database(self.path).read()

    @contextmanager
    def editing(self) -> Iterator[list[RosterEntry]]:
        """The latest entries, to be changed in place. All the changes are saved, or none."""
        with self.editing_all() as contents:
            yield contents.sheets

    @contextmanager
    def editing_all(self) -> Iterator[RosterContents]:
        self.home.folder()
        sheets, gear = _database(self.path), _gear_database(self.path)
        with self._offering_a_backup(), sheets.editing_with(gear) as tables:
            yield RosterContents(*tables)
        with suppress(Refusal), locked(self.path):
            self.backups.keep()

    @contextmanager
    def _offering_a_backup(self) -> Iterator[None]:
        try:
            yield
        except Damaged as damage:
            raise self.backups.offered(damage, RESTORE_CALL) from None


def _database(path: Path) -> Database[RosterEntry]:
    return Database(path, "fighters", RosterEntry)


def _gear_database(path: Path) -> Database[GearEntry]:
    return Database(path, "gear", GearEntry)


def _read_all(path: Path) -> RosterContents:
    return RosterContents(_database(path).read(), _gear_database(path).read())
