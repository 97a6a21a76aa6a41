"""The base of the screens that show a list to move through and search: home, and the roster."""

from collections.abc import Sequence
from functools import partial

from screens.toolkit.common_keys import COMMON_KEYS
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Hint, Keys, shown
from screens.toolkit.modes.mode import moved, scrolled
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.screen import BaseScreen
from tracker.engine.views.elements import Line, Span

LIST_KEYS = Keys(COMMON_KEYS)
KEY_WIDTH = len("enter")


class ListScreen(BaseScreen):
    def __init__(self) -> None:
        super().__init__()
        self.search = ""
        self.index = 0
        self.top = 0
        self.page = 1

    # For a screen to fill in

    def count(self) -> int:
        """How many rows match the search."""
        raise NotImplementedError

    def reload(self) -> None:
        """Find the rows that match the search, as they now stand on the disk."""
        raise NotImplementedError

    def open_current(self) -> None:
        raise NotImplementedError

    # Shared

    def narrow(self, search: str) -> None:
        self.search, self.index = search, 0
        self.reload()

    def move(self, key: str) -> bool:
        index = moved(self.index, key, self.count(), self.page)
        if index is not None:
            self.index = index
        return index is not None

    def in_view(self, canvas: Canvas, box: Box, height: int = 1) -> list[tuple[int, Box]]:
        """The rows that fit the box, each with its place. They answer to the mouse."""
        self.page = max(1, box.height // height)
        self.top = scrolled(self.top, self.index, self.count(), self.page)
        canvas.wheels.append((box, lambda step: self._mouse_move("down" if step > 0 else "up")))
        rows = []
        for place, index in enumerate(range(self.top, min(self.top + self.page, self.count()))):
            row = Box(box.x, box.y + place * height, box.width, height)
            canvas.on_click(row, partial(self._click, index))
            rows.append((index, row))
        return rows

    def _mouse_move(self, key: str) -> None:
        # Whatever is open is about the current row, which must not change under it.
        if self.mode is None or isinstance(self.mode, ListSearch):
            self.move(key)

    def _click(self, index: int) -> None:
        """The first click picks a row out, and a second opens it."""
        is_second = index == self.index and not self.modes
        self.close_all()
        self.index = index
        if is_second:
            self.open_current()

    def place_in_list(self) -> str:
        """An aside for the list's frame."""
        place = f"{self.index + 1} of {self.count()}" if self.count() else ""
        return f'"{self.search}"  {place}'.rstrip() if self.search else place

    def paint_actions(self, canvas: Canvas, box: Box, ids: Sequence[str]) -> None:
        """Keys a row each, to be pressed or clicked."""
        keys = {key.id: key for key in self.keymap()}
        for y, id_ in enumerate(ids[: box.height], box.y):
            key = keys[id_]
            pressed = shown(next(iter(key.keys), ""))
            canvas.write(box.x, y, pressed.rjust(KEY_WIDTH), "accent bold", KEY_WIDTH)
            canvas.write(box.x + KEY_WIDTH + 1, y, key.label, "plain", box.width - KEY_WIDTH - 1)
            canvas.on_click(Box(box.x, y, box.width, 1), partial(self._do, id_))

    def _do(self, id_: str) -> None:
        self.close_all()
        next(key for key in self.keymap() if key.id == id_).action(self)

    def offer(self, id_: str, does: str) -> Line:
        """A line of the prompt that says what a key would do."""
        return [Span(f"  {shown(self.key_for(id_))} ", "accent"), Span(does)]


class ListSearch(TextInput):
    """The list narrows with each letter. Enter keeps it so, and Esc brings the rest back."""

    def __init__(self, screen: ListScreen) -> None:
        about = "Type a word or two. The list narrows as you do."
        super().__init__(screen, "Search", lambda _: screen.close(), screen.search, about)
        self.list_screen = screen

    def press(self, key: str) -> bool:
        if key in ("up", "down", "pageup", "pagedown"):
            return self.list_screen.move(key)
        super().press(key)
        self._narrow("" if key == "escape" else self.editor.text)
        return True

    def paste(self, text: str) -> None:
        super().paste(text)
        self._narrow(self.editor.text)

    def _narrow(self, text: str) -> None:
        if text.strip() != self.list_screen.search:
            self.list_screen.narrow(text.strip())

    def hints(self) -> list[Hint]:
        return [Hint("↑↓", "move"), Hint("enter", "done"), Hint("escape", "show all")]


@LIST_KEYS.on("search", "s")
def search(screen: ListScreen) -> None:
    """Narrow the list to what has these words. Esc shows all of it again."""
    screen.open(ListSearch(screen))


for id_, key, about in (
    ("up", "up", "Move up the list."),
    ("down", "down", "Move down the list."),
    ("page_up", "pageup", "Move a page up."),
    ("page_down", "pagedown", "Move a page down."),
    ("first", "home", "Go to the top of the list."),
    ("last", "end", "Go to the end of the list."),
):
    LIST_KEYS.add(id_, (key,), about, partial(ListScreen.move, key=key))
