"""The link that a player last joined by, kept where only they can read it."""

from contextlib import suppress

from tracker.engine.errors import Refusal
from tracker.store.files.read_write import read_file, write_atomically
from tracker.store.home import Home

FILE = "seat-link"
PRIVATE = 0o600


def remembered_link(home: Home) -> str | None:
    with suppress(Refusal):
        return read_file(home.data / FILE, 1).decode(errors="replace").strip() or None
    return None


def remember_link(home: Home, link: str) -> None:
    """A guest has nowhere to write, and is asked each time."""
    with suppress(Refusal, OSError):
        write_atomically(home.folder() / FILE, [link.strip().encode()], PRIVATE)
