"""What a host and the GM's windows tell each other, through private files in the GM's home.

So a window needs no network to ask, any window may answer, and a killed host forgets no request.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, Literal

from filelock import FileLock, Timeout
from pydantic import Field

from tracker.engine.errors import Refusal
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model
from tracker.engine.text import shorten
from tracker.engine.validation import M
from tracker.engine.views.elements import Marker
from tracker.store.files.database import Database
from tracker.store.files.read_write import file_mode, refusing_os_errors
from tracker.store.home import Home

# A window that asks whether a host is running holds its lock for an instant.
LOCK_SECONDS = 0.5
POINTER_GLYPH = "!"
CAPTION_LENGTH = 10

RequestState = Literal["waiting", "allowed", "changed", "refused", "lapsed"]


class Pointer(Model):
    player: str
    at: Point

    @property
    def marker(self) -> Marker:
        glyph = POINTER_GLYPH + shorten(self.player, CAPTION_LENGTH)
        return Marker(self.at, glyph, f"{self.player} points")


class HostStatus(Model):
    url: str
    pid: int
    lan: bool
    connected: list[str] = Field(default_factory=list)  # Players.
    watching: int = 0  # Screens that have the link that only watches.
    pointers: list[Pointer] = Field(default_factory=list)


class Request(Model):
    """What a player has put to the GM. A seat is shown neither `shown` nor `places`."""

    id: str
    player: str
    kind: Literal["action", "proposal"]
    text: str  # The line as the player gave it, or their words.
    words: str = ""  # An action as a person would ask for it: "move 3 m east".
    shown: str  # The same for the GM: with real names, and without a secret declaration.
    places: list[Point] = Field(default_factory=list)  # Those that an action names.
    encounter: str  # Its id.
    occasion: str = ""  # An action lapses once this is over.
    state: RequestState = "waiting"
    answer: str = ""

    @property
    def in_words(self) -> str:
        """For its own seat."""
        return self.words or self.text


class WatchedDatabase(Generic[M]):
    """One that is read many times a second, and so is decoded only when its file is another."""

    def __init__(self, database: Database[M]) -> None:
        self.database = database
        self._read: tuple[object, list[M]] | None = None

    def read(self) -> list[M]:
        stamp = stamp_of(self.database.path)
        if self._read is None or self._read[0] != stamp:
            self._read = stamp, self.database.read()
        return self._read[1]

    @contextmanager
    def editing(self) -> Iterator[list[M]]:
        self._read = None
        with self.database.editing() as records:
            yield records


def stamp_of(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


class HostFiles:
    def __init__(self, home: Home, seating_id: str) -> None:
        folder = home.folder("hosts")
        self.seating_id = seating_id
        self.requests = WatchedDatabase(
            Database(folder / f"{seating_id}.requests.json", "requests", Request)
        )
        self._status = WatchedDatabase(Database(folder / f"{seating_id}.json", "host", HostStatus))
        self._lock = FileLock(folder / f".{seating_id}.running", mode=file_mode(folder))

    def status(self) -> HostStatus | None:
        """None unless a host is running. A killed one leaves its file, but not its lock."""
        with suppress(Refusal, OSError):
            if (found := self._status.read()) and self._is_running():
                return found[0]
        return None

    def _is_running(self) -> bool:
        try:
            with self._lock.acquire(blocking=False):
                return False
        except Timeout:
            return True

    @contextmanager
    def hosting(self) -> Iterator[None]:
        """Be the one host of these seats."""
        with refusing_os_errors("start the host"):
            try:
                self._lock.acquire(timeout=LOCK_SECONDS)
            except Timeout:
                where = f", at {status.url}" if (status := self.status()) else ""
                raise Refusal(f"These seats have a host already{where}", "storage") from None
        try:
            self._forget_status()
            yield
        finally:
            self._forget_status()
            self._lock.release()

    def write_status(self, status: HostStatus) -> None:
        with self._status.editing() as records:
            records[:] = [status]

    def _forget_status(self) -> None:
        with suppress(OSError):
            self._status.database.path.unlink()
