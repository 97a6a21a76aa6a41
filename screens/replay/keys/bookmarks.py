"""Bookmarks, and their comments."""

from functools import partial
from typing import TYPE_CHECKING

from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.analysis.recording import LineOfPlay
from tracker.engine.errors import Refusal

if TYPE_CHECKING:
    from screens.replay.screen import ReplayScreen

BOOKMARK_KEYS = Keys(group="Moving through the fight")


@BOOKMARK_KEYS.on("bookmark", "m", label="mark")
def bookmark(screen: "ReplayScreen") -> None:
    """Bookmark this step with a comment, or change or remove its bookmark."""
    position = screen.cursor.position

    def write(comment: str | None) -> None:
        screen.table.set_bookmark(screen.line.ids[position], comment)
        screen.look_at(screen.line.branch, position)

    def ask() -> None:
        about = f"A comment on step {position}, which players never see. It may be empty."
        screen.open(TextInput(screen, "Bookmark", write, screen.bookmarks.get(position, ""), about))

    if position not in screen.bookmarks:
        ask()
        return
    items = [Item("Change the comment", ask), Item("Remove the bookmark", partial(write, None))]
    screen.open(Picker(screen, "Bookmark", items))


@BOOKMARK_KEYS.on("bookmarks", "M")
def bookmarks(screen: "ReplayScreen") -> None:
    """Jump to a bookmark, on any branch."""
    encounter = screen.encounter
    branches = encounter.history.place.branches
    lines = [screen.line, *(LineOfPlay(encounter, branch) for branch in range(len(branches)))]
    items = []
    for each in screen.table.bookmarks():
        if line := next((line for line in lines if each.step in line.ids), None):
            position = line.ids.index(each.step)
            where = f"step {position}, round {line.moment(position).round}"
            if line is not screen.line:
                where += f", {branches[line.branch].name}"
            jump = partial(screen.look_at, line.branch, position)
            items.append(Item(each.comment or "(no comment)", jump, where))
    if not items:
        raise Refusal(f"There are no bookmarks yet; {screen.key_for('bookmark')} makes one")
    screen.open(Picker(screen, "Bookmarks", items))
