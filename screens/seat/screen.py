"""The seat screen: one player's view of a hosted fight, whose keys become requests to the host."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from screens.panes.content import LogLine
from screens.panes.log import short_of_the_verdict
from screens.panes.onlooker import LONGEST_QUESTION, Selection, next_player
from screens.panes.play_screen import PlayScreen, key_of
from screens.seat.host_calls import HostCalls, Result, from_any_thread
from screens.seat.keys import PLAYER_KEYS, SEAT_KEYS
from screens.seat.news import News
from screens.seat.remote_modes import RemoteCommandLine, RemoteCursor, first_places
from screens.seat.status_text import standing, status_lines, why_not_now
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Hint, Key
from screens.toolkit.modes.dice_entry import AfterRoll
from screens.toolkit.modes.mode import Mode
from screens.toolkit.modes.picker import Item
from screens.toolkit.modes.question import paint_question
from screens.toolkit.modes.text_popup import TextPopup
from tracker.engine.errors import Refusal
from tracker.engine.text import shorten
from tracker.engine.views.choices import Aim, Menu
from tracker.engine.views.elements import Line, Span, line
from tracker.hosting.client import Json, SeatClient, Unreachable
from tracker.hosting.received_seat import ReceivedSeat
from tracker.store.sharing.feed import FeedView

LOST = "Contact with the host is lost. Lunge keeps trying"
NOT_SENT = "Nothing can be sent while the view is out of date"
# If a tick comes this much too late, the machine has slept.
TICK_SECONDS, SLEEP_SECONDS = 1, 5
# For so long after a roll, an Enter is taken for habit.
HABIT_SECONDS = 2
_NOT_FOR_PLAYERS = {"why"}  # A seat's log has no sums to open.


class SeatScreen(PlayScreen):
    KEYS = SEAT_KEYS
    LAST_RESORT = "propose"

    def __init__(self, client: SeatClient, seat: ReceivedSeat) -> None:
        super().__init__()
        self.client = client
        self.seat = seat
        self.trouble = ""  # Why the view is out of date, if it is.
        self.calls = HostCalls(self)
        self.news = News(self)
        # What `/` last fetched.
        self.commands: list[Item] = []
        self.within_menus: list[Item] = []
        self._began_at = seat  # As it was when the first of the open modes was opened.
        self._selection = Selection(self.panes)
        self._ticked_at = time.time()

    def on_mount(self) -> None:
        self._pick_out_own(self.seat)
        self.client.follow(from_any_thread(self, self.follow))
        self.set_interval(TICK_SECONDS, self._notice_sleep)
        self.news.offer_opening()

    def on_unmount(self) -> None:
        self.client.close()

    # Keeping up with the host

    def follow(self) -> None:
        with self.handling("Following the host"):
            self._catch_up()

    def _catch_up(self) -> None:
        """Whatever the player has open stays open."""
        client, before = self.client, self.seat
        self.trouble = {"lost": LOST, "closed": client.why_closed}.get(client.contact, "")
        if not self.trouble:
            self.take_back(NOT_SENT)
        if client.seat is before.message:
            return
        try:
            self.seat = ReceivedSeat(client, before)
        except Refusal as fault:
            self.trouble = fault.message
            return
        if self.seat.name != before.name:
            self.modes = [mode for mode in self.modes if mode.holds_typing]
            self.panes.return_to_the_present()
            self.panes.camera.refit()
        self._pick_out_own(before)
        if isinstance(self.mode, RemoteCursor) and self.seat.revision != before.revision:
            self.mode.forget_previews()
        self.news.tell(before)

    def take_back(self, text: str) -> None:
        """A message would stand until the next key, though it is no longer true."""
        if self.message and self.message.text == text:
            self.message = None

    def _pick_out_own(self, before: ReceivedSeat) -> None:
        seat, board = self.seat, self.view().board
        own = next_player(board, seat.own) or next(iter(seat.own), None)
        asked = [e.id for e in board.tokens if seat.question and e.name == seat.question.who]
        usual = next((each for each in asked if each in seat.own), own) or next_player(board)
        if seat.is_awaited and seat.go != before.go:
            self.panes.selected = None
        self._selection.follow(before.view.board.tokens, board.tokens, usual)

    def _notice_sleep(self) -> None:
        """A line that died during a sleep would seem alive until it missed two heartbeats."""
        now = time.time()
        if now - self._ticked_at > SLEEP_SECONDS:
            self.client.reconnect()
        self._ticked_at = now

    # Requests

    def ask(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        self._require_contact()
        self.calls.make(work, then)

    def run(self, command: str) -> None:
        """What was chosen during one turn or question is never sent as if for the next."""
        self._require_contact()
        is_left_over = self.modes and self._began_at.go != self.seat.go
        meant_for = self._began_at if is_left_over else self.seat
        work = partial(self._send, command, str(meant_for.revision))
        self.calls.make(work, partial(self._take_reply, command, list(self.modes)), is_action=True)

    def _send(self, command: str, revision: str) -> Json:
        try:
            return self.client.act_and_follow(command, revision)
        except Unreachable as fault:
            self.client.reconnect()
            raise Refusal(f"{fault.message}. The log will show whether that was taken") from None

    def _take_reply(self, command: str, chosen_in: list[Mode], reply: Json) -> None:
        self._catch_up()
        if not reply["ok"]:
            if reply.get("stale"):
                self.modes = [mode for mode in self.modes if mode.holds_typing]
                self._began_at = self.seat
            raise Refusal(reply["error"])
        self.modes = [mode for mode in self.modes if mode not in chosen_in]
        self.panes.return_to_the_present()
        self._pick_out_own(self.seat)
        lines = [self.in_units(each) for each in reply["lines"]]
        if len(lines) > 1:
            self.open(TextPopup(self, command, [line(each) for each in lines]))
        elif lines and not reply["held"]:
            self.say(lines[0], "accent")
        self.news.offer_opening()

    def _require_contact(self) -> None:
        if self.trouble:
            raise Refusal(NOT_SENT)

    def open_menu(self, menu: Menu, by: str | None = None) -> None:
        open_menu = super().open_menu
        self.ask(menu.choices, lambda choices: open_menu(Menu(menu.title, choices.copy)))

    def open_cursor(self, aim: Aim) -> None:
        fetch = partial(first_places, aim)
        self.ask(fetch, lambda first: self.open(RemoteCursor(self, aim, first)))

    def draft(self, text: str = "") -> None:
        self.open(RemoteCommandLine(self, self.run, text))

    # What the base screens ask for

    def open(self, mode: Mode) -> None:
        if not self.modes:
            self._began_at = self.seat
        if isinstance(mode, AfterRoll):
            self.set_timer(HABIT_SECONDS, partial(self._close_if_open, mode))
        super().open(mode)

    def _close_if_open(self, mode: Mode) -> None:
        if mode in self.modes:
            self.modes.remove(mode)

    def take_key(self, key: str) -> None:
        self.news.unread = []
        if key == "escape" and self.calls.is_noticed:
            self.calls.give_up()
        elif self.calls.holds_keys:
            self.calls.hold(partial(self.take_key, key))
        else:
            super().take_key(key)

    def paste(self, text: str) -> None:
        if self.calls.holds_keys:
            self.calls.hold(partial(self.paste, text))
            return
        if self.mode is None and self.seat.player:
            self.draft()
        super().paste(text)

    def press_unbound(self) -> None:
        """The game's keys are there only on the seat's own turn."""
        if self.seat.go is None:
            raise Refusal(why_not_now(self.seat))

    def view(self) -> FeedView:
        return self.seat.view

    def log_lines(self, count: int) -> Sequence[LogLine]:
        return short_of_the_verdict(self._latest_lines, count, self.view().board.verdict)

    def _latest_lines(self, count: int) -> Sequence[LogLine]:
        log = self.seat.log
        return [LogLine(when, text) for when, text in log[max(0, len(log) - count) :]]

    def heading(self) -> tuple[str, Span]:
        return self.seat.name, standing(self)

    def standing_mode(self) -> Mode | None:
        question = self.seat.question
        return self.mode_for(question) if question and self.seat.go and not self.trouble else None

    def system_keys(self) -> list[Key]:
        declared = {key.id for key in PLAYER_KEYS}
        choices = [each for each in self.seat.choices if each.id not in declared]
        return [key_of(each, partial(getattr, each, "refusal"), ()) for each in choices]

    def available_keys(self) -> list[Key]:
        unused = set(_NOT_FOR_PLAYERS)
        if self.seat.player is None:
            unused |= {key.id for key in PLAYER_KEYS}
        return [*self.system_keys(), *(key for key in self.KEYS if key.id not in unused)]

    def footer(self) -> list[str]:
        offered = {each.id for each in self.seat.choices} if not self.trouble else set()
        playing = ["end", *(key.id for key in self.system_keys()), "orders", "propose", "point"]
        looking = ["whole_sheet", "whole_log", "next_fighter", "next_pane", "zoom_pane", "leave"]
        return [*(each for each in playing if each in offered), *looking, "palette", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        title, lines = super().explanation()
        about = "You see what the whole table does, and all of your own fighters."
        if self.seat.player is None:
            about = "This is what the players may know. This link only watches."
        return title, [line(about), *lines]

    def palette_items(self) -> list[Item]:
        return self.commands

    def deeper_items(self) -> list[Item]:
        return self.within_menus

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        lines = status_lines(self)
        if (question := self.seat.question) and not self.trouble:
            paint_question(canvas, box, shorten(self.in_units(question.text), LONGEST_QUESTION))
            lines[0] = []
        canvas.write_lines(box, lines)
        canvas.on_click(box.row(1), partial(self.press, self.key_for("suggested")))

    def footer_hints(self) -> list[Hint]:
        if self.calls.is_noticed:
            return [Hint("…", "waiting for the host"), Hint("escape", "stop waiting")]
        return super().footer_hints()
