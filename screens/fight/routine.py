"""Passing over the turns, questions and dice that have one sensible answer.

Each is an ordinary command, given only in the wake of one of the GM's that moves the fight on. So
undo and `back` return to whatever was passed over, and there it waits.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.engine.actions.questions import Question
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.calls import Call
from tracker.engine.language.words import quote
from tracker.engine.log.entries import Entry
from tracker.engine.views.routine import flight, idle_turn, needs_attention, waiting_player
from tracker.table import Reply, Table


class Skip(NamedTuple):
    command: str
    passes: str = ""  # What it passes over, in words.
    is_answer: bool = False


class Played(NamedTuple):
    """All that came of one of the GM's commands. What came before a `failure` stands."""

    log: Sequence[Entry]
    passed: Sequence[Skip] = ()
    failure: Refusal | None = None


def moves_on(call: Call | None, was_asked: bool) -> bool:
    """Whether a command played forward. A boost during a question leaves that to the GM."""
    if call is None or call.command.looks:
        return False
    return call.command.name == "answer" or (call.scope == "fight" and not was_asked)


def travels(call: Call | None) -> bool:
    """Whether a command may have moved through history."""
    if call is None or call.command.looks:
        return False
    return call.scope == "encounter" and call.command.name != "answer"


class Routine:
    def __init__(self, table: Table) -> None:
        self.table = table
        # While the fight is going on: how it stood when that began, and what has happened since.
        self.began: AnyFight | None = None
        self.log: list[Entry] = []
        # Whether the last command played a player's turn alone, and left the others' to go on.
        self.is_left_off = False
        # By a fighter's id. Such a player's turn is never passed over.
        self.is_played_from_a_seat: Callable[[str], bool] = lambda _: False

    def first_command(self) -> str:
        """To end a fleeing player's turn would leave them standing."""
        return flight(self.table.fight) or "onward"

    def begin(self, fight: AnyFight) -> None:
        """Turns are passed over only while the GM is going on, as from this fight."""
        self.began, self.log, self.is_left_off = fight, [], flight(fight) is not None

    def halt(self) -> None:
        self.began, self.log = None, []

    def pass_over(self, log: Sequence[Entry], run: Callable[[str], Reply]) -> Played:
        """Play on after a command that had this log."""
        told, passed, failure = list(log), list[Skip](), None
        self.log += log
        try:
            while skip := self._answer(self.table.question) or self._next_turn():
                more = run(skip.command).log
                told += more
                self.log += more
                if skip.passes:
                    passed.append(skip)
        except Refusal as refusal:
            failure = refusal
        return Played(told, passed, failure)

    def _answer(self, question: Question | None) -> Skip | None:
        if question is None or not question.is_routine:
            return None
        what = (
            f"{question.who}'s next die, which cannot matter" if question.throw else question.text
        )
        return Skip(f"answer {quote(question.default)}", what, is_answer=True)

    def _next_turn(self) -> Skip | None:
        began, fight = self.began, self.table.fight
        if began is None or self.table.question or fight.decided or fight.decider is None:
            return None
        is_round_over = fight.state.seconds >= (
            began.state.seconds + fight.system.round_seconds(fight.rules)
        )
        if is_round_over or needs_attention(began, fight, self.log):
            return None
        running, was_left_off = flight(fight), self.is_left_off
        self.is_left_off = running is not None
        if (player := waiting_player(fight)) is None:
            return Skip("onward") if was_left_off else None
        if self.is_played_from_a_seat(player.id):
            return None
        if running:
            return Skip(running, f"{player.name}'s flight")
        if (idle := idle_turn(fight)) is None:
            return None
        passes = f"{player.name}'s idle turn"
        if idle.is_routine:
            passes = f"{player.name}'s turn ({idle.label})"
        self.is_left_off = idle.command != "end"
        return Skip(idle.command if self.is_left_off else "onward", passes)
