"""Bringing two copies of a history together, so that neither loses a step.

Copies that were played apart give the same ids to different steps. So a step is known by what it
holds and by the step that it follows.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from tracker.engine.history.diff import apply
from tracker.engine.history.steps import ORIGIN, Branch, History, Step, checkpoint
from tracker.engine.text import fold

OTHER_COPY = "other copy"
_UNNAMED = re.compile(r"branch \d+")


def merge_history(history: History, other: History) -> list[int]:
    """Add the steps that only the other holds. Item N of the result is the id here of its step N.

    The steps that were here keep their ids, and the head stays where it is.
    """
    shared = _shared_start(history, other)
    ids = list(range(shared + 1))
    unmatched = defaultdict(list)
    for step_id in range(shared + 1, len(history.encoded) + 1):
        unmatched[history.step(step_id).parent].append(step_id)
    for other_id in range(shared + 1, len(other.encoded) + 1):
        step = other.step(other_id)
        siblings = unmatched[ids[step.parent]]
        if twin := next((each for each in siblings if is_same(history.step(each), step)), None):
            siblings.remove(twin)
            ids.append(twin)
            continue
        if step.checkpoint is not None:
            # A checkpoint leads on from step 1, and even that may differ between the copies.
            state = apply(other.first_state(), step.checkpoint)
            step = step.model_copy(update={"checkpoint": checkpoint(history.first_state(), state)})
        ids.append(append_step(history, step, ids[step.parent]))
    taken = {fold(each.name) for each in history.place.branches}
    branches = [
        Branch(OTHER_COPY if fold(name) in taken or _UNNAMED.fullmatch(name) else name, ids[tip])
        for name, tip in other.place.branches
    ]
    cover_tips(history, branches)
    return ids


def is_same(step: Step, other: Step) -> bool:
    """Whether they record the same event, wherever each is filed."""
    filing = {"parent", "checkpoint"}
    return step.model_dump(exclude=filing) == other.model_dump(exclude=filing)


def append_step(history: History, step: Step, parent: int) -> int:
    """File a step after any other, and give its id. It is on no branch yet."""
    filing = {"parent": parent, "depth": history.depth_of(parent) + 1}
    history.encoded.append(step.model_copy(update=filing).encoded())
    step_id = len(history.encoded)
    if parent != step_id - 1:
        history.place = history.place._replace(forks=(*history.place.forks, (step_id, parent)))
    return step_id


def cover_tips(history: History, wanted: Iterable[Branch]) -> None:
    """See that some branch leads to each tip: a branch is lengthened if it can be, or one added."""
    forks = dict(history.place.forks)
    covered = {each for index in range(len(history.place.branches)) for each in history.line(index)}
    for name, tip in wanted:
        joint = tip
        while joint not in covered:
            covered.add(joint)
            joint = forks.get(joint, joint - 1)
        if joint == tip:
            continue
        branches = list(history.place.branches)
        tips = [each.tip for each in branches]
        if joint in tips:
            index = tips.index(joint)
            branches[index] = branches[index]._replace(tip=tip)
            history.place = history.place._replace(branches=tuple(branches))
        else:
            add_branch(history, name, tip)


def add_branch(history: History, name: str, tip: int) -> None:
    """Its name is numbered if it is taken."""
    branches = history.place.branches
    if _UNNAMED.fullmatch(name):
        name = f"branch {len(branches) + 1}"
    taken, free, number = {fold(each.name) for each in branches}, name, 1
    while fold(free) in taken:
        number += 1
        free = f"{name} {number}"
    history.place = history.place._replace(branches=(*branches, Branch(free, tip)))


def _shared_start(history: History, other: History) -> int:
    shared = ORIGIN
    for ours, theirs in zip(history.encoded, other.encoded, strict=False):
        if ours != theirs:
            break
        shared += 1
    return shared
