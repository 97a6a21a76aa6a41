"""A seat's message from the host, read into what the panes and the pickers take."""

from typing import Literal, NamedTuple

from pydantic import ConfigDict

from tracker.analysis.frozen_view import thaw
from tracker.engine.actions.questions import Question
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS
from tracker.engine.state import Model
from tracker.engine.validation import validated
from tracker.engine.views.choices import Choice, Suggestion
from tracker.hosting.client import Json, SeatClient
from tracker.hosting.host_files import RequestState
from tracker.hosting.remote_choices import choices_from, question_from
from tracker.hosting.seat_view import Revision
from tracker.store.sharing.feed import FeedLine, FeedView

UNREADABLE = "The host's view cannot be read; it may run another version of Lunge"


class _Part(Model):
    model_config = ConfigDict(extra="ignore")


class Neighbour(_Part):
    """Any seat at the table, this one included."""

    player: str
    tokens: list[str]
    connected: bool
    awaited: bool


class OwnRequest(_Part):
    id: str
    kind: Literal["action", "proposal"]
    words: str
    state: RequestState
    answer: str


class _Facts(_Part):
    name: str
    player: str | None
    revision: str
    own: list[str]
    log: list[FeedLine]
    prompt: Literal["turn", "question"] | None
    suggestion: Suggestion | None
    seats: list[Neighbour]
    requests: list[OwnRequest]
    approve: bool
    was_undone: bool


class Go(NamedTuple):
    """One turn or question of this seat's, told apart from the next."""

    kind: Literal["turn", "question"]
    occasion: object


class ReceivedSeat:
    """What is unchanged from the `last` is shared with it."""

    def __init__(self, client: SeatClient, last: "ReceivedSeat | None" = None) -> None:
        self.message: Json = client.seat or {}
        try:
            facts = validated(_Facts, self.message)
            self.view = self._view(last)
            self.choices = choices_from(client, self.message["choices"])
            asked = self.message["question"]
            self.question: Question | None = question_from(asked) if asked else None
        except (Refusal, *MISFITS):
            raise Refusal(UNREADABLE) from None
        self.name, self.player, self.own = facts.name, facts.player, facts.own
        self.revision = Revision.read(facts.revision)
        self.log, self.suggestion = facts.log, facts.suggestion
        self.seats, self.requests, self.approve = facts.seats, facts.requests, facts.approve
        self.was_undone = facts.was_undone
        self.go = self._go(facts.prompt)
        if last and (last.question, last.go) == (self.question, self.go):
            self.question = last.question

    def _view(self, last: "ReceivedSeat | None") -> FeedView:
        frozen = self.message["view"]
        return last.view if last and last.message["view"] == frozen else thaw(frozen)

    def _go(self, prompt: Literal["turn", "question"] | None) -> Go | None:
        if prompt == "question":
            return Go(prompt, self.revision.question)
        occasion = self.revision.round, self.view.board.clock, self.own_actor
        return Go(prompt, occasion) if prompt else None

    @property
    def actor(self) -> str | None:
        """The name of whoever has the turn."""
        board = self.view.board
        return next((token.name for token in board.tokens if token.id == board.turn), None)

    @property
    def own_actor(self) -> str | None:
        """Which of several fighters it is. Where all choose at once, the turn may be another's."""
        return self.actor if self.view.board.turn in self.own and len(self.own) > 1 else None

    @property
    def is_awaited(self) -> bool:
        """A turn that lasting orders will play is this seat's, but nobody waits for it."""
        is_named = any(each.awaited for each in self.seats if each.player == self.player)
        return self.go is not None and (is_named or self.go.kind == "question")

    def choice(self, id_: str) -> Choice | None:
        return next((each for each in self.choices if each.id == id_), None)
