"""The host: one more window on an encounter's file, speaking for the seats. It knows no HTTP."""

import hmac
import time
from contextlib import suppress
from typing import Any

from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import Snapshot
from tracker.engine.language.calls import Call, find_call, unknown_command
from tracker.engine.language.words import split_line
from tracker.engine.log.seat_log import TableEntry, seat_wording
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant
from tracker.hosting import limits, messages
from tracker.hosting.approval import Approval, occasion_of
from tracker.hosting.frozen_views import FrozenViews
from tracker.hosting.host_files import HostFiles, Pointer, Request, stamp_of
from tracker.hosting.player_commands import PLAYER_COMMANDS, Speaker
from tracker.hosting.receipts import has_acted, write_receipt
from tracker.hosting.request_words import Action, told_to_the_gm, told_to_the_seat
from tracker.hosting.seat_actions import Stale, real_call, refusal_as_known, run_for_seat
from tracker.hosting.seat_view import Revision, SeatView, latest_entries
from tracker.hosting.undos import Undos
from tracker.hosting.waiting import must_decide
from tracker.store.sharing.seatings import Seating
from tracker.table import Table

# The GM's own wording names files, and may quote the fight.
FAULTS = {
    "storage": "The host could not save that, so nothing was changed; tell the GM",
    "internal": "The host hit an error, so nothing was changed; tell the GM",
}
NEVER_HELD = ("answer", "end")


class UnknownLink(Exception):
    """A secret that is wrong, missing or revoked."""


class Host:
    """A seat is known by its player's name, and the link that only watches by None."""

    def __init__(self, table: Table, feet: bool | None = None) -> None:
        if table.file is None:
            raise Refusal("Only a saved fight can be hosted; save as NAME saves it", "storage")
        self.table = table
        self.feet = feet  # Whether the page shows distances so. None leaves it to the game.
        with table.seats.editing() as self.seating:
            was_arranged = self.seating.was_arranged
        if not was_arranged:
            table.seats.seat_the_party()
        self.files = HostFiles(table.home, self.seating.id)
        self.connected: list[str] = []
        self.faults: list[str] = []  # For the GM, who takes them from here.
        self._pointers: dict[str, tuple[Point, float]] = {}
        self._seats_stamp: object = None
        self._playing = self.seating.playing
        self._shown: object = None
        self._entries: list[TableEntry] = []
        self._views: dict[str | None, SeatView] = {}
        self._frozen: dict[str | None, Snapshot] = {}
        self._panes = FrozenViews()
        self._undos = Undos()

    def begin(self, port: int, approve: bool = False) -> None:
        """Serve this fight, whichever the seats were at before."""
        with self.table.seats.editing() as seating:
            seating.playing = self._playing = self._path
            seating.port, seating.approve = port, approve
        self.follow()

    @property
    def _path(self) -> str:
        return str(self.table.file.path) if self.table.file else ""

    # Keeping up with the GM

    def follow(self) -> None:
        """Catch up with the seats and the fight. While a file cannot be read, the last stands."""
        self._follow_seats()
        with suppress(Refusal):
            was_at = self._path
            if self.table.follow() and self._path != was_at:
                self._playing = self._path
                self.table.seats.note_path()
        now = time.monotonic()
        self._pointers = {who: each for who, each in self._pointers.items() if each[1] > now}

    def _follow_seats(self) -> None:
        seatings = self.table.seats.seatings
        if (stamp := stamp_of(seatings.database.path)) == self._seats_stamp:
            return
        try:
            found = [each for each in seatings.read() if each.id == self.seating.id]
        except Refusal as fault:
            self.faults.append(fault.message)
            found = []
        # With its record gone no link works, rather than one that may have been revoked.
        self.seating = found[0] if found else Seating(id=self.seating.id, playing=self._playing)
        self._seats_stamp = stamp
        if self.seating.playing != self._playing:
            self._turn_to(self.seating.playing)

    def _turn_to(self, path: str) -> None:
        self._playing = path
        try:
            table = Table.open(self.table.home, path)
        except Refusal as fault:
            self.faults.append(fault.message)
            return
        self.table.close()
        self.table, self._pointers = table, {}

    def moment(self) -> object:
        """It is equal for as long as nothing that any seat is sent can have changed."""
        return self._fight_moment(), self._requests(), self.pointers, self.connected

    def _fight_moment(self) -> object:
        table = self.table
        return table.fight, table.encounter.history.place.head, table.name, self._seats_stamp

    def _requests(self) -> list[Request]:
        with suppress(Refusal):
            return self.files.requests.read()
        return []

    # What a seat is sent

    def player_with(self, secret: str) -> str | None:
        """Every secret is compared in full, so the time taken tells nothing."""
        secrets: list[tuple[str | None, str]] = [(None, self.seating.watch_secret)]
        secrets += [(seat.player, seat.secret) for seat in self.seating.seats]
        given = secret.encode(errors="replace")
        found = [who for who, each in secrets if hmac.compare_digest(each.encode(), given)]
        if not found:
            raise UnknownLink
        return found[0]

    def fighters_of(self, player: str | None) -> list[Combatant]:
        seat = self.seating.seat_of(player) if player else None
        return self.table.seats.fighters_of(seat) if seat else []

    def view(self, player: str | None) -> SeatView:
        if (moment := self._fight_moment()) != self._shown:
            self._shown, self._views, self._frozen = moment, {}, {}
            self._entries = latest_entries(self.table.encounter)
        if player not in self._views:
            table, own, open_odds = self.table, self.fighters_of(player), self.seating.open_odds
            self._views[player] = SeatView(
                table.encounter, table.name, player, own, open_odds, self._entries
            )
        return self._views[player]

    def look(self, player: str | None) -> Snapshot:
        """A seat's whole message."""
        seat = self.view(player)
        if player not in self._frozen:
            self._frozen[player] = messages.view_as_json(seat, self._panes.of(seat))
        frozen = self._frozen[player]
        requests = self._approval().of_player(player) if player and self._requests() else []
        return frozen | {
            "view": messages.with_pointers(frozen["view"], self.pointers),
            "seats": self._seats_as_seen(seat),
            "requests": [messages.request_as_json(each) for each in requests],
            "approve": self.seating.approve,
            "was_undone": self._undos.is_latest_change(seat),
            "feet": seat.live.board.in_feet if self.feet is None else self.feet,
        }

    def _seats_as_seen(self, seen_from: SeatView) -> list[dict[str, Any]]:
        live, question, seats = seen_from.live, seen_from.question, []
        for seat in self.seating.seats:
            played = self.view(seat.player).viewer.own
            tokens = [shown for each, shown in live.ids.items() if each in played]
            fighters = [live.fighters[each] for each in tokens]
            if question:
                is_awaited = question.who in (each.name for each in fighters)
            else:
                is_awaited = not live.board.verdict and must_decide(live.seeming, fighters)
            is_here = seat.player in self.connected
            seats.append(
                {
                    "player": seat.player,
                    "tokens": tokens,
                    "connected": is_here,
                    "awaited": is_awaited,
                }
            )
        return seats

    @property
    def pointers(self) -> list[Pointer]:
        return [Pointer(player=who, at=place) for who, (place, _) in self._pointers.items()]

    # What a seat does

    def act(self, player: str | None, line: str, request_id: str, seen: str | None) -> Snapshot:
        """Run a seat's line, meant for the revision `seen`, and give the reply."""
        self.follow()
        revision = None if seen is None else Revision.read(seen)
        reply = self.table.reply_to(
            f"A seat's command: {line}", lambda: self._act(player, line, request_id, revision)
        )
        seat = self.view(player)
        if refusal := reply.refusal:
            if refusal.code in FAULTS:
                self.faults.append(refusal.message)
            error = FAULTS.get(refusal.code, refusal.message)
            stale = isinstance(refusal, Stale)
            return {"ok": False, "code": refusal.code, "error": error, "stale": stale}
        told = (seat_wording(each, each.public, seat.viewer) for each in reply.log)
        return {
            "ok": True,
            "value": reply.value,
            "log": [text for text in told if text],
            "lines": list(reply.lines),
            "held": self._is_waiting(player, request_id),
            "question": messages.question_as_json(seat),
            "revision": str(seat.revision),
        }

    def _act(
        self, player: str | None, line: str, request_id: str, seen: Revision | None
    ) -> Outcome:
        if len(line) > limits.LINE_LENGTH:
            raise Refusal(f"A seat's line has at most {limits.LINE_LENGTH} characters", "syntax")
        if (call := self._call_of(line)) is None:
            return Outcome()
        if player is None:
            if call.command.name == "look":
                return Outcome(self.look(None))
            raise Refusal("This link only watches")
        if any((each.player, each.id) == (player, request_id) for each in self._requests()):
            return Outcome()
        if call.command in PLAYER_COMMANDS and not call.forced:
            outcome: Outcome = call.run(Speaker(self, player, request_id))
            return outcome
        if has_acted(self.table, player, request_id):
            return Outcome()
        if self.seating.approve and call.command.name not in NEVER_HELD:
            return self._hold(player, call, request_id, seen)
        return self.table.change(lambda: self._play(player, call, request_id, seen))

    def _call_of(self, line: str) -> Call | None:
        if not (words := split_line(line)):
            return None
        if call := find_call(words, [("table", PLAYER_COMMANDS), *self.table.vocabularies()]):
            return call
        offered = [each for each in self.table.commands() if each.open_to or each.name == "answer"]
        raise unknown_command(words, [*offered, *PLAYER_COMMANDS])

    def _play(self, player: str, call: Call, request_id: str, seen: Revision | None) -> Outcome:
        """Under the file's lock, so that what is checked is what is played."""
        seat = self.view(player)
        real = real_call(self.table, seat, call, seen)
        if call.command.name == "end":
            self._approval().require_none_to_lapse(player)
        outcome = run_for_seat(seat, call, real)
        write_receipt(self.table, player, request_id)
        return Outcome(log=outcome.log)

    def _hold(self, player: str, call: Call, request_id: str, seen: Revision | None) -> Outcome:
        seat = self.view(player)
        real = real_call(self.table, seat, call, seen)
        if refusal := refusal_as_known(seat, call):
            raise refusal
        request = self._request(player, request_id, call.line)
        as_known, action = Action(call, seat.known), Action(real, seat.fight)
        held = {
            "kind": "action",
            "words": told_to_the_seat(as_known, seat),
            "shown": told_to_the_gm(action, player),
            "places": [] if call.command.secret else action.places,
            "occasion": occasion_of(self.table, call),
        }
        self._approval().hold(request.model_copy(update=held))
        return Outcome(lines=["That waits for the GM"])

    def propose(self, player: str, request_id: str, words: str) -> None:
        self._approval().hold(self._request(player, request_id, words))

    def point(self, player: str, place: Point | None) -> None:
        if place is None:
            self._pointers.pop(player, None)
        elif self.table.fight.system.views.map_unit(self.table.fight) is None:
            raise Refusal("This game has no map to point at")
        else:
            self._pointers[player] = place, time.monotonic() + limits.POINTING_SECONDS

    def _request(self, player: str, request_id: str, text: str) -> Request:
        here = self.table.file.header.id if self.table.file else ""
        return Request(
            id=request_id, player=player, kind="proposal", text=text, shown=text, encounter=here
        )

    def _is_waiting(self, player: str | None, request_id: str) -> bool:
        own = self._approval().of_player(player) if player and self._requests() else []
        return any(each.id == request_id and each.state == "waiting" for each in own)

    def _approval(self) -> Approval:
        return Approval(self.table, self.files)
