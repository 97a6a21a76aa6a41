"""Choosing from a list. What is not allowed is listed too, dimmed, with the reason."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, width_of, wrap_within
from screens.toolkit.keys import Hint
from screens.toolkit.modes.line_editor import LineEditor
from screens.toolkit.modes.mode import Mode, ModeArea, moved, scrolled, typed
from tracker.engine.errors import Refusal
from tracker.engine.text import unaccented

if TYPE_CHECKING:
    from screens.toolkit.screen import BaseScreen

DIGITS = "1234567890"
WORD_MATCH, LOOSEST_MATCH, NO_MATCH = 2, 8, 9


class Item(NamedTuple):
    """`note` is said in full in the prompt while the item is under the cursor.

    A search finds it by its `other_words` too. If choosing it only gives a `command` of the game,
    it can be played out for whoever it is `by`.
    """

    label: str
    choose: Callable[[], object]
    detail: str = ""
    refusal: str | None = None
    key: str = ""
    about: str | None = None
    note: str = ""
    other_words: Sequence[str] = ()
    command: str = ""
    by: str | None = None

    @property
    def can_be_compared(self) -> bool:
        return bool(self.command) and not self.refusal


class Picker(Mode):
    """Digits pick at once. In a `searched` list, typing narrows it instead.

    A list with more items than digits is narrowed by letters, unless they are its keys.
    `other` makes an item of whatever was typed, such as a new name. What is `unlisted` shows only
    when a search finds it.
    """

    def __init__(
        self,
        screen: "BaseScreen",
        title: str,
        items: Sequence[Item],
        searched: bool = False,
        other: Callable[[str], Item] | None = None,
        start: int | None = None,
        unlisted: Sequence[Item] = (),
    ) -> None:
        super().__init__(screen)
        if not items and other is None:
            raise Refusal(f"{title}: there is nothing to choose")
        self.title = title
        self.all_items = self.items = list(items)
        self.unlisted = unlisted
        self.searched = searched
        self.other = other
        self.editor = LineEditor()
        self.index = self._first_legal() if start is None else start
        self.top = 0
        # Whether the row under the cursor was cut short, so that the prompt must say it in full.
        self.is_cut = False

    @property
    def about(self) -> str | None:
        return self.items[self.index].about if self.items else None

    @property
    def search(self) -> str:
        return self.editor.text

    @property
    def is_long(self) -> bool:
        return len(self.all_items) > len(DIGITS) and not any(each.key for each in self.all_items)

    @property
    def is_typed_in(self) -> bool:
        return self.searched or bool(self.search)

    @property
    def takes_text(self) -> bool:
        return self.is_typed_in or self.is_long

    @property
    def can_be_compared(self) -> bool:
        return not self.is_typed_in and any(item.can_be_compared for item in self.items)

    def press(self, key: str) -> bool:
        key = {"tab": "down", "shift+tab": "up"}.get(key, key)
        if key == "escape" or (key in ("backspace", "left") and not self.search):
            self.screen.close()
        elif key == "enter" and self.items:
            self.choose(self.index)
        elif self._moves_caret(key):
            self.editor.press(key)
        elif (index := moved(self.index, key, len(self.items))) is not None:
            self.index = index
        elif not self.is_typed_in and key in (keys := self._keys()):
            self.choose(keys.index(key))
        elif self.is_typed_in or (self.is_long and typed(key).isalpha()):
            before = self.search
            self.editor.press(key)
            if self.search != before:
                self._narrow()
        return True

    def _moves_caret(self, key: str) -> bool:
        """Home and End go to the ends of the search, and from there to those of the list."""
        return (key == "home" and self.editor.cursor > 0) or (
            key == "end" and not self.editor.is_at_end
        )

    def paste(self, text: str) -> None:
        if self.takes_text:
            self.editor.paste(text)
            self._narrow()

    def choose(self, index: int) -> None:
        self.index = index
        if refusal := self.items[index].refusal:
            raise Refusal(refusal)
        self.items[index].choose()

    def _keys(self) -> list[str]:
        own = {item.key for item in self.items}
        digits = (digit for digit in DIGITS if digit not in own)
        return [item.key or next(digits, "") for item in self.items]

    def keys_shown(self) -> list[str]:
        return [item.key for item in self.items] if self.is_typed_in else self._keys()

    def _first_legal(self) -> int:
        return next((index for index, item in enumerate(self.items) if not item.refusal), 0)

    def _narrow(self) -> None:
        words = [unaccented(word) for word in self.search.split()]
        among = [*self.all_items, *self.unlisted] if words else self.all_items
        ranked = [(rank_of(item, words), index) for index, item in enumerate(among)]
        self.items = [among[index] for rank, index in sorted(ranked) if rank < NO_MATCH]
        if self.other and any(words) and not any(rank == 0 for rank, _ in ranked):
            closer = sum(rank < LOOSEST_MATCH for rank, _ in ranked)
            self.items.insert(closer, self.other(self.search.strip()))
        self.index = self._first_legal()

    def hints(self) -> list[Hint]:
        digits = [] if self.is_typed_in else sorted(set(self._keys()) & set(DIGITS[:-1]))
        how = [Hint(f"{digits[0]}-{digits[-1]}", "choose")] if len(digits) > 1 else []
        if self.searched or self.is_long:
            how.append(Hint("type", "to search"))
        back = Hint("escape" if self.search else "backspace", "back")
        return [*how, Hint("↑↓", "move"), Hint("enter", "choose"), *self.compare_hints(), back]

    def compare_hints(self) -> list[Hint]:
        key = self.screen.key_for("simulate") if self.can_be_compared else ""
        return [Hint(key, "compare")] if key else []

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        self.paint_list(canvas, room)
        x, y, width, _ = room.prompt
        item = self.items[self.index] if self.items else None
        in_full = f"{item.label}  {item.detail}" if item and self.is_cut else ""
        said = (item.refusal or item.note or in_full) if item else ""
        if item and not self.is_cut:
            # What the row says already is left out.
            said = "" if said == item.detail else said.removeprefix(f"{item.detail}  ")
        style = "warn" if item and item.refusal else "dim"
        for row, text in enumerate(wrap_within(said, width, 1 if self.is_typed_in else 2)):
            canvas.write(x, y + row, text, style, width)
        if self.is_typed_in:
            start = canvas.write(x, y + 1, "› ", "accent")
            self.editor.paint(canvas, Box(start, y + 1, room.prompt.right - start, 1))

    def paint_list(self, canvas: Canvas, room: ModeArea) -> None:
        measured = self.items if self.unlisted else self.all_items
        labels = max((width_of(item.label) for item in measured), default=20)
        details = max((width_of(item.detail) for item in measured), default=0)
        refusals = max((width_of(item.refusal or "") for item in measured), default=0)
        area = room.whole if self.searched else room.beside_map
        height = min(max(len(self.items), 1) + 2, area.height)
        # It covers the map for the sake of odds and costs, but for refusals only the log.
        spares_the_map = room.log.height and height > room.log.height + 2 and not self.searched
        beside = details if spares_the_map else max(details, refusals + len("× "))
        width = room.card_width(max(labels + beside + 9, width_of(self.title) + 16))
        box = Box(area.x, area.bottom - height, width, height)
        rows = height - 2
        count = f"{self.index + 1} of {len(self.items)}" if len(self.items) > rows else ""
        inside = room.card(canvas, box, self.title, count).inset(-1, 0)
        canvas.questions.append(box)
        canvas.wheels.append((box, lambda step: self.press("down" if step > 0 else "up")))
        if not self.items:
            canvas.write(inside.x + 2, inside.y, "Nothing matches", "dim")
        self.top = scrolled(self.top, self.index, len(self.items), rows)
        keys = self.keys_shown()
        keys_width = max((len(key) for key in keys), default=0)
        room_left = inside.width - keys_width - 5
        labels = min(labels, max(room_left - details, room_left // 2))
        for row, index in enumerate(range(self.top, min(self.top + rows, len(self.items)))):
            self._paint_item(canvas, inside.row(row), index, keys[index].ljust(keys_width), labels)

    def _paint_item(self, canvas: Canvas, row: Box, index: int, key: str, labels: int) -> None:
        item, is_current = self.items[index], index == self.index
        canvas.write(row.x, row.y, "›" if is_current else " ", "accent")
        x = canvas.write(row.x + 1, row.y, key, "faint" if item.refusal else "accent") + 1
        is_last_column = not (item.detail or item.refusal)
        width = row.right - x if is_last_column else labels
        canvas.write(x, row.y, fit_name(item.label, width), "faint" if item.refusal else "plain")
        x += labels + 2
        if item.refusal:
            canvas.write(x, row.y, f"× {item.refusal}", "faint", row.right - x)
        else:
            canvas.write(x, row.y, item.detail, "dim", row.right - x)
        if is_current:
            self.is_cut = width_of(item.label) > width or width_of(item.detail) > row.right - x
            canvas.shade(row, "selected")
        canvas.on_click(row, partial(self.choose, index))


def rank_of(item: Item, words: list[str]) -> int:
    """0 for the very label, then ever looser matches."""
    label, rest = unaccented(item.label), unaccented(f"{item.detail} {item.note}")
    wanted = "".join(words)
    described = [unaccented(each) for each in re.findall(r"\w+", f"{item.detail} {item.note}")]
    are_other_words = [any(each.startswith(word) for each in item.other_words) for word in words]
    tests = [
        label == wanted,
        label.startswith(wanted),
        any(unaccented(word).startswith(wanted) for word in item.label.replace(".", " ").split()),
        wanted in item.other_words or all(word in item.other_words for word in words),
        wanted in label,
        all(word in label for word in words),
        all(are_other_words),
        all(any(each.startswith(word) for each in described) for word in words),
        all(
            word in label or word in rest or is_other
            for word, is_other in zip(words, are_other_words, strict=True)
        ),
    ]
    return tests.index(True) if any(tests) else NO_MATCH


def confirm(screen: "BaseScreen", title: str, yes: str, action: Callable[[], object]) -> None:
    """Ask before doing something that is hard to take back."""

    def agree() -> None:
        screen.close_all()
        action()

    items = [Item(yes, agree, key="y"), Item("No, leave it", screen.close, key="n")]
    screen.open(Picker(screen, title, items))
