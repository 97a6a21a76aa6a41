"""History as facts: a tree of steps, each a diff of plain JSON. Moving through it runs no rule."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from tracker.engine.actions.responses import Response
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS, Diff, Snapshot, apply, diff, one_way, revert
from tracker.engine.log.entries import Entry
from tracker.engine.state import Model
from tracker.engine.text import counted
from tracker.engine.validation import parsed

ORIGIN = 0  # The id before the first step, whose state is empty.
CHECKPOINT_EVERY = 100
MOST_DECODED = 1000


class Moment(NamedTuple):
    """The clock after a step, so that a replay can move by turn, segment or round."""

    round: int
    seconds: float
    turns: int


class Step(Model):
    """A finished command. Its id is its place in the file, from 1, and never changes."""

    parent: int
    depth: int
    command: str
    responses: list[Response] = Field(default=[])
    log: list[Entry] = Field(default=[])
    diff: Diff
    moment: Moment
    version: int  # Of the rules that it was played under.
    checkpoint: Diff | None = None  # Now and then: the way here from the state after step 1.

    def encoded(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode()


def checkpoint(first: Snapshot, state: Snapshot) -> Diff:
    """The rules are half of a state and seldom change, so a checkpoint does not repeat them."""
    return one_way(diff(first, state))


class Branch(NamedTuple):
    """A line of play, from the origin to its tip."""

    name: str
    tip: int


class HistoryPlace(NamedTuple):
    """The shape of the tree, and where we stand in it."""

    head: int = ORIGIN
    branch: int = 0
    branches: tuple[Branch, ...] = (Branch("main", ORIGIN),)
    # Each step whose parent is not the step before it, with that parent.
    forks: tuple[tuple[int, int], ...] = ()


class History:
    def __init__(
        self,
        encoded: list[bytes] | None = None,
        place: HistoryPlace | None = None,
        state: Snapshot | None = None,
    ) -> None:
        # Steps are encoded once and decoded on demand, so a long fight opens and saves quickly.
        self.encoded = encoded or []
        self.place = place or HistoryPlace()
        self.state = state or {}
        self._decoded: dict[int, Step] = {}
        self.most_decoded = MOST_DECODED

    def step(self, step_id: int) -> Step:
        if (step := self._decoded.get(step_id)) is None:
            try:
                step = parsed(Step, self.encoded[step_id - 1])
            except Refusal as fault:
                raise Refusal(f"Step {step_id} is damaged: {fault.message}", "storage") from None
            self._remember(step_id, step)
        return step

    def _remember(self, step_id: int, step: Step) -> None:
        if len(self._decoded) >= self.most_decoded:
            self._decoded.clear()
        self._decoded[step_id] = step

    @property
    def depth(self) -> int:
        return self.depth_of(self.place.head)

    def depth_of(self, step_id: int) -> int:
        return self.step(step_id).depth if step_id != ORIGIN else 0

    def line(self, branch: int | None = None) -> list[int]:
        """The ids along a branch, the current one by default. The id at depth N is item N."""
        step_id = self.place.branches[self.place.branch if branch is None else branch].tip
        runs: list[range] = []
        for first, parent in reversed(self.place.forks):
            if first <= step_id:
                runs.append(range(first, step_id + 1))
                step_id = parent
        ids = list(range(step_id + 1))
        for run in reversed(runs):
            ids.extend(run)
        return ids

    def id_at(self, depth: int, branch: int | None = None) -> int:
        """The id of the step at this depth of a branch, the current one by default."""
        line = self.line(branch)
        if depth >= len(line):
            raise Refusal(f"This line of play has {counted(len(line) - 1, 'step')}", "value")
        return line[depth]

    def back_from(self, step_id: int) -> Iterator[tuple[int, Step]]:
        """A step and those that led to it, latest first."""
        while step_id != ORIGIN:
            step = self.step(step_id)
            yield step_id, step
            if not ORIGIN <= step.parent < step_id:
                raise Refusal(f"Step {step_id} is damaged: it follows no earlier step", "storage")
            step_id = step.parent

    def commit(self, step: Step, state: Snapshot) -> None:
        """Add a step after the head. If one already follows there, this starts a branch."""
        if step.depth % CHECKPOINT_EVERY == 0:
            step.checkpoint = checkpoint(self.first_state(), state)
        self.encoded.append(step.encoded())
        step_id = len(self.encoded)
        self._remember(step_id, step)
        head, branch, branches, forks = self.place
        if head != step_id - 1:
            forks += ((step_id, head),)
        if head == branches[branch].tip:
            grown = branches[branch]._replace(tip=step_id)
            branches = (*branches[:branch], grown, *branches[branch + 1 :])
        else:
            branch = len(branches)
            branches += (Branch(f"branch {branch + 1}", step_id),)
        self.place = HistoryPlace(step_id, branch, branches, forks)
        self.state = state

    def move_to(self, step_id: int, branch: int | None = None) -> None:
        self.state = self.state_at(step_id, self.place.head, self.state)
        chosen = self.place.branch if branch is None else branch
        self.place = self.place._replace(head=step_id, branch=chosen)

    def state_at(self, goal: int, near: int, near_state: Snapshot) -> Snapshot:
        """The state after a step, reached from a known one or from the checkpoint before it."""
        try:
            if near != ORIGIN and self.step(near).parent == goal:
                before: Snapshot = revert(near_state, self.step(near).diff)
                return before
            state, ahead = self._base_of(goal, near, near_state)
            for step in reversed(ahead):
                state = apply(state, step.diff)
        except MISFITS:
            raise Refusal(f"The steps that lead to step {goal} are damaged", "storage") from None
        return state

    def first_state(self) -> Snapshot:
        state: Snapshot = apply({}, self.step(1).diff)
        return state

    def _base_of(self, goal: int, near: int, near_state: Snapshot) -> tuple[Snapshot, list[Step]]:
        ahead: list[Step] = []
        for step_id, step in self.back_from(goal):
            if step_id == near:
                return near_state, ahead
            if step.checkpoint is not None:
                return apply(self.first_state(), step.checkpoint), ahead
            ahead.append(step)
        return {}, ahead

    def forget_after(self, count: int) -> None:
        """Drop the steps that could not be saved."""
        for step_id in range(count + 1, len(self.encoded) + 1):
            self._decoded.pop(step_id, None)
        del self.encoded[count:]
