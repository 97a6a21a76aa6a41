"""The queue of players' actions and proposals that wait for the GM."""

from collections.abc import Callable
from contextlib import suppress

from tracker.engine.commands.encounter import run_call
from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.calls import Call
from tracker.engine.language.words import split_line
from tracker.engine.text import require_printable
from tracker.hosting import limits
from tracker.hosting.host_files import HostFiles, Request, RequestState
from tracker.hosting.receipts import has_acted, write_receipt
from tracker.hosting.seat_actions import ORDERS, real_call
from tracker.hosting.seat_view import SeatView
from tracker.table import Reply, Table

ANSWERS_KEPT = 3  # For each seat to read.


def occasion_of(table: Table, call: Call) -> str:
    """Orders keep. What may be given out of turn keeps for the round, and the rest for a turn."""
    state = table.fight.state
    if call.command.name in ORDERS:
        return ""
    if call.command.secret or call.command.aside:
        return f"round {state.round}"
    return f"turn {state.turns}"


class Approval:
    def __init__(self, table: Table, files: HostFiles) -> None:
        self.table = table
        self.requests = files.requests

    def waiting(self) -> list[Request]:
        """The oldest first."""
        return [each for each in self.requests.read() if self._state_of(each) == "waiting"]

    def of_player(self, player: str) -> list[Request]:
        own = [each for each in self.requests.read() if each.player == player]
        return [each.model_copy(update={"state": self._state_of(each)}) for each in own]

    def require_none_to_lapse(self, player: str) -> None:
        """Before a player ends their turn, which would throw away an action that still waits."""
        for each in self.waiting():
            if each.player == player and each.occasion:
                raise Refusal(f"The GM has yet to answer: {each.in_words}")

    def _state_of(self, request: Request) -> RequestState:
        """The fight's own file has the last word, in case a window died between the two writes."""
        if request.state != "waiting":
            return request.state
        table = self.table
        if has_acted(table, request.player, request.id):
            return "allowed"
        state = table.fight.state
        is_here = table.file is not None and table.file.header.id == request.encounter
        is_due = request.occasion in ("", f"round {state.round}", f"turn {state.turns}")
        return "waiting" if is_here and is_due else "lapsed"

    def hold(self, request: Request) -> None:
        """For the host. A player's next action for the same turn takes the place of the last."""
        with self.requests.editing() as requests:
            own = [each for each in requests if each.player == request.player]
            for each in own:
                is_replaced = each.occasion == request.occasion and "turn" in each.occasion
                state = self._state_of(each)
                each.state = "lapsed" if is_replaced and state == "waiting" else state
            if sum(each.state == "waiting" for each in own) >= limits.REQUESTS_WAITING:
                raise Refusal(f"The GM has yet to answer {limits.REQUESTS_WAITING} of yours")
            for each in [each for each in own if each.state != "waiting"][:-ANSWERS_KEPT]:
                requests.remove(each)
            requests.append(request)

    def allow(self, request: Request) -> Reply:
        """Do the action, as if the seat had. A proposal is only agreed to."""
        if request.kind == "proposal":
            return self._settle(request, "allowed", lambda: None)
        return self._settle(request, "allowed", lambda: self._call_of(request))

    def change(self, request: Request, line: str) -> Reply:
        """Run the GM's own command in its place. The player is not told what it was."""
        return self._settle(request, "changed", lambda: self._gms_call(line))

    def refuse(self, request: Request, reason: str = "") -> None:
        self._record(request, "refused", require_printable(reason)[: limits.LINE_LENGTH])

    def line_of(self, request: Request) -> str:
        """An action with the fighters' real names, for the GM to change."""
        return self._call_of(request).line

    def _call_of(self, request: Request) -> Call:
        table = self.table
        fighters = table.seats.by_player().get(request.player, [])
        seat = SeatView(table.encounter, table.name, request.player, fighters)
        return real_call(table, seat, table.resolve(split_line(request.text)), None)

    def _gms_call(self, line: str) -> Call:
        if not (words := split_line(line)) or (call := self.table.resolve(words)).scope == "table":
            raise Refusal("Give a command of the fight in its place", "syntax")
        return call

    def _settle(
        self, request: Request, verdict: RequestState, call: Callable[[], Call | None]
    ) -> Reply:
        """With a refusal in the reply, the request still waits."""
        table = self.table

        def work() -> Outcome:
            if not any(_is_same(each, request) for each in self.waiting()):
                raise Refusal(f"{request.player} is no longer asking for that", "question")
            outcome = run_call(table.encounter, found) if (found := call()) else Outcome()
            write_receipt(table, request.player, request.id)
            return outcome

        def work_and_record() -> Outcome:
            outcome = table.change(work)
            with suppress(Refusal):  # The receipt is enough.
                self._record(request, verdict)
            return outcome

        return table.reply_to(request.shown, work_and_record)

    def _record(self, request: Request, verdict: RequestState, answer: str = "") -> None:
        with self.requests.editing() as requests:
            for each in requests:
                if _is_same(each, request) and each.state == "waiting":
                    each.state, each.answer = verdict, answer


def _is_same(one: Request, other: Request) -> bool:
    return (one.player, one.id) == (other.player, other.id)
