"""The keys that keep the saved fights in order."""

from functools import partial
from typing import TYPE_CHECKING

from screens.home.banner_and_rows import fighters
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.errors import Refusal
from tracker.store.encounters.encounter_admin import (
    copy_encounter,
    list_deleted,
    rename_encounter,
    undelete_encounter,
)
from tracker.store.encounters.listing import ListedEncounter

if TYPE_CHECKING:
    from screens.home.screen import HomeScreen

SAVED_FIGHT_KEYS = Keys()


@SAVED_FIGHT_KEYS.on("rename", "e", "f2")
def rename(screen: "HomeScreen") -> None:
    """Give the fight another name."""
    listed = screen.current()

    def rename_to(typed: str) -> None:
        name = rename_encounter(screen.home, str(listed.path), typed)
        screen.show(name, f"{listed.header.name} is now {name}")

    about = "Type a new name, or press → to change this one."
    screen.open(TextInput(screen, "Rename to", rename_to, listed.header.name, about))


@SAVED_FIGHT_KEYS.on("copy", "y")
def copy(screen: "HomeScreen") -> None:
    """Copy the fight with all its history."""
    name = copy_encounter(screen.home, str(screen.current().path))
    screen.show(name, f"The copy is {name}; {screen.key_for('rename')} renames it")


@SAVED_FIGHT_KEYS.on("delete", "x", "delete")
def delete(screen: "HomeScreen") -> None:
    """Move the fight to the trash, from which it can always be brought back."""
    screen.delete_current()


@SAVED_FIGHT_KEYS.on("trash", "t", "u")
def trash(screen: "HomeScreen") -> None:
    """Bring back a deleted fight."""

    def restore(deleted: ListedEncounter) -> None:
        name = undelete_encounter(screen.home, deleted.path)
        screen.show(name, f"{name} is back")

    items = [
        Item(
            each.header.name,
            partial(restore, each),
            each.fault or f"{each.header.system} · {each.header.progress}",
            note=each.fault or fighters(each),
        )
        for each in list_deleted(screen.home)
    ]
    if not items:
        raise Refusal("The trash is empty")
    screen.open(Picker(screen, "Bring back from the trash", items, searched=True))


@SAVED_FIGHT_KEYS.on("show_all", "escape")
def show_all(screen: "HomeScreen") -> None:
    """End the search, and list the fights afresh."""
    screen.search = ""
    screen.reload(screen.current().path if screen.fights else None)
