"""Choosing a file, by walking through folders or by typing or pasting its path."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from screens.toolkit.drawing.cells import width_of
from screens.toolkit.keys import Hint
from screens.toolkit.modes.line_editor import LineEditor
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.text import fold
from tracker.store.files.read_write import refusing_os_errors
from tracker.store.home import expanded

LONGEST_PATH = 48


class FilePicker(Picker):
    """It lists the files that have one of the suffixes. Any other can be named in full."""

    def __init__(
        self,
        screen: BaseScreen,
        purpose: str,
        suffixes: Collection[str],
        then: Callable[[Path], object],
    ) -> None:
        super().__init__(screen, purpose, [], searched=True, other=self._typed_item)
        self.purpose, self.suffixes, self.then = purpose, suffixes, then
        self.folder = expanded("~")
        try:
            with refusing_os_errors("find the working folder"):
                self.enter(Path.cwd())
        except Refusal:
            self.enter(self.folder)

    def enter(self, folder: Path, search: str = "") -> None:
        folder = Path(os.path.normpath(folder))
        with refusing_os_errors(f"read {folder}"):
            found = [each for each in folder.iterdir() if not each.name.startswith(".")]
        found.sort(key=lambda path: fold(path.name))
        folders = dict.fromkeys(filter(os.path.isdir, found))
        files = [each for each in found if each.suffix.casefold() in self.suffixes]
        items = [self._file_item(each) for each in files if each not in folders]
        items += [self._folder_item(each.name, each) for each in folders]
        if folder.parent != folder:
            items.append(self._folder_item("..", folder.parent, "the folder above"))
        self.folder, self.all_items = folder, items
        self.title = f"{self.purpose} {_shortened(folder)}"
        self.editor = LineEditor(search)
        self._narrow()

    def _file_item(self, path: Path) -> Item:
        return Item(path.name, partial(self.then, path), note="Enter takes this file.")

    def _folder_item(self, name: str, path: Path, detail: str = "") -> Item:
        note = "Enter opens this folder. You can also type or paste a path."
        return Item(f"{name}/", partial(self.enter, path), detail, note=note)

    def _resolved(self, typed: str) -> Path:
        return expanded(typed) if typed.startswith("~") else self.folder / typed

    def _typed_item(self, typed: str) -> Item:
        path = self._resolved(typed)
        if os.path.isdir(path):  # noqa: PTH112 (unlike pathlib's, it never raises)
            return self._folder_item(typed, path)
        refusal = None if os.path.lexists(path) else "There is no such file here"
        return Item(typed, partial(self.then, path), refusal=refusal)

    def _narrow(self) -> None:
        """Half a name is no missing file, while there are files that it could become."""
        super()._narrow()
        self.items = [item for item in self.items if not item.refusal] or self.items
        self.index = 0

    def press(self, key: str) -> bool:
        if key in ("/", os.sep) and self.editor.is_at_end:
            self.enter(self._resolved(f"{self.search}/"))
        elif key in ("left", "backspace") and not self.search:
            self.enter(self.folder.parent)
        else:
            super().press(key)
        return True

    def paste(self, text: str) -> None:
        """A terminal pastes a dropped file's path in quotes, or with its spaces escaped."""
        pasted = text.strip().strip("'\"").replace("\\ ", " ")
        if not pasted.isprintable():
            raise Refusal("Paste the path of one file")
        if not self.editor.is_at_end:
            super().paste(pasted)
            return
        path = self._resolved(self.search + pasted)
        if os.path.isdir(path):  # noqa: PTH112
            self.enter(path)
        else:
            self.enter(path.parent, path.name)

    def hints(self) -> list[Hint]:
        return [
            Hint("type", "a name or path"),
            Hint("↑↓", "move"),
            Hint("←→", "edit") if self.search else Hint("left", "folder above"),
            Hint("enter", "choose"),
            Hint("escape", "cancel"),
        ]


def _shortened(folder: Path) -> str:
    """The end of a path says most."""
    home = expanded("~")
    text = str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)
    return text if width_of(text) <= LONGEST_PATH else f"…{text[-LONGEST_PATH:]}"
