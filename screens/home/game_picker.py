"""Choosing the rules for a fight, and adding a game of one's own to those on offer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from screens.toolkit.modes.file_picker import FilePicker
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.modes.text_popup import TextPopup
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.language.kinds import read_label
from tracker.engine.views.elements import line
from tracker.store.games import game_files
from tracker.store.games.library import FileLibrary

if TYPE_CHECKING:
    from screens.home.screen import HomeScreen

Then = Callable[[str], object]


def pick_system(screen: "HomeScreen", title: str, then: Then, at: str = "") -> None:
    """A game's file that has a mistake is listed too, and choosing it tells the mistake in full."""
    library = FileLibrary(screen.home)
    games, playable = library.games(), library.system_names()

    def item(name: str) -> Item:
        if games.get(name):
            tell = partial(_open_if_mended, screen, name, then)
            return Item(name, tell, "its file has a mistake", note="Enter says what it is.")
        system = library.system(name)
        return Item(system.title, partial(then, name), system.about, note=system.about)

    ours = [*systems.built_in(), *games]
    own = Item("a game of your own…", partial(_offer_ways, screen, title, then), "in one TOML file")
    items = [*map(item, ours), own, *(item(name) for name in playable if name not in ours)]
    items += [
        Item(name, partial(then, name), refusal=fault)
        for name, fault in systems.plugin_faults().items()
    ]
    names = [*ours, "", *(name for name in playable if name not in ours)]
    screen.open(Picker(screen, title, items, start=names.index(at or screen.likely_system())))


def _open_if_mended(screen: "HomeScreen", name: str, then: Then) -> None:
    if fault := FileLibrary(screen.home).games().get(name):
        lines = [line(fault, "bad"), [], line("Mend the file, and choose the game again.")]
        screen.open(TextPopup(screen, name, lines))
    else:
        then(name)


def _offer_ways(screen: "HomeScreen", title: str, then: Then) -> None:
    library = FileLibrary(screen.home)

    def add(source: Path, new_title: str = "") -> None:
        path = game_files.add_game(library, screen.home, source, new_title)
        screen.close_all()
        pick_system(screen, title, then, at=game_files.name_for(path.stem))
        lines = [
            line("Your game is now in the list. Its file is"),
            line(str(path), "strong"),
            [],
            line("Change it in any text editor. Each new fight reads it afresh, and keeps a copy."),
        ]
        screen.open(TextPopup(screen, "A game of your own", lines))

    def take(source: Path) -> None:
        try:
            add(source)
        except Refusal as fault:
            screen.open(TextPopup(screen, "No game was added", [line(fault.message, "bad")]))

    def ask_name(example: Path) -> None:
        screen.open(
            TextInput(screen, "Name your game", lambda text: add(example, read_label(text)))
        )

    items = []
    for path in game_files.examples().values():
        example = game_files.read_game(library, path).system
        items.append(Item(f"start from {example.title}", partial(ask_name, path), example.about))
    from_a_file = partial(FilePicker, screen, "A game from", [".toml"], take)
    items.append(Item("add a file that you have…", lambda: screen.open(from_a_file())))
    screen.open(Picker(screen, "A game of your own", items))
