"""What a seat is told unasked: its turn, the GM's rulings, offers, and what it has missed."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from screens.panes.content import LogLine
from screens.seat.host_calls import in_background
from screens.seat.screen_type import SeatScreen
from screens.seat.status_text import outcome_of, why_not_now
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import wrap
from screens.toolkit.modes.mode import ModeArea
from screens.toolkit.modes.picker import Picker
from screens.toolkit.modes.text_popup import BriefPopup
from tracker.engine.views.choices import Choice, Menu
from tracker.engine.views.elements import Span, line
from tracker.hosting.received_seat import ReceivedSeat
from tracker.store.sharing.feed import FeedLine

UNDONE = "The GM has taken back a step"


class News:
    def __init__(self, screen: SeatScreen) -> None:
        self.screen = screen
        self.unread: list[FeedLine] = []  # What the log has gained since the player's last key.
        self._ruling: Span | None = None
        self._offered: set[tuple[str, str]] = set()
        self._offer: Picker | None = None

    def tell(self, before: ReceivedSeat) -> None:
        screen, seat = self.screen, self.screen.seat
        self.unread = _unread(self.unread, before.log, seat.log)
        is_called = seat.is_awaited and (seat.go != before.go or not before.is_awaited)
        if seat.go != before.go:
            screen.modes = [mode for mode in screen.modes if not isinstance(mode, Recent)]
            if screen.message is not self._ruling:
                screen.message = None
        if why_not_now(seat) != why_not_now(before):
            screen.take_back(why_not_now(before))
        has_ruling = self._tell_rulings(before)
        if seat.was_undone and seat.revision != before.revision:
            screen.say(UNDONE, "warn")
        elif not seat.was_undone:
            screen.take_back(UNDONE)
        # The reply to a player's own key needs no bell.
        if (is_called or has_ruling) and not screen.calls.holds_keys:
            screen.app.bell()
            if is_called:
                self._tell_unread()
        if self._offer in screen.modes and (seat.question or not seat.choice("opening")):
            screen.modes.remove(self._offer)
        elif self._offer in screen.modes and seat.revision != before.revision:
            self._fetch_offer()  # Its commands were made for the fight as it was.
        self.offer_opening()

    def _tell_rulings(self, before: ReceivedSeat) -> bool:
        """A request may be settled before this seat has seen it wait."""
        screen = self.screen
        told = {each.id for each in before.requests if each.state != "waiting"}
        settled = [e for e in screen.seat.requests if e.state != "waiting" and e.id not in told]
        if screen.calls.holds_keys:  # The player has put another in its place.
            settled = [each for each in settled if each.state != "lapsed"]
        if settled:
            outcomes = [outcome_of(screen, each) for each in settled]
            if self._ruling and screen.message is self._ruling:
                outcomes.insert(0, self._ruling)
            text = ". ".join(each.text for each in outcomes)
            screen.message = self._ruling = Span(text, outcomes[-1].tone)
        return bool(settled)

    def _tell_unread(self) -> None:
        screen = self.screen
        lines = [LogLine(*each) for each in self.unread]
        in_view = screen.panes.log.count_in_view(lines, screen.feet)
        if in_view < len(lines) and not (screen.modes or screen.panes.zoomed):
            screen.open(Recent(screen, [screen.in_units(each.text) for each in lines]))

    def offer_opening(self) -> None:
        """Once a round, and only to a player who is not busy with something else."""
        seat = self.screen.seat
        if (choice := seat.choice("opening")) is None or not self._is_free():
            return
        if (occasion := (choice.label, seat.revision.round)) not in self._offered:
            self._offered.add(occasion)
            self._offer = None
            self._fetch_offer()

    def _fetch_offer(self) -> None:
        choice = self.screen.seat.choice("opening")
        if choice and isinstance(choice.does, Menu):
            opening = partial(self._open_offer, choice, choice.does.title)
            in_background(self.screen, choice.does.choices, opening)

    def _open_offer(self, choice: Choice, title: str, fetched: Future[list[Choice]]) -> None:
        """It takes the place of an older one, unless the player has answered that meanwhile."""
        screen, older = self.screen, self._offer
        is_wanted = screen.modes == [older] and not screen.calls.call if older else self._is_free()
        if fetched.exception() is None and screen.seat.choice("opening") and is_wanted:
            with screen.handling("Making an offer"):
                screen.modes = []
                offer = screen.open_offer(choice._replace(does=Menu(title, fetched.result)))
                # It may come just before an Enter that was meant for something else.
                last = len(offer.items) - 1
                offer.index, self._offer = min(older.index, last) if older else last, offer

    def _is_free(self) -> bool:
        return self.screen.mode is None and self.screen.calls.call is None


def _unread(
    unread: list[FeedLine], before: Sequence[FeedLine], now: Sequence[FeedLine]
) -> list[FeedLine]:
    """The log is a window that slides. If it has done anything else, the GM has gone back."""
    if not before:
        return list(now)
    for gone in range(len(before)):
        kept = len(before) - gone
        if now[:kept] == before[gone:]:
            return [*unread, *now[kept:]][-len(now) :]
    return []


class Recent(BriefPopup):
    """The latest lines that there is room for below the fighters' rows."""

    def __init__(self, screen: SeatScreen, texts: Sequence[str]) -> None:
        super().__init__(screen, "What happened", [])
        self.texts = texts

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        area, width = room.whole, room.card_width(room.beside_map.width)
        rows = max(area.bottom - room.rows_end, area.height // 3) - 2
        lines = [line(part) for text in self.texts for part in wrap(text, width - 4)]
        earlier = f"{self.screen.key_for('whole_log')} for more" if len(lines) > rows else ""
        lines = lines[-rows:]
        box = Box(area.x, area.bottom - len(lines) - 2, width, len(lines) + 2)
        canvas.write_lines(room.card(canvas, box, self.title, earlier), lines)
        canvas.on_click(box, self.screen.close)
