"""The version of the saved files, and how an older encounter is brought up to it."""

from collections.abc import Callable
from pathlib import Path

from tracker.engine.encounter import UnfinishedAction
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import Snapshot, apply, diff
from tracker.engine.history.steps import ORIGIN, History, checkpoint
from tracker.store.files.tinydb_storage import Damaged, Tables

# Item 0 turns a state of format 1 into one of format 2, and so on, leaving its argument as it
# was. None stands for a format that only adds to the one before.
UPGRADES: list[Callable[[Snapshot], Snapshot] | None] = [None]


def latest_format() -> int:
    return len(UPGRADES) + 1


def format_of(path: Path, tables: Tables) -> int:
    """The file's format. A newer one is refused before anything else is made of the file."""
    if "film" in tables:
        raise Refusal(f"{path.name} is an export for players; lunge replay opens it", "storage")
    found = tables.get("header", {}).get("1", {}).get("format")
    if not isinstance(found, int) or found < 1:
        raise Damaged(path, "it has no header with a format, so it is not one of Lunge's")
    if found > latest_format():
        raise Refusal(f"{path.name} is in the newer format {found}; update Lunge", "storage")
    return found


def upgrades_from(old_format: int) -> list[Callable[[Snapshot], Snapshot]]:
    return [upgrade for upgrade in UPGRADES[old_format - 1 :] if upgrade]


def migrated(
    history: History, unfinished: UnfinishedAction | None, old_format: int
) -> tuple[History, UnfinishedAction | None]:
    """Rebuild each old state, upgrade it and diff again. Step ids stay, and no rule is run."""

    def upgraded(state: Snapshot) -> Snapshot:
        for upgrade in upgrades_from(old_format):
            state = upgrade(state) if state else state
        return state

    old: dict[int, Snapshot] = {ORIGIN: {}}
    new: dict[int, Snapshot] = {ORIGIN: {}}
    encoded = []
    for step_id in range(1, len(history.encoded) + 1):
        step = history.step(step_id).model_copy()
        old[step_id] = apply(old[step.parent], step.diff)
        new[step_id] = upgraded(old[step_id])
        step.diff = diff(new[step.parent], new[step_id])
        if step.checkpoint is not None:
            step.checkpoint = checkpoint(new[1], new[step_id])
        encoded.append(step.encoded())
    state = upgraded(history.state)
    if unfinished:
        paused = upgraded(apply(history.state, unfinished.diff))
        unfinished = unfinished.model_copy(update={"diff": diff(state, paused)})
    return History(encoded, history.place, state), unfinished
