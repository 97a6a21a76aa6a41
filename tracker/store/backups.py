"""Earlier copies of a file, and putting one back when the file is damaged."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from tracker.engine.errors import Refusal
from tracker.store.files import TEMPORARY, locked, refusing_os_errors, write_atomically
from tracker.store.home import Home
from tracker.store.storage import AtomicStorage, Damaged

KEPT = 20
STAMP = "%Y%m%d-%H%M%S-%f"


def stamp() -> str:
    """The time, as part of a file's name that sorts by it."""
    return datetime.now(UTC).strftime(STAMP)


class Backups:
    """`check` reads a file through, and raises a Refusal unless it is whole."""

    def __init__(self, home: Home, path: Path, key: str, check: Callable[[Path], object]) -> None:
        self.home = home
        self.path = path
        self.folder = home.data / "backups" / key
        self.check = check

    def latest_first(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self.folder.glob("*.json"), reverse=True)
        return []

    def keep(self) -> None:
        """Copy the file, whose lock the caller holds. Play goes on even if this fails."""
        with suppress(OSError, Refusal):
            content, earlier = AtomicStorage(self.path).read_bytes(), self.latest_first()
            if earlier and _holds(earlier[0], content):
                return
            self.home.folder(f"backups/{self.folder.name}")
            write_atomically(self.folder / f"{stamp()}.json", [content])
            for stale in (*earlier[KEPT - 1 :], *self.folder.glob(f".*{TEMPORARY}")):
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
            return Damaged(self.path, f"{damage.cause}. It has no backup")
        return Damaged(self.path, f"{damage.cause}. {call} brings back {_described(backup)}")

    def restore(self) -> str:
        """Put the last good backup in place of a damaged or missing file, and say what was done."""
        with locked(self.path), refusing_os_errors(f"restore {self.path.name}"):
            if self.path.exists():
                with suppress(Damaged):
                    self.check(self.path)
                    raise Refusal(f"{self.path.name} is not damaged", "storage")
            if (backup := self.last_good()) is None:
                raise Refusal(f"{self.path.name} has no good backup", "storage")
            told = f"Restored {_described(backup)}"
            if self.path.exists():
                aside = self.home.folder("damaged") / f"{stamp()}-{self.path.name}"
                write_atomically(aside, [AtomicStorage(self.path).read_bytes()])
                told += f". The damaged file is kept as {aside}"
            write_atomically(self.path, [AtomicStorage(backup).read_bytes()])
        return told


def _holds(backup: Path, content: bytes) -> bool:
    return backup.stat().st_size == len(content) and backup.read_bytes() == content


def _described(backup: Path) -> str:
    return f"the backup of {datetime.fromtimestamp(backup.stat().st_mtime):%Y-%m-%d %H:%M}"
