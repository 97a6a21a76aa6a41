"""A map from a file, and the notes that came with it."""

from functools import partial
from pathlib import Path

from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_popup import TextPopup
from tracker.engine.errors import Refusal
from tracker.engine.state import MapNote
from tracker.engine.text import shorten
from tracker.engine.views.elements import line

MAP_FILE_KEYS = Keys(group="Setting up")


@MAP_FILE_KEYS.on("map_file", label="map from a file")
def choose_map_file(screen: FightScreen) -> None:
    """Draw a dungeon from a Universal VTT, Watabou, donjon or text file."""
    from screens.toolkit.modes.file_picker import FilePicker
    from tracker.store.files.file_kinds import MAP_SUFFIXES

    screen.open(FilePicker(screen, "Map from", MAP_SUFFIXES, partial(draw_map_file, screen)))


def draw_map_file(screen: FightScreen, path: Path) -> None:
    from screens.dialogs.import_dialog import map_account, map_from

    reply = screen.run(map_from(path, screen.table.fight))
    screen.panes.camera.refit()
    screen.close_all()
    screen.open(map_account(screen, path, reply.lines))


@MAP_FILE_KEYS.on("map_notes", label="room notes")
def map_notes(screen: FightScreen) -> None:
    """Read the private notes that came with the map, the nearest to the action first."""
    fight = screen.table.fight
    notes: list[MapNote] = list(fight.state.map_notes)
    if not notes:
        raise Refusal("The map has no notes; they come with a Watabou or donjon file")
    if fight.active:
        here = fight.active.at
        notes.sort(key=lambda note: here.distance_to(note.at))

    def read(note: MapNote) -> None:
        screen.open(TextPopup(screen, f"Note {note.sign}", [line(note.text)]))

    items = [
        Item(f"{note.sign} {shorten(note.text, 60)}", partial(read, note), note=note.text)
        for note in notes
    ]
    screen.open(Picker(screen, "Room notes", items, searched=True))
