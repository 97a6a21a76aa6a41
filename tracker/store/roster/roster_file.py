"""The roster's TinyDB file: the GM's own characters and templates, for every system."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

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


class RosterFile:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.path = home.data / "roster.json"
        self.backups = Backups(home, self.path, "@roster", lambda path: _database(path).read())

    def read(self) -> list[RosterEntry]:
        with self._offering_a_backup():
            return _database(self.path).read()

    @contextmanager
    def editing(self) -> Iterator[list[RosterEntry]]:
        """The latest entries, to be changed in place. All the changes are saved, or none."""
        self.home.folder()
        with self._offering_a_backup(), _database(self.path).editing() as entries:
            yield entries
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
