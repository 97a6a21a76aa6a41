"""What happened in one command, to narrate from, when the log has no room for it."""

from collections.abc import Sequence

from screens.drawing.canvas import Canvas
from screens.drawing.cells import wrap_line
from screens.keyed import KeyedScreen
from screens.modes.mode import Room
from screens.modes.reader import Glance
from screens.panes.log import text_of
from screens.panes.scene import log_line
from tracker.engine.log import Attacked, Boosted, Entry, Fell, Moved, Wounded
from tracker.engine.text import counted
from tracker.engine.views import Line, line

DRAMATIC = 3


def needs_digest(entries: Sequence[Entry], log_rows: int) -> bool:
    """Whether something that matters has already scrolled out of the log."""
    return any(_drama(entry) for entry in entries[:-log_rows])


class Digest(Glance):
    """If there is too much to show at once, the least dramatic is left to the log."""

    def __init__(self, screen: KeyedScreen, entries: Sequence[Entry], feet: bool) -> None:
        super().__init__(screen, "What happened", [])
        self.entries, self.feet = entries, feet

    def paint(self, canvas: Canvas, room: Room) -> None:
        rows, width = self.most_rows(room), self.width(room) - 4
        kept = self.entries
        for least in range(1, DRAMATIC + 1):
            if len(kept) > rows or sum(len(wrap_line(e, width)) for e in self._told(kept)) > rows:
                kept = [entry for entry in kept if _drama(entry) >= least] or kept[-rows + 1 :]
        self.lines = self._told(kept)
        super().paint(canvas, room)

    def _told(self, kept: Sequence[Entry]) -> list[Line]:
        lines = [line(text_of(shown, self.feet), shown.tone) for shown in map(log_line, kept)]
        if left_out := len(self.entries) - len(kept):
            lines.append(line(f"and {counted(left_out, 'lesser line')}, in the log", "dim"))
        return lines


def _drama(entry: Entry) -> int:
    event = entry.event
    if isinstance(event, Fell | Wounded) or (isinstance(event, Attacked) and event.hit):
        return DRAMATIC
    if isinstance(event, Moved | Boosted) or not entry.when:
        return 0
    return 2 if isinstance(event, Attacked) else 1
