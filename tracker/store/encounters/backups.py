"""Earlier copies of a file, and putting a whole one in its place when it is damaged."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tracker.engine.errors import Refusal
from tracker.store.files import numbered_files
from tracker.store.files.read_write import TEMPORARY, locked, refusing_os_errors, write_atomically
from tracker.store.files.tinydb_storage import AtomicStorage, Damaged
from tracker.store.home import Home

KEPT = 20


class Replacement(NamedTuple):
    """What would take a damaged file's place."""

    content: bytes
    what: str  # Such as "the backup of 2026-03-01 20:15".
    upshot: str = ""  # What is lost.


class Backups:
    """`check` reads a file through, and raises a Refusal unless it is whole."""

    def __init__(self, home: Home, path: Path, key: str, check: Callable[[Path], object]) -> None:
        self.home = home
        self.path = path
        self.folder = home.data / "backups" / key
        self.check = check

    def latest_first(self) -> list[Path]:
        return numbered_files.latest_first(self.folder)

    def keep(self, content: bytes | None = None) -> None:
        """Keep a copy of the file, whose lock the caller holds, or else of this content."""
        content = AtomicStorage(self.path).read_bytes() if content is None else content
        earlier = self.latest_first()
        if earlier and _holds(earlier[0], content):
            return
        self.home.folder(f"backups/{self.folder.name}")
        with refusing_os_errors(f"write in {self.folder}"):
            write_atomically(
                self.folder / f"{numbered_files.next_serial(self.folder)}.json", [content]
            )
        for stale in (*earlier[KEPT - 1 :], *self.folder.glob(f".*{TEMPORARY}")):
            with suppress(OSError):
                stale.unlink()

    def last_good(self) -> Path | None:
        for backup in self.latest_first():
            with suppress(Refusal):
                self.check(backup)
                return backup
        return None

    def offered(self, damage: Damaged, call: str) -> Damaged:
        """The same refusal, with the way out if there is one."""
        if (backup := self.last_good()) is None:
            return Damaged(self.path, damage.cause, "It has no backup")
        return Damaged(self.path, damage.cause, f"{call} brings back {described(backup)}")

    def restore(self, best: Callable[[], Replacement | None] | None = None) -> str:
        """Replace a damaged or missing file, by default with its last good backup, and say so."""
        with locked(self.path), refusing_os_errors(f"restore {self.path.name}"):
            if self.path.exists():
                with suppress(Damaged):
                    self.check(self.path)
                    raise Refusal(f"{self.path.name} is not damaged", "storage")
            if (replacement := (best or self._last_good_whole)()) is None:
                message = f"{self.path.name} has no good backup, and nothing in it can be read"
                raise Refusal(message, "storage")
            told = [f"Restored {replacement.what}", replacement.upshot]
            if self.path.exists():
                aside = self.home.place_for_damaged(self.path)
                write_atomically(aside, [AtomicStorage(self.path).read_bytes()])
                told.append(f"The damaged file is kept as {aside}")
            write_atomically(self.path, [replacement.content])
        return ". ".join(filter(None, told))

    def _last_good_whole(self) -> Replacement | None:
        if (backup := self.last_good()) is None:
            return None
        return Replacement(AtomicStorage(backup).read_bytes(), described(backup))


def _holds(backup: Path, content: bytes) -> bool:
    with suppress(OSError, Refusal):
        is_as_long = backup.stat().st_size == len(content)
        return is_as_long and AtomicStorage(backup).read_bytes() == content
    return False


def described(backup: Path) -> str:
    return f"the backup of {datetime.fromtimestamp(backup.stat().st_mtime):%Y-%m-%d %H:%M}"
