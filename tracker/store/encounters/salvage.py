"""Making a whole encounter of the remains of a damaged one.

A diff can be applied either way. So states are worked out forward from the origin, and backward
from the saved state and the checkpoints. One step then stands in for each run of lost ones.
"""

from contextlib import suppress
from typing import NamedTuple

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS, Snapshot, apply, diff, revert
from tracker.engine.history.merge import append_step, cover_tips
from tracker.engine.history.snapshots import Snapshots
from tracker.engine.history.steps import (
    CHECKPOINT_EVERY,
    ORIGIN,
    Branch,
    History,
    HistoryPlace,
    Moment,
    Step,
    checkpoint,
)
from tracker.engine.library import Library
from tracker.store.encounters import bookmarks, branch_questions
from tracker.store.encounters.damaged_file_reader import Remains
from tracker.store.encounters.integrity import check_fight
from tracker.store.encounters.merge import Copy
from tracker.store.files.tinydb_storage import Tables

STAND_IN = "Steps were lost here when the file was damaged"


class Salvaged(NamedTuple):
    copy: Copy
    kept: set[int]  # The ids that the steps had in the damaged file.
    known: int  # How many steps that file is known to have had.
    stands_as_saved: bool


def salvage(library: Library, remains: Remains) -> Salvaged | None:
    """None if not one state can be worked out."""
    return _Salvage(library, remains).result()


class _Salvage:
    def __init__(self, library: Library, remains: Remains) -> None:
        self.library = library
        self.snapshots = Snapshots(library)
        self.steps, self.current, self.extras = remains.steps, remains.current, remains.extras
        self.place = (
            self.current.place if self.current else HistoryPlace(head=max(self.steps, default=0))
        )
        self.parents = {step: parent for step, parent in self.place.forks if 0 <= parent < step}
        self.parents |= {step_id: step.parent for step_id, step in self.steps.items()}
        self.states: dict[int, Snapshot] = {ORIGIN: {}}
        first = self.place.branches[0].name if self.place.branches else "main"
        self.history = History(place=HistoryPlace(branches=(Branch(first, ORIGIN),)))
        self.new_ids = {ORIGIN: ORIGIN}

    def result(self) -> Salvaged | None:
        known = max([self.place.head, *self.steps, *(tip for _, tip in self.place.branches)])
        self._work_out_states()
        self._keep_saved_state(spare_id=known + 1)
        for step_id in sorted(self.states.keys() - {ORIGIN}):
            self._file(step_id)
        if not self.history.encoded:
            return None
        tips = [Branch(name, self.new_ids[self._nearest(tip)]) for name, tip in self.place.branches]
        unnamed = [Branch("branch 1", tip) for tip in range(len(self.history.encoded), 0, -1)]
        cover_tips(self.history, [*tips, *unnamed])
        head = self._nearest(self.place.head)
        while head != ORIGIN and not self._is_a_fight(self.states[head]):
            head = self._nearest(self.parents.get(head, head - 1))
        self._stand_at(head)
        encounter = Encounter(self.library, self.history)
        stands_as_saved = self.current is not None and self.current.state == self.history.state
        if self.current and stands_as_saved:
            with suppress(Refusal, *MISFITS):
                unfinished, dice = self.current.unfinished, self.current.dice
                waiting = Encounter(self.library, self.history, unfinished, dice)
                check_fight(waiting)
                encounter = waiting
        copy = Copy(encounter, self._renumbered_extras())
        return Salvaged(copy, self.steps.keys() & self.states.keys(), known, stands_as_saved)

    def _work_out_states(self) -> None:
        self._work_forward()
        if self.current and self.place.head > ORIGIN:
            self._work_back(self.place.head, self.current.state)
        for step_id, step in self.steps.items():
            if step.checkpoint is not None and 1 in self.states:
                with suppress(*MISFITS):
                    self._work_back(step_id, apply(self.states[1], step.checkpoint))
        self._work_forward()

    def _keep_saved_state(self, spare_id: int) -> None:
        """A garbled figure, or a backup of another line of play, can lead the steps elsewhere."""
        head = self.place.head
        if self.current is None or self.states.get(head) in (None, self.current.state):
            return
        if self._is_a_fight(self.current.state):
            self.states[spare_id], self.parents[spare_id] = self.current.state, head
            self.place = self.place._replace(head=spare_id)

    def _work_forward(self) -> None:
        for step_id, step in sorted(self.steps.items()):
            if step_id not in self.states and step.parent in self.states:
                with suppress(*MISFITS):
                    state = apply(self.states[step.parent], step.diff)
                    if revert(state, step.diff) == self.states[step.parent]:
                        self.states[step_id] = state

    def _work_back(self, step_id: int, state: Snapshot) -> None:
        while step_id not in self.states and self._is_a_fight(state):
            self.states[step_id] = state
            if (step := self.steps.get(step_id)) is None:
                return
            try:
                step_id, state = step.parent, revert(state, step.diff)
            except MISFITS:
                return

    def _is_a_fight(self, state: Snapshot) -> bool:
        encounter = Encounter(self.library, History(state=state))
        encounter.snapshots = self.snapshots  # It remembers the rules, which are slow to check.
        try:
            check_fight(encounter)
        except (Refusal, *MISFITS):
            return False
        return bool(state)

    def _nearest(self, step_id: int) -> int:
        """The step itself if it has been filed, or else the last one before it that has."""
        return self._way_back(step_id)[-1]

    def _way_back(self, step_id: int) -> list[int]:
        way = [step_id]
        while step_id not in self.new_ids:
            if step_id in self.parents:
                step_id = self.parents[step_id]
            else:
                earlier = (each for each in (*self.new_ids, *self.parents) if each < step_id)
                step_id = max(earlier, default=ORIGIN)
            way.append(step_id)
        return way

    def _file(self, step_id: int) -> None:
        state, parent = self.states[step_id], self._nearest(step_id)
        step = self.steps.get(step_id) or self._stand_in(step_id)
        changes = {"checkpoint": None, "diff": step.diff}
        if not _leads(step, self.states[parent], state):
            changes["diff"] = diff(self.states[parent], state)
        if (self.history.depth_of(self.new_ids[parent]) + 1) % CHECKPOINT_EVERY == 0:
            changes["checkpoint"] = checkpoint(self.history.first_state(), state)
        repaired = step.model_copy(update=changes)
        self.new_ids[step_id] = append_step(self.history, repaired, self.new_ids[parent])

    def _stand_in(self, step_id: int) -> Step:
        """It takes the log of any whole steps between two gaps, whose states cannot be known."""
        fight = self.snapshots.fight_from(self.states[step_id])
        fight.log(STAND_IN)
        stranded = [each for each in self._way_back(step_id)[:-1] if each in self.steps]
        story = [entry for each in reversed(stranded) for entry in self.steps[each].log]
        return Step(
            parent=ORIGIN,
            depth=0,
            command=f"note {STAND_IN}",
            log=[*story, *fight.entries],
            diff={},
            moment=Moment(fight.state.round, fight.state.seconds, fight.state.turns),
            version=fight.system.version,
        )

    def _stand_at(self, step_id: int) -> None:
        history, head = self.history, self.new_ids[step_id]
        _, was_on, old_branches, _ = self.place
        names = [each.name for each in old_branches[was_on : was_on + 1]]
        branches = history.place.branches
        through = [index for index in range(len(branches)) if head in history.line(index)]
        branch = next((index for index in through if branches[index].name in names), through[0])
        history.place = history.place._replace(head=head, branch=branch)
        history.state = self.states[step_id]

    def _renumbered_extras(self) -> Tables:
        """A bookmark on a lost step moves to the last step before it. A question there is lost."""
        extras = dict(self.extras)
        for name in extras.keys() & {bookmarks.TABLE, branch_questions.TABLE}:
            extras[name] = {
                number: {**each, "step": self.new_ids[self._nearest(each["step"])]}
                for number, each in extras[name].items()
                if isinstance(each.get("step"), int)
                and (name == bookmarks.TABLE or each["step"] in self.new_ids)
            }
        return extras


def _leads(step: Step, before: Snapshot, after: Snapshot) -> bool:
    try:
        return bool(apply(before, step.diff) == after and revert(after, step.diff) == before)
    except MISFITS:
        return False
