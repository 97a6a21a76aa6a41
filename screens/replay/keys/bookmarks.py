"""Bookmarks, and their comments."""

from functools import partial

from screens.replay.screen import Study
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.analysis.recording import LineOfPlay
from tracker.engine.errors import Refusal

BOOKMARK_KEYS = Keys(group="Moving through the fight")


@BOOKMARK_KEYS.on("bookmark", "m", label="mark")
def bookmark(study: Study) -> None:
    """Bookmark this step with a comment, or change or remove its bookmark."""
    position = study.cursor.position

    def write(comment: str | None) -> None:
        study.table.set_bookmark(study.line.ids[position], comment)
        study.look_at(study.line.branch, position)

    def ask() -> None:
        about = f"A comment on step {position}, which players never see. It may be empty."
        study.open(TextInput(study, "Bookmark", write, study.bookmarks.get(position, ""), about))

    if position not in study.bookmarks:
        ask()
        return
    items = [Item("Change the comment", ask), Item("Remove the bookmark", partial(write, None))]
    study.open(Picker(study, "Bookmark", items))


@BOOKMARK_KEYS.on("bookmarks", "M")
def bookmarks(study: Study) -> None:
    """Jump to a bookmark, on any branch."""
    encounter = study.encounter
    branches = encounter.history.place.branches
    lines = [study.line, *(LineOfPlay(encounter, branch) for branch in range(len(branches)))]
    items = []
    for each in study.table.bookmarks():
        if line := next((line for line in lines if each.step in line.ids), None):
            position = line.ids.index(each.step)
            where = f"step {position}, round {line.moment(position).round}"
            where += f", {branches[line.branch].name}" * (line is not study.line)
            jump = partial(study.look_at, line.branch, position)
            items.append(Item(each.comment or "(no comment)", jump, where))
    if not items:
        raise Refusal(f"There are no bookmarks yet; {study.key_for('bookmark')} makes one")
    study.open(Picker(study, "Bookmarks", items))
