"""Bringing sheets or a map in from a file. Any screen can offer it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path

from screens.panes.units import square_size
from screens.toolkit.modes.file_picker import FilePicker
from screens.toolkit.modes.mode import Mode
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_popup import TextPopup
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.gear.catalogues import pieces_in
from tracker.engine.language.words import quote
from tracker.engine.text import printable
from tracker.engine.views.elements import Line, Span, Tone, line
from tracker.store.files.encodings import KNOWN
from tracker.store.files.file_kinds import JSON_MAPS, MAP_SUFFIXES, TEXT_MAP, kind_of
from tracker.store.importing import SUFFIXES, import_file, looks_like_foes, possible_readings
from tracker.store.importing.records import NothingImported
from tracker.store.importing.summary import Imported
from tracker.store.roster.roster import Roster
from tracker.store.roster.sheet_preview import SheetPreviewer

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

    def show(path: Path, imported: Imported) -> None:
        screen.close_all()
        then(imported)
        ending = [[], line(next_step, "accent")] if next_step else []
        lines = [line(imported.headline, "strong"), *starmap(_toned, imported.details()), *ending]
        screen.open(TextPopup(screen, f"Imported {path.name}", lines))

    def choose(path: Path) -> None:
        if (kind := kind_of(path)) not in JSON_MAPS and not (draw_map and kind == TEXT_MAP):
            _SheetImport(screen, system, path, partial(show, path)).ask_who()
        elif draw_map:
            draw_map(path)
        else:
            raise Refusal(f"That is {kind}; import it in a fight")

    suffixes = (*SUFFIXES, *MAP_SUFFIXES) if draw_map else SUFFIXES
    screen.open(FilePicker(screen, "Import from", suffixes, choose))


class _SheetImport:
    """The questions about one file. Each takes the place of the last, over the file picker."""

    def __init__(
        self, screen: BaseScreen, system: str, path: Path, show: Callable[[Imported], object]
    ) -> None:
        self.screen, self.system, self.path, self.show = screen, system, path, show

    def ask_who(self) -> None:
        note = "A sheet with a player column of its own keeps what that says."
        items = [
            Item("player characters", partial(self.ask_encoding, True), "the party", note=note),
            Item(
                "foes and others", partial(self.ask_encoding, False), "templates to copy", note=note
            ),
        ]
        start = 1 if looks_like_foes(self.path) else 0
        self.screen.open(Picker(self.screen, f"{self.path.name} holds", items, start=start))

    def ask_encoding(self, party: bool) -> None:
        """Beforehand, since garbled names would have to be deleted one by one."""
        try:
            readings = possible_readings(self.path)
        except Refusal as fault:
            self.fail(fault)
            return
        if not readings:
            self.take(party, None)
            return
        note = "The file does not say which alphabet it is in. The likeliest comes first."
        likeliest = next(iter(readings))
        items: dict[str, Item] = {}
        for encoding, text in readings.items():
            # Left as a guess, it spares any lines of UTF-8 that were pasted in.
            take = partial(self.take, party, None if encoding == likeliest else encoding)
            items.setdefault(text, Item(printable(text), take, KNOWN[encoding], note=note))
        self.replace(Picker(self.screen, "Which reads rightly?", list(items.values())))

    def take(self, party: bool, encoding: str | None, name_column: str | None = None) -> None:
        home = self.screen.lunge.home
        try:
            imported = import_file(home, self.path, self.system, party, encoding, name_column)
        except Refusal as fault:
            if isinstance(fault, NothingImported) and fault.name_columns and not name_column:
                self.ask_names(fault.name_columns, partial(self.take, party, encoding))
            else:
                self.fail(fault)
        else:
            self.show(imported._replace(assumed=""))

    def ask_names(self, columns: dict[str, list[str]], take: Callable[[str], object]) -> None:
        items = [
            Item(printable(heading), partial(take, heading), printable(", ".join(values)))
            for heading, values in columns.items()
        ]
        self.replace(Picker(self.screen, "The names are under", items))

    def fail(self, fault: Refusal) -> None:
        # The file picker stays open beneath, for when the file has been mended.
        lines = _failure(self.screen, self.system, fault)
        self.replace(TextPopup(self.screen, "Nothing was imported", lines))

    def replace(self, mode: Mode) -> None:
        self.screen.close()
        self.screen.open(mode)


def map_from(path: Path, fight: AnyFight) -> str:
    size = square_size(fight.system.views.in_feet) if kind_of(path) == TEXT_MAP else ""
    return f"map from {quote(str(path))}{size} fighters=move"


def map_account(screen: BaseScreen, path: Path, said: Sequence[str]) -> TextPopup:
    headline, *rest = said
    lines = [line(text, "warn" if text.startswith("Left") else "plain") for text in rest]
    return TextPopup(screen, f"Imported {path.name}", [line(headline, "strong"), *lines])


def _toned(label: str, text: str) -> Line:
    return [Span(f"{label:<9}  ", TONES.get(label, "dim")), Span(text)]


def _failure(screen: BaseScreen, system: str, fault: Refusal) -> list[Line]:
    previewer = Roster(screen.lunge.home).previewer(system)
    keys = [key.name for key in previewer.keys.values() if key.group == "sheet"]
    advice = [f"A {previewer.system.title} sheet has a name, and any of: {', '.join(keys)}."]
    causes = [fault.message]
    if isinstance(fault, NothingImported):
        causes = [fault.cause, *fault.others]
        advice = _known_gear(previewer, fault.keys) or advice
    return [*(line(each, "bad") for each in causes), [], *(line(each, "dim") for each in advice)]


def _known_gear(previewer: SheetPreviewer, keys: Collection[str]) -> list[str]:
    """What can stand in the columns of gear that were refused."""
    equipment = previewer.system.equipment
    lists = []
    for name, key in equipment.keys.items() if equipment else ():
        if name in keys:
            pieces = pieces_in(previewer.rules, key.catalogues)
            lists.append(f"{name} takes: {', '.join(each.name for each in pieces)}.")
    return ["The roster's gear key makes gear of your own.", *lists] if lists else []
