"""Bringing sheets or a map in from a file. Any screen can offer it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path

from screens.toolkit.modes.file_picker import FilePicker
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_popup import TextPopup
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.views.elements import Line, Span, Tone, line
from tracker.store.files.file_kinds import JSON_MAPS, MAP_SUFFIXES, TEXT_MAP, kind_of
from tracker.store.importing import SUFFIXES, Imported, import_file
from tracker.store.importing.records import NothingImported
from tracker.store.roster.roster import Roster

TONES: dict[str, Tone] = {"Added": "good", "Updated": "good", "Ignored": "warn", "Warning": "warn"}


def choose_import(
    screen: BaseScreen,
    system: str,
    next_step: str = "",
    then: Callable[[Imported], object] = lambda _: None,
    draw_map: Callable[[Path], object] | None = None,
) -> None:
    """`then` runs after an import, and whatever it opens lies beneath the account of it.

    A file that is a map goes to `draw_map`, on a screen that has a use for one.
    """

    def take(path: Path, party: bool) -> None:
        try:
            imported = import_file(screen.lunge.home, path, system, party)
        except Refusal as fault:
            # The file picker stays open beneath, for when the file has been mended.
            screen.close()
            screen.open(TextPopup(screen, "Nothing was imported", _failure(screen, system, fault)))
            return
        screen.close_all()
        then(imported)
        ending = [[], line(next_step, "accent")] if next_step else []
        lines = [line(imported.headline, "strong"), *starmap(_toned, imported.details()), *ending]
        screen.open(TextPopup(screen, f"Imported {path.name}", lines))

    def ask_who(path: Path) -> None:
        note = "A sheet with a player column of its own keeps what that says."
        items = [
            Item("player characters", partial(take, path, True), "the party", note=note),
            Item("foes and others", partial(take, path, False), "templates to copy", note=note),
        ]
        screen.open(Picker(screen, f"{path.name} holds", items))

    def choose(path: Path) -> None:
        if (kind := kind_of(path)) not in JSON_MAPS and not (draw_map and kind == TEXT_MAP):
            ask_who(path)
        elif draw_map:
            draw_map(path)
        else:
            raise Refusal(f"That is {kind}; import it in a fight")

    suffixes = (*SUFFIXES, *MAP_SUFFIXES) if draw_map else SUFFIXES
    screen.open(FilePicker(screen, "Import from", suffixes, choose))


def map_from(path: Path) -> str:
    return f"map from {quote(str(path))}"


def map_account(screen: BaseScreen, path: Path, said: Sequence[str]) -> TextPopup:
    headline, *rest = said
    lines = [line(text, "warn" if text.startswith("Left") else "plain") for text in rest]
    return TextPopup(screen, f"Imported {path.name}", [line(headline, "strong"), *lines])


def _toned(label: str, text: str) -> Line:
    return [Span(f"{label:<9}  ", TONES.get(label, "dim")), Span(text)]


def _failure(screen: BaseScreen, system: str, fault: Refusal) -> list[Line]:
    previewer = Roster(screen.lunge.home).previewer(system)
    keys = [key.name for key in previewer.keys.values() if key.group == "sheet"]
    return [
        line(fault.cause if isinstance(fault, NothingImported) else fault.message, "bad"),
        [],
        line(f"A {previewer.system.title} sheet has a name, and any of: {', '.join(keys)}.", "dim"),
    ]
