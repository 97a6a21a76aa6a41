"""The players' screen: a feed, followed live. It changes nothing, and leads nowhere else."""

from collections.abc import Sequence
from pathlib import Path

from screens.panes.content import LogLine
from screens.panes.log import short_of_the_verdict
from screens.panes.onlooker import LONGEST_QUESTION, Selection, next_player, status_line
from screens.panes.screen import PANE_KEYS, PanesScreen
from screens.toolkit.bars import draw_title_bar
from screens.toolkit.common_keys import COMMON_KEYS
from screens.toolkit.drawing.borders import draw_frames
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import wrap
from screens.toolkit.keys import Key, Keys
from screens.toolkit.modes.mode import ModeArea
from screens.toolkit.modes.question import paint_question
from tracker.engine.errors import Refusal
from tracker.engine.text import shorten
from tracker.engine.views.elements import Line, Span, line
from tracker.store.files.read_write import read_file
from tracker.store.sharing.feed import LARGEST_MEGABYTES, FeedView

FOLLOW_EVERY_SECONDS = 0.25


WATCH_KEYS = Keys(PANE_KEYS)
_NOT_FOR_PLAYERS = {"why"}  # The public log has no sums to open.


class WatchScreen(PanesScreen):
    KEYS = WATCH_KEYS

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        # The last view that could be read, and why it is out of date, if it is.
        self.feed: FeedView | None = None
        self.trouble = ""
        self._content: bytes | None = None
        self._selection = Selection(self.panes)

    def on_mount(self) -> None:
        self.follow()
        self.set_interval(FOLLOW_EVERY_SECONDS, self.follow)

    def follow(self) -> None:
        """The bytes are compared, since a file's time and size can miss a change."""
        before = self.feed, self.trouble
        try:
            self._take(read_file(self.path, LARGEST_MEGABYTES))
        except Refusal as fault:
            self._content, self.trouble = None, fault.message
        if (self.feed, self.trouble) != before:
            self.redraw()

    def _take(self, content: bytes) -> None:
        if content == self._content:
            return
        self._content = content
        try:
            feed = FeedView(content)
        except Refusal as fault:
            self.trouble = fault.message
            return
        self._keep_place(feed)
        self.feed, self.trouble = feed, ""

    def _keep_place(self, feed: FeedView) -> None:
        panes = self.panes
        if self.feed and feed.name != self.feed.name:
            self.close_all()
            panes.return_to_the_present()
            panes.camera.refit()
        before = self.feed.board.tokens if self.feed else []
        self._selection.follow(before, feed.board.tokens, next_player(feed.board))

    # What the base screens ask for

    def view(self) -> FeedView:
        if self.feed is None:
            raise Refusal("There is no fight to show yet")
        return self.feed

    def log_lines(self, count: int) -> Sequence[LogLine]:
        return short_of_the_verdict(self._latest_lines, count, self.view().board.verdict)

    def _latest_lines(self, count: int) -> Sequence[LogLine]:
        log = self.view().log
        return [LogLine(when, text) for when, text in log[max(0, len(log) - count) :]]

    def heading(self) -> tuple[str, Span]:
        state = Span("OUT OF DATE", "bad") if self.trouble else Span("watching", "dim")
        return self.view().name, state

    def available_keys(self) -> list[Key]:
        common = {key.id for key in COMMON_KEYS}
        keys = [key for key in self.KEYS if key.id not in _NOT_FOR_PLAYERS]
        return keys if self.feed else [key for key in keys if key.id in common]

    def footer(self) -> list[str]:
        has_distances = self.feed is not None and self.feed.board.unit is not None
        tape = ["tape"] if has_distances else []
        return ["next_fighter", "next_pane", "zoom_pane", *tape, "palette", "leave", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        about = line("This is what the players may know. It follows the GM's screen by itself.")
        if self.feed is None:
            return "Help", [about]
        title, lines = super().explanation()
        return title, [about, *lines]

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        if self.feed:
            return super().paint(canvas, box)
        draw_title_bar(canvas, box.row(0), "Lunge", "", "", Span("waiting", "dim"))
        frame = box._replace(y=box.y + 1, height=box.height - 1)
        draw_frames(canvas, [frame])
        inside = frame.inset(4, frame.height // 2 - 3)
        canvas.write(inside.x, inside.y, "Waiting for the GM to share a fight", "strong")
        lines = wrap(f"The GM types: share {self.path}", inside.width)
        for y, text in enumerate(lines[: inside.height - 2], inside.y + 2):
            canvas.write(inside.x, y, text, "dim")
        return ModeArea(frame, frame)

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        if self.trouble:
            canvas.write_line(box.x, box.y + 1, line(f"! {self.trouble}", "warn"), box.width)
        if self.feed is None:
            return
        if question := self.feed.question:
            paint_question(canvas, box, shorten(self.in_units(question), LONGEST_QUESTION))
        else:
            canvas.write_line(box.x, box.y, status_line(self.feed.board), box.width)
        next_up = self.feed.board.next_up
        if next_up and not self.trouble and not self.panes.shows_pending:
            canvas.write_line(box.x + 2, box.y + 1, next_up, box.width - 2)


@WATCH_KEYS.on("next_fighter", "]", label="next fighter")
def next_fighter(screen: WatchScreen) -> None:
    """Pick out the next fighter, who stays picked out as the fight goes on."""
    screen.panes.select_next(screen.view().board, 1)


@WATCH_KEYS.on("leave", "q", label="quit")
def leave(screen: WatchScreen) -> None:
    """Stop watching."""
    screen.app.exit()
