"""An encounter: its history, the action that is waiting for an answer, and the dice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from tracker.engine.actions.perform import carry_out, perform_call
from tracker.engine.actions.questions import Option, Question
from tracker.engine.actions.responses import Response
from tracker.engine.actions.runner import GM, Paused, Runner
from tracker.engine.amend_remarks import Remark
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.history.diff import Diff, Snapshot, apply, diff
from tracker.engine.history.snapshots import Snapshots
from tracker.engine.history.steps import ORIGIN, History, HistoryPlace, Moment, Step
from tracker.engine.language.calls import Call, discreet, fight_call, find_call
from tracker.engine.language.commands import Command
from tracker.engine.language.words import split_line
from tracker.engine.library import Library
from tracker.engine.log.entries import Entry
from tracker.engine.log.public_log import (
    Change,
    Newcomers,
    PublicEntry,
    begins_a_turn,
    is_private,
    is_withheld,
    newcomers_of,
    public_wording,
    with_names,
)
from tracker.engine.log.seat_log import TableEntry
from tracker.engine.state import Model

# Validating it would build its schema at start-up.
RULES_CHANGED = Question.model_construct(
    key="rules",
    who=GM,
    who_id=None,
    text="The rules have been updated since this action began. Start it again, or cancel it?",
    public=None,
    options=[Option("restart", "start it again"), Option("cancel", "cancel it")],
    default="restart",
)


class UnfinishedAction(Model):
    """An action that is waiting for an answer. It can be shown from these fields alone."""

    command: str
    responses: list[Response]
    spare: list[Response] = Field(default=[])
    diff: Diff
    log: list[Entry]
    question: Question
    key: str
    version: int


class Outcome(NamedTuple):
    """What a command gave: a JSON value, the new log entries, and any other text to show."""

    value: Any = None
    log: Sequence[Entry] = ()
    lines: Sequence[str] = ()
    remarks: Sequence[Remark] = ()  # The lines in their parts, if the command was an amendment.


class Memento(NamedTuple):
    """Everything about an encounter that a command can change."""

    steps: int
    place: HistoryPlace
    state: Snapshot
    unfinished: UnfinishedAction | None
    dice: tuple[int, ...]


class ShownFight(NamedTuple):
    """A fight, kept with what it was built from."""

    state: Snapshot
    unfinished: UnfinishedAction | None
    fight: AnyFight


class Encounter:
    def __init__(
        self,
        library: Library,
        history: History | None = None,
        unfinished: UnfinishedAction | None = None,
        dice: Sequence[int] = (),
        random: Random | None = None,
    ) -> None:
        self.library = library
        self.history = history or History()
        self.unfinished = unfinished
        self.dice = tuple(dice)
        self.random = random or Random()
        self.snapshots = Snapshots(library)
        self._shown: ShownFight | None = None
        # The parent and moment of each private step, by its bytes, so that it is decoded but once.
        self._private: dict[bytes, tuple[int, Moment]] = {}

    @property
    def fight(self) -> AnyFight:
        """The fight as it stands, an unfinished action included. It is for looking at only."""
        state, unfinished, shown = self.history.state, self.unfinished, self._shown
        if not (shown and shown.state is state and shown.unfinished is unfinished):
            snapshot = apply(state, unfinished.diff) if unfinished else state
            fight = (
                self.snapshots.fight_from(snapshot) if snapshot else self.snapshots.blank_fight()
            )
            shown = self._shown = ShownFight(state, unfinished, fight)
        return shown.fight

    @property
    def question(self) -> Question | None:
        if self.unfinished is None:
            return None
        if self.unfinished.version != self.fight.system.version:
            return RULES_CHANGED
        return self.unfinished.question

    def entries(self) -> Iterator[tuple[int, Entry]]:
        """The log, latest first, each entry with its step's id: 0 in an unfinished action."""
        if self.unfinished:
            yield from ((0, entry) for entry in reversed(self.unfinished.log))
        for step_id, step in self.history.back_from(self.history.place.head):
            yield from ((step_id, entry) for entry in reversed(step.log))

    def public_entries(self) -> Iterator[PublicEntry]:
        """What players may read, latest first."""
        posts = 0
        for step_id, entry, new in self._entries_with_newcomers():
            if entry.ends_post:
                posts += 1
            elif text := self._public_wording(step_id, entry, new):
                named = (entry.names or {}).keys() - new.hidden
                when, working = entry.public_when or entry.when, entry.working or ()
                yield PublicEntry(when, text, named, working, posts)

    def table_entries(self) -> Iterator[TableEntry]:
        """What the seats' logs are made from, latest first."""
        for step_id, entry, new in self._entries_with_newcomers():
            text = None if entry.ends_post else self._public_wording(step_id, entry, new)
            if text or entry.own or entry.rolls:
                yield TableEntry(step_id, entry, text)

    def _entries_with_newcomers(self) -> Iterator[tuple[int, Entry, Newcomers]]:
        for turn in self._turns():
            newcomers = newcomers_of([step for _, step in turn])
            for (step_id, step), new in reversed(list(zip(turn, newcomers, strict=True))):
                yield from ((step_id, entry, new) for entry in reversed(step.log))

    def _public_wording(self, step_id: int, entry: Entry, newcomers: Newcomers) -> str | None:
        if entry.public is None or is_withheld(entry, self.fight):
            return None
        if entry.names is None and newcomers.hidden and step_id:
            history = self.history
            entry = with_names(entry, history.state_at(step_id, history.place.head, history.state))
        return public_wording(entry, newcomers)

    def _turns(self) -> Iterator[list[tuple[int, Change]]]:
        """The steps of each turn with their ids, the latest turn first."""
        state = self.fight.state
        later = Moment(state.round, state.seconds, state.turns)
        turn: list[tuple[int, Change]] = [(0, self.unfinished)] if self.unfinished else []
        for step_id, moment, step in self._steps_back():
            if turn and begins_a_turn(moment, later):
                yield turn[::-1]
                turn = []
            if step:
                turn.append((step_id, step))
            later = moment
        yield turn[::-1]

    def _steps_back(self) -> Iterator[tuple[int, Moment, Step | None]]:
        """Each step's id and moment, latest first, with the step itself unless it is private."""
        history = self.history
        step_id = history.place.head
        while step_id != ORIGIN:
            encoded = history.encoded[step_id - 1]
            if private := self._private.get(encoded):
                parent, moment = private
                yield step_id, moment, None
            else:
                step = history.step(step_id)
                parent = step.parent
                if is_private(step):
                    self._private[encoded] = parent, step.moment
                yield step_id, step.moment, step
            if not ORIGIN <= parent < step_id:
                raise Refusal(f"Step {step_id} is damaged: it follows no earlier step", "storage")
            step_id = parent

    def discreet(self, command: str) -> str:
        return discreet(command, self.fight.system.vocabulary)

    def with_whose_turn(self, command: str) -> str:
        """A command that was given in the fight as it now stands: "end (Ada's turn)"."""
        fight, told = self.fight, self.discreet(command)
        words = split_line(command)
        call = find_call(words, [("fight", fight.system.vocabulary)]) if words else None
        is_of_a_turn = call is not None and call.command.in_fight
        return f"{told} ({fight.active.name}'s turn)" if is_of_a_turn and fight.active else told

    def why_not(self, command: Command) -> str | None:
        """Why one of the game's commands would be refused, if it has no arguments to depend on."""
        if command.arguments or self.unfinished or command not in self.fight.system.commands:
            return None
        trial = self.snapshots.fight_from(self.history.state)
        try:
            next(carry_out(trial, fight_call(command.name, trial.system.vocabulary)), None)
        except Refusal as refusal:
            return refusal.message
        return None

    def require_no_question(self) -> None:
        if question := self.question:
            raise Refusal(f"Answer first, or undo to cancel: {question.text}", "question")

    def waiting(self) -> UnfinishedAction:
        if self.unfinished is None:
            raise Refusal("No question is open", "question")
        return self.unfinished

    def resumable(self) -> UnfinishedAction:
        """The unfinished action, unless its responses were given under other rules."""
        if self.question is RULES_CHANGED:
            raise Refusal("Answer restart or cancel first: the rules have been updated", "question")
        return self.waiting()

    @contextmanager
    def without_queued_dice(self) -> Iterator[None]:
        """Queued faces are meant for what is played next, and would displace recorded ones."""
        queued, self.dice = self.dice, ()
        try:
            yield
        finally:
            self.dice = queued

    def act(
        self, command: str, responses: Sequence[Response] = (), spare: Sequence[Response] = ()
    ) -> Outcome:
        """`play` a recorded line."""
        system = self.library.system(self.history.state.get("system", self.library.default_system))
        return self.play(fight_call(command, system.vocabulary), responses, spare)

    def play(
        self, call: Call, responses: Sequence[Response] = (), spare: Sequence[Response] = ()
    ) -> Outcome:
        """Run an action from its start, until it finishes as a step or waits for a person."""
        fight = self.snapshots.fight_from(self.history.state)
        runner = Runner(fight, self.random, self.dice, responses, spare)
        told = self.unfinished.log if self.unfinished else []
        try:
            result = runner.run(perform_call(fight, call))
        except Paused as paused:
            self._pause(call.line, runner, paused)
            result = None
        else:
            self.commit(call.line, fight, runner.used)
        self.dice = tuple(runner.queue)
        lines = list(result.lines) if result else []
        if runner.mismatched:
            lines.append("The saved answers no longer fit this action, so it goes on without them")
        value = result.value if result else None
        if responses and responses[-1].source == "aside":
            value = runner.aside_value
        return Outcome(value, _untold(fight.entries, told), lines)

    def respond(self, response: Response) -> Outcome:
        """Go on with the unfinished action, given one more answer or aside."""
        action = self.resumable()
        return self.act(action.command, [*action.responses, response], action.spare)

    def cancel(self) -> Outcome:
        """Drop the unfinished action, and all that was done during it."""
        action, self.unfinished = self.waiting(), None
        return Outcome(lines=[f"Cancelled: {self.with_whose_turn(action.command)}"])

    def commit(self, command: str, fight: AnyFight, responses: Sequence[Response] = ()) -> None:
        """Record the fight as it now stands as the next step."""
        history, state = self.history, fight.state
        snapshot = self.snapshots.snapshot_of(fight)
        changes = diff(history.state, snapshot)
        # A state that could not be loaded again must never be saved.
        reloaded = self.snapshots.fight_from(snapshot)
        step = Step(
            parent=history.place.head,
            depth=history.depth + 1,
            command=command,
            responses=list(responses),
            log=fight.entries,
            diff=changes,
            moment=Moment(state.round, state.seconds, state.turns),
            version=fight.system.version,
        )
        history.commit(step, snapshot)
        self.unfinished = None
        self._shown = ShownFight(snapshot, None, reloaded)

    def _pause(self, command: str, runner: Runner, paused: Paused) -> None:
        snapshot = self.snapshots.snapshot_of(runner.fight)
        reloaded = self.snapshots.fight_from(snapshot)
        self.unfinished = UnfinishedAction(
            command=command,
            responses=runner.used,
            spare=runner.spare,
            diff=diff(self.history.state, snapshot),
            log=runner.fight.entries,
            question=paused.question,
            key=paused.key,
            version=runner.fight.system.version,
        )
        self._shown = ShownFight(self.history.state, self.unfinished, reloaded)

    def memento(self) -> Memento:
        history = self.history
        return Memento(
            len(history.encoded), history.place, history.state, self.unfinished, self.dice
        )

    def restore(self, memento: Memento) -> None:
        self.history.forget_after(memento.steps)
        self.history.place, self.history.state = memento.place, memento.state
        self.unfinished, self.dice = memento.unfinished, memento.dice


def _untold(entries: list[Entry], told: list[Entry]) -> list[Entry]:
    """An action that runs again writes its earlier entries again."""
    same = 0
    while same < min(len(entries), len(told)) and entries[same].text == told[same].text:
        same += 1
    return entries[same:]
