"""What happened in one command, to narrate from, when the log has no room for it."""

from collections.abc import Sequence

from screens.panes.content import log_line
from screens.panes.log import text_of
from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.drawing.cells import wrap_line
from screens.toolkit.modes.mode import ModeArea
from screens.toolkit.modes.text_popup import BriefPopup
from screens.toolkit.screen import BaseScreen
from tracker.engine.log.entries import Attacked, Boosted, Entry, Fell, Moved, Wounded
from tracker.engine.text import counted
from tracker.engine.views.elements import Line, line

DRAMATIC = 3


def needs_digest(entries: Sequence[Entry], log_rows: int) -> bool:
    """Whether something that matters has already scrolled out of the log."""
    return any(_drama(entry) for entry in entries[:-log_rows])


class Digest(BriefPopup):
    """If there is too much to show at once, the least dramatic is left to the log."""

    def __init__(self, screen: BaseScreen, entries: Sequence[Entry], feet: bool) -> None:
        super().__init__(screen, "What happened", [])
        self.entries, self.feet = entries, feet

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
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
