"""Exporting from the app: what for, for whom, and to which file."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from screens.toolkit.modes.picker import Item, Picker, confirm
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.screen import BaseScreen
from tracker.analysis.export import FORMATS, ExportSource, export_to
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.progress import describe
from tracker.store.files.read_write import refusing_os_errors
from tracker.store.home import expanded
from tracker.table import Table


def offer_export(screen: BaseScreen, table: Table, encounter: Encounter) -> None:
    def choose_file(format_: str, players: bool) -> None:
        _choose_file(screen, ExportSource(table.name, encounter, table.file, players), format_)

    def choose_reader(format_: str) -> None:
        items = [
            Item("The players", partial(choose_file, format_, players=True), "only what they saw"),
            Item("The GM", partial(choose_file, format_, players=False), "all of it"),
        ]
        screen.open(Picker(screen, "For whom?", items))

    items = [Item(name, partial(choose_reader, name), each.about) for name, each in FORMATS.items()]
    screen.open(Picker(screen, "Export", items))


def _choose_file(screen: BaseScreen, source: ExportSource, format_: str) -> None:
    name = f"{source.name} players" if source.players else source.name
    ask_for_file(screen, name, format_, lambda path: _write(screen, path, source, format_))


def ask_for_file(
    screen: BaseScreen, name: str, suffix: str, write_to: Callable[[Path], None]
) -> None:
    """Offer a file of this name, and ask before replacing one."""

    def submit(text: str) -> None:
        if not text:
            raise Refusal("Give the file a name", "value")
        path = expanded(text)
        write = partial(write_to, path)
        with refusing_os_errors(f"write {path}"):
            is_taken = path.is_file()
        if is_taken:
            confirm(screen, f"Replace {path.name}?", "Yes, replace it", write)
        else:
            write()

    stem = "-".join(re.findall(r"\w+", name.lower()))
    about = f"In {Path.cwd()}, unless you give a folder"
    screen.open(TextInput(screen, "File", submit, f"{stem or 'fight'}.{suffix}", about))


def _write(screen: BaseScreen, path: Path, source: ExportSource, format_: str) -> None:
    describe("Exporting")
    export_to(path, source, format_)
    screen.close_all()
    screen.say(f"Wrote {path}", "good")
