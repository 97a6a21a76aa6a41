"""The keys that keep the saved fights in order."""

from functools import partial

from screens.home.banner_and_rows import fighters
from screens.home.screen import Hall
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

SAVED_FIGHT_KEYS = Keys()


@SAVED_FIGHT_KEYS.on("rename", "e", "f2")
def rename(hall: Hall) -> None:
    """Give the fight another name."""
    path, header, _ = hall.current()

    def rename_to(typed: str) -> None:
        name = rename_encounter(hall.home, str(path), typed)
        hall.show(name, f"{header.name} is now {name}")

    about = "Type a new name, or press → to change this one."
    hall.open(TextInput(hall, "Rename to", rename_to, header.name, about))


@SAVED_FIGHT_KEYS.on("copy", "y")
def copy(hall: Hall) -> None:
    """Copy the fight with all its history."""
    name = copy_encounter(hall.home, str(hall.current().path))
    hall.show(name, f"The copy is {name}; {hall.key_for('rename')} renames it")


@SAVED_FIGHT_KEYS.on("delete", "x", "delete")
def delete(hall: Hall) -> None:
    """Move the fight to the trash, from which it can always be brought back."""
    hall.delete_current()


@SAVED_FIGHT_KEYS.on("trash", "t", "u")
def trash(hall: Hall) -> None:
    """Bring back a deleted fight."""

    def restore(binned: ListedEncounter) -> None:
        name = undelete_encounter(hall.home, binned.path)
        hall.show(name, f"{name} is back")

    items = [
        Item(
            each.header.name,
            partial(restore, each),
            each.fault or f"{each.header.system} · {each.header.progress}",
            note=each.fault or fighters(each),
        )
        for each in list_deleted(hall.home)
    ]
    if not items:
        raise Refusal("The trash is empty")
    hall.open(Picker(hall, "Bring back from the trash", items, searched=True))


@SAVED_FIGHT_KEYS.on("show_all", "escape")
def show_all(hall: Hall) -> None:
    """End the search, and list the fights afresh."""
    hall.search = ""
    hall.reload(hall.current().path if hall.fights else None)
