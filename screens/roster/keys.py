"""The keys of the roster screen."""

import os
from functools import partial
from pathlib import Path

from screens.roster.import_dialog import choose_import
from screens.roster.screen import Muster
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker, confirm
from screens.toolkit.modes.text_input import TextInput
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.text import counted
from tracker.store.home import expanded
from tracker.store.importing import Imported
from tracker.store.roster.export import write_roster

ROSTER_KEYS = Keys()

EXPORTS = {"csv": "for a spreadsheet", "toml": "for a text editor"}


@ROSTER_KEYS.on("edit", "enter", "e")
def edit(muster: Muster) -> None:
    """Change the sheet. A ready-made one is saved as your own copy."""
    muster.open_current()


@ROSTER_KEYS.on("new_sheet", "n", label="new")
def new_sheet(muster: Muster) -> None:
    """Fill in a new sheet."""
    muster.fill_in("A new sheet", "", {})


@ROSTER_KEYS.on("copy", "y")
def copy(muster: Muster) -> None:
    """Copy the sheet under a numbered name."""
    entry = muster.roster.copy(muster.system, muster.current().entry.name)
    muster.show(entry, f"The copy is {entry.name}")


@ROSTER_KEYS.on("party", "p", label="join or leave the party")
def party(muster: Muster) -> None:
    """Make this a player character, or a template again."""
    entry = muster.current().entry
    joins = not entry.keys.get("player")
    # A side that was given for the one part would be wrong for the other.
    keys = {key: value for key, value in entry.keys.items() if key != "side"} | {"player": joins}
    saved = muster.roster.save(muster.system, entry.name, keys, replacing=entry.name)
    muster.show(saved, f"{entry.name} {'joins' if joins else 'leaves'} the party")


@ROSTER_KEYS.on("delete", "x", "delete")
def delete(muster: Muster) -> None:
    """Delete the sheet. Fights that it was added to keep their own copy."""
    entry = muster.roster.delete(muster.system, muster.current().entry.name)
    muster.deleted.append(entry)
    muster.reload()
    muster.say(f"{entry.name} is deleted; {muster.key_for('undo')} undoes that while you are here")


@ROSTER_KEYS.on("undo", "u")
def undo(muster: Muster) -> None:
    """Bring back the last sheet that was deleted since this screen was opened."""
    if not muster.deleted:
        raise Refusal("Nothing has been deleted")
    entry = muster.deleted[-1]
    saved = muster.roster.save(entry.system, entry.name, entry.keys)
    muster.deleted.pop()
    muster.show(saved, f"{entry.name} is back")


@ROSTER_KEYS.on("import", "i", "I")
def import_sheets(muster: Muster) -> None:
    """Bring sheets in from a spreadsheet, or from TOML or JSON."""

    def show(imported: Imported) -> None:
        if muster.system not in imported.systems:
            muster.system = imported.systems[0]
        muster.search = ""
        muster.reload([*imported.added, *imported.updated, *imported.unchanged][0])

    choose_import(muster, muster.system, then=show)


@ROSTER_KEYS.on("export", "o")
def export(muster: Muster) -> None:
    """Write out your own sheets, of those listed, in a form that can be imported again."""
    entries = [sheet.entry for sheet in muster.sheets if sheet.is_own]
    if not entries:
        raise Refusal("None of these sheets is your own, so there is nothing to export")
    count = counted(len(entries), "sheet")

    def write(form: str, path: Path) -> None:
        write_roster(muster.roster, entries, path, form)
        muster.close_all()
        muster.say(f"Wrote {count} to {path}", "accent")

    def check(form: str, typed: str) -> None:
        path = expanded(typed)
        if path.suffix.casefold() != f".{form}":
            raise Refusal(f"The file's name must end in .{form}", "value")
        if os.path.lexists(path):
            confirm(muster, f"{path.name} exists", "Replace it", partial(write, form, path))
        else:
            write(form, path)

    def ask_where(form: str) -> None:
        offered, about = f"roster-{muster.system}.{form}", f"A path, or a name in {expanded('.')}"
        muster.open(TextInput(muster, "Write to", partial(check, form), offered, about))

    items = [Item(form.upper(), partial(ask_where, form), use) for form, use in EXPORTS.items()]
    muster.open(Picker(muster, f"Export {count} as", items))


def _turn(muster: Muster, step: int) -> None:
    names = systems.names()
    muster.turn_to(names[(names.index(muster.system) + step) % len(names)])


@ROSTER_KEYS.on("next_system", "tab", "right")
def next_system(muster: Muster) -> None:
    """Turn to the next rule system's roster."""
    _turn(muster, 1)


@ROSTER_KEYS.on("previous_system", "shift+tab", "left")
def previous_system(muster: Muster) -> None:
    """Turn to the previous rule system's roster."""
    _turn(muster, -1)


@ROSTER_KEYS.on("go_back", "escape", label="back")
def go_back(muster: Muster) -> None:
    """End the search, or with none, go back."""
    if muster.search:
        muster.search = ""
        muster.reload(muster.current().entry.name if muster.sheets else "")
    else:
        muster.lunge.leave_screen()
