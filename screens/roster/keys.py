"""The keys of the roster screen."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from screens.dialogs.gear.own_gear import open_own_gear
from screens.dialogs.import_dialog import choose_import
from screens.roster.gear import RosterGear
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker, confirm
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.errors import Refusal
from tracker.engine.text import counted
from tracker.store.home import expanded
from tracker.store.importing.summary import Imported
from tracker.store.roster.export import write_roster

if TYPE_CHECKING:
    from screens.roster.screen import RosterScreen

ROSTER_KEYS = Keys()

EXPORTS = {"csv": "for a spreadsheet", "toml": "for a text editor"}


@ROSTER_KEYS.on("edit", "enter", "e")
def edit(screen: "RosterScreen") -> None:
    """Change the sheet. A ready-made one is saved as your own copy."""
    screen.open_current()


@ROSTER_KEYS.on("new_sheet", "n", label="new")
def new_sheet(screen: "RosterScreen") -> None:
    """Fill in a new sheet."""
    screen.fill_in("A new sheet", "", {})


@ROSTER_KEYS.on("copy", "y")
def copy(screen: "RosterScreen") -> None:
    """Copy the sheet under a numbered name."""
    entry = screen.roster.copy(screen.system, screen.current().entry.name)
    screen.show(entry, f"The copy is {entry.name}")


@ROSTER_KEYS.on("party", "p", label="join or leave the party")
def party(screen: "RosterScreen") -> None:
    """Make this a player character, or a template again."""
    entry = screen.current().entry
    joins = not entry.keys.get("player")
    # A side that was given for the one part would be wrong for the other.
    keys = {key: value for key, value in entry.keys.items() if key != "side"} | {"player": joins}
    saved = screen.roster.save(screen.system, entry.name, keys, replacing=entry.name)
    screen.show(saved, f"{entry.name} {'joins' if joins else 'leaves'} the party")


@ROSTER_KEYS.on("delete", "x", "delete")
def delete(screen: "RosterScreen") -> None:
    """Delete the sheet. Fights that it was added to keep their own copy."""
    entry = screen.roster.delete(screen.system, screen.current().entry.name)
    screen.deleted.append(entry)
    screen.reload()
    screen.say(f"{entry.name} is deleted; {screen.key_for('undo')} undoes that while you are here")


@ROSTER_KEYS.on("undo", "u")
def undo(screen: "RosterScreen") -> None:
    """Bring back the last sheet that was deleted since this screen was opened."""
    if not screen.deleted:
        raise Refusal("Nothing has been deleted")
    entry = screen.deleted[-1]
    saved = screen.roster.save(entry.system, entry.name, entry.keys)
    screen.deleted.pop()
    screen.show(saved, f"{entry.name} is back")


@ROSTER_KEYS.on("own_gear", "g", label="gear")
def own_gear(screen: "RosterScreen") -> None:
    """Make, change or delete a weapon, armour or item of your own."""
    open_own_gear(RosterGear(screen, screen.roster.previewer(screen.system)))


@ROSTER_KEYS.on("import", "i", "I")
def import_sheets(screen: "RosterScreen") -> None:
    """Bring sheets in from a spreadsheet, or from TOML or JSON."""

    def show(imported: Imported) -> None:
        if screen.system not in imported.systems:
            screen.system = imported.systems[0]
        screen.search = ""
        for system in imported.systems:
            screen.roster.previewer(system).read_rules_again()
        screen.reload([*imported.added, *imported.updated, *imported.unchanged][0])

    choose_import(screen, screen.system, then=show)


@ROSTER_KEYS.on("export", "o")
def export(screen: "RosterScreen") -> None:
    """Write out your own sheets, of those listed, in a form that can be imported again."""
    entries = [sheet.entry for sheet in screen.sheets if sheet.is_own]
    if not entries:
        raise Refusal("None of these sheets is your own, so there is nothing to export")
    count = counted(len(entries), "sheet")

    def write(form: str, path: Path) -> None:
        write_roster(screen.roster, entries, path, form)
        screen.close_all()
        screen.say(f"Wrote {count} to {path}", "accent")

    def check(form: str, typed: str) -> None:
        path = expanded(typed)
        if path.suffix.casefold() != f".{form}":
            raise Refusal(f"The file's name must end in .{form}", "value")
        if os.path.lexists(path):
            confirm(screen, f"{path.name} exists", "Replace it", partial(write, form, path))
        else:
            write(form, path)

    def ask_where(form: str) -> None:
        offered, about = f"roster-{screen.system}.{form}", f"A path, or a name in {expanded('.')}"
        screen.open(TextInput(screen, "Write to", partial(check, form), offered, about))

    items = [Item(form.upper(), partial(ask_where, form), use) for form, use in EXPORTS.items()]
    screen.open(Picker(screen, f"Export {count} as", items))


def _turn(screen: "RosterScreen", step: int) -> None:
    names = list(screen.titles)
    screen.turn_to(names[(names.index(screen.system) + step) % len(names)])


@ROSTER_KEYS.on("next_system", "tab", "right")
def next_system(screen: "RosterScreen") -> None:
    """Turn to the next rule system's roster."""
    _turn(screen, 1)


@ROSTER_KEYS.on("previous_system", "shift+tab", "left")
def previous_system(screen: "RosterScreen") -> None:
    """Turn to the previous rule system's roster."""
    _turn(screen, -1)


@ROSTER_KEYS.on("go_back", "escape", label="back")
def go_back(screen: "RosterScreen") -> None:
    """End the search, or with none, go back."""
    if screen.search:
        screen.search = ""
        screen.reload(screen.current().entry.name if screen.sheets else "")
    else:
        screen.lunge.leave_screen()
