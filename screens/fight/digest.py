"""What has happened since the GM's last key, to narrate from, when the log has no room for it."""

from collections.abc import Sequence

from screens.fight.routine import Skip
from screens.fight.screen_type import FightScreen
from screens.fight.status_text import folded
from screens.panes.content import log_line
from screens.panes.log import text_of
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, wrap_line
from screens.toolkit.keys import shown
from screens.toolkit.modes.mode import ModeArea
from screens.toolkit.modes.text_popup import BriefPopup
from screens.toolkit.screen import BaseScreen
from tracker.engine.log.entries import Boosted, Entry
from tracker.engine.log.story import Weight, weight_of, weightiest
from tracker.engine.views.elements import Line, line

# With less room than this below the fighters' rows, it must cover some of them.
LEAST_ROWS = 3
NEVER_MISSED = (Weight.RULING, Weight.WOUND, Weight.FALL)


class News:
    """Opens a digest when one is needed, and carries over what the last could not show."""

    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen
        self.last: Digest | None = None

    def tell(self, log: Sequence[Entry], passed: Sequence[Skip], has_travelled: bool) -> bool:
        """True if one was opened. After a move through history, old news may be untrue."""
        screen, fight = self.screen, self.screen.table.fight
        missed = self.last.missed if self.last and not has_travelled else []
        self.last = None
        verdict = screen.view().board.verdict if fight.decided else ""
        story = folded(fight, [entry for entry in log if entry.text != verdict])
        if missed or passed or any(map(_matters, self._out_of_sight(story))):
            self.last = Digest(screen, [*missed, *story], passed)
            screen.open(self.last)
            return True
        return False

    def _out_of_sight(self, story: Sequence[Entry]) -> Sequence[Entry]:
        """What has scrolled out of the log, and the blows that a question's answers may cover."""
        screen, panes = self.screen, self.screen.panes
        if panes.zoomed and panes.focus != "log":
            return [entry for entry in story if weight_of(entry) >= Weight.HIT]
        in_view = panes.log.count_in_view([log_line(entry) for entry in story], screen.feet)
        gone, latest = story[: len(story) - in_view], story[len(story) - in_view :]
        is_asking = screen.mode is not None
        return [*gone, *(each for each in latest if is_asking and weight_of(each) >= Weight.HIT)]


def _matters(entry: Entry) -> bool:
    """Steps, standing orders and the setting up are not worth a card of their own."""
    if weight_of(entry) == Weight.DETAIL:
        return bool(entry.when) and not isinstance(entry.event, Boosted)
    return weight_of(entry) != Weight.MOVE


class Digest(BriefPopup):
    """The weightiest entries are on its first page, and each page is in the order of time."""

    def __init__(
        self, screen: BaseScreen, entries: Sequence[Entry], passed: Sequence[Skip]
    ) -> None:
        super().__init__(screen, "What happened", [])
        self.entries, self.passed = entries, passed
        self.page = 0
        self.is_last_page = True
        self.unseen = list(entries)

    @property
    def missed(self) -> list[Entry]:
        """What the next digest must tell, since this one was closed before it could."""
        return [entry for entry in self.unseen if weight_of(entry) in NEVER_MISSED]

    @property
    def paging_keys(self) -> dict[str, int]:
        """The arrows are left to a question that is open."""
        arrows = {} if self.screen.mode_beneath() else {"down": 1, "up": -1}
        return arrows | {"pagedown": 1, "pageup": -1}

    def press(self, key: str) -> bool:
        step = self.paging_keys.get(key, 0)
        if (step > 0 and not self.is_last_page) or (step < 0 and self.page):
            self.page += step
            return True
        return super().press(key)

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        area = self._area(room)
        width, rows = area.width - 4, area.height - 2
        foot = [line(fit(self._passed_over(), width), "dim")] if self.passed else []
        pages = self._pages(width, max(1, rows - len(foot)))
        self.page = min(self.page, len(pages) - 1)
        self.is_last_page = self.page == len(pages) - 1
        page = pages[self.page]
        self.unseen = _without(self.unseen, page)
        lines = [*self._lines(page, width), *foot][:rows]
        box = Box(area.x, area.bottom - len(lines) - 2, area.width, len(lines) + 2)
        inside = room.card(canvas, box, self.title, self._more(pages[self.page + 1 :]))
        canvas.write_lines(inside, lines)
        canvas.on_click(box, self.screen.close)
        canvas.wheels.append((box, self._wheel))

    def _area(self, room: ModeArea) -> Box:
        """Below the rows that say who is hurt, and above any question.

        It spares the map, unless that would leave something out and the log runs beneath the map.
        """
        whole, narrow = room.whole, room.card_width(room.beside_map.width)
        top = min(room.rows_end or whole.y + whole.height // 2, whole.bottom - LEAST_ROWS - 2)
        area = Box(whole.x, top, narrow, whole.bottom - top)
        is_short = len(self._lines(self.entries[: area.height], narrow - 4)) > area.height - 2
        is_wide = (is_short or self.passed) and room.log.width > narrow
        return area._replace(width=whole.width) if is_wide else area

    def _wheel(self, step: int) -> None:
        self.page = max(0, self.page + step)

    def _pages(self, width: int, rows: int) -> list[list[Entry]]:
        """As far as the page on show. All that is left makes one more."""
        pages: list[list[Entry]] = []
        left = list(self.entries)
        while left and len(pages) <= self.page:
            count = min(rows, len(left))
            while count > 1 and len(self._lines(weightiest(left, count), width)) > rows:
                count -= 1
            pages.append(weightiest(left, count))
            left = _without(left, pages[-1])
        return [*pages, left] if left or not pages else pages

    def _lines(self, entries: Sequence[Entry], width: int) -> list[Line]:
        told = (line(text_of(each, self.screen.feet), each.tone) for each in map(log_line, entries))
        return [part for each in told for part in wrap_line(each, width)]

    def _passed_over(self) -> str:
        told = "; ".join(dict.fromkeys(skip.passes for skip in self.passed))
        key_for = self.screen.key_for
        way_back = f"{key_for('command')}back" if self.passed[-1].is_answer else key_for("undo")
        return f"Passed over ({way_back} returns): {told}"

    def _more(self, later_pages: list[list[Entry]]) -> str:
        later = [entry for page in later_pages for entry in page]
        if not later:
            return ""
        key = shown(next(iter(self.paging_keys)))
        if grave := sum(weight_of(entry) >= Weight.WOUND for entry in later):
            return f"{key} {len(later)} more, {grave} of them wounds or falls"
        return f"{key} {len(later)} more"


def _without(entries: Sequence[Entry], gone: Sequence[Entry]) -> list[Entry]:
    """By identity, since two entries may read the same."""
    ids = {id(entry) for entry in gone}
    return [entry for entry in entries if id(entry) not in ids]
