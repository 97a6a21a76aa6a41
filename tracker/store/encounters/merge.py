"""Merging two copies of one encounter: their steps, bookmarks and open questions."""

from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.encounter import Encounter, UnfinishedAction
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS
from tracker.engine.history.merge import OTHER_COPY, add_branch, merge_history
from tracker.engine.history.steps import History, Step
from tracker.store.encounters import bookmarks, branch_questions
from tracker.store.encounters.bookmarks import read_bookmarks, write_bookmark
from tracker.store.encounters.branch_questions import (
    BranchQuestion,
    read_questions,
    write_questions,
)
from tracker.store.files.tinydb_storage import Tables


class Copy(NamedTuple):
    """All that one file holds of an encounter."""

    encounter: Encounter
    extras: Tables

    @property
    def history(self) -> History:
        return self.encounter.history

    def questions(self) -> list[BranchQuestion]:
        found = read_questions(self.extras, self.history)
        if unfinished := self.encounter.unfinished:
            found.append(BranchQuestion(step=self.history.place.head, unfinished=unfinished))
        return found


class Gain(NamedTuple):
    """What one copy had that the other lacked."""

    steps: int = 0
    bookmarks: int = 0
    questions: int = 0


def merged(base: Copy, other: Copy) -> tuple[Copy, Gain]:
    """A new copy that holds both, and stands where the base does. Neither is changed."""
    old, library = base.encounter, base.encounter.library
    history = History(list(old.history.encoded), old.history.place, old.history.state)
    both = Copy(Encounter(library, history, old.unfinished, old.dice, old.random), {**base.extras})
    try:
        ids = merge_history(history, other.history)
    except MISFITS:
        raise Refusal("The steps of the other copy do not fit together", "storage") from None
    for name in other.extras.keys() - {bookmarks.TABLE, branch_questions.TABLE}:
        both.extras.setdefault(name, other.extras[name])
    steps = len(history.encoded) - len(old.history.encoded)
    return both, Gain(steps, _add_bookmarks(both, other, ids), _add_questions(both, other, ids))


def _add_bookmarks(both: Copy, other: Copy, ids: list[int]) -> int:
    comments = {each.step: each.comment for each in read_bookmarks(both.extras, both.history)}
    added = 0
    for bookmark in read_bookmarks(other.extras, other.history):
        step, theirs = ids[bookmark.step], bookmark.comment
        ours = comments.get(step)
        if ours is None or theirs not in ours:
            comment = theirs if ours is None or ours in theirs else f"{ours} / {theirs}"
            write_bookmark(both.extras, both.history, step, comment[: limits.LINE_LENGTH])
            added += 1
    return added


def _add_questions(both: Copy, other: Copy, ids: list[int]) -> int:
    theirs = [each.model_copy(update={"step": ids[each.step]}) for each in other.questions()]
    new = [each for each in theirs if not _is_held(both, each)]
    history = both.history
    write_questions(both.extras, [*read_questions(both.extras, history), *new])
    for question in new:
        _, current, branches, _ = history.place
        others = branches[:current] + branches[current + 1 :]
        if all(each.tip != question.step for each in others):
            add_branch(history, OTHER_COPY, question.step)
    return len(new)


def _is_held(copy: Copy, question: BranchQuestion) -> bool:
    """Whether the copy has that action, with those answers and perhaps more."""
    history, begun = copy.history, question.unfinished
    following = [question.step + 1, *(step for step, _ in history.place.forks)]
    steps = (history.step(each) for each in following if each <= len(history.encoded))
    actions: list[Step | UnfinishedAction] = [
        each for each in steps if each.parent == question.step
    ]
    actions += [each.unfinished for each in copy.questions() if each.step == question.step]
    return any(
        each.command == begun.command and each.responses[: len(begun.responses)] == begun.responses
        for each in actions
    )
