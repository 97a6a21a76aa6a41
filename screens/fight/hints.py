"""A few hints for someone's first fight, one after each command."""

from collections.abc import Callable
from contextlib import suppress

from tracker.engine.errors import Refusal
from tracker.store.files.read_write import write_atomically
from tracker.store.home import Home

MARKER = "hints-shown"
HINTS = (
    ("onward", "Hint: {} ends a player's turn, and plays on until one must decide."),
    ("undo", "Hint: every step is saved, and {} takes back any number of them."),
    ("leave", "Hint: {} leaves whenever you like, and the fight reopens where it stood."),
    ("real_dice", "Hint: {} lets the players roll their own dice, and you type them in."),
    ("seats", "Hint: {} lets the players play from their own phones or terminals."),
    ("why", "Hint: {} opens the latest roll to show its sum."),
    ("palette", "Hint: {} finds anything that you can do, by name."),
)


class FirstFightHints:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.left = [] if (home.data / MARKER).exists() else list(HINTS)

    def next_hint(self, key_for: Callable[[str], str], has_autopilot: bool) -> str:
        if not has_autopilot:
            self.left = [each for each in self.left if each[0] != "onward"]
        if not self.left:
            return ""
        key_id, hint = self.left.pop(0)
        if not self.left:
            # If this cannot be written, the worst of it is that the hints come again.
            with suppress(OSError, Refusal):
                write_atomically(self.home.folder() / MARKER, [])
        return hint.format(key_for(key_id))
