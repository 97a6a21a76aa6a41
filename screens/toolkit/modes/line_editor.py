"""One line of text with a caret in it. Every field, search and filter is one of these."""

import re

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import width_of
from screens.toolkit.modes.mode import typed

# Each is another name for a key that the editor knows.
ALT_KEYS = {
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+w",
    "alt+d": "ctrl+delete",
}
_SYNONYMS = ALT_KEYS | {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "ctrl+b": "left",
    "ctrl+f": "right",
    "ctrl+d": "delete",
    "ctrl+backspace": "ctrl+w",
}
# Each key rubs out as far as another would move.
_CUTS = {
    "backspace": "left",
    "delete": "right",
    "ctrl+delete": "ctrl+right",
    "ctrl+u": "home",
    "ctrl+k": "end",
}
# Room for a wide character under the caret, and for the mark that says more follows.
MARGIN = 3


def is_editing_key(key: str) -> bool:
    """Whether it moves the caret or rubs something out."""
    return _SYNONYMS.get(key, key) in ("ctrl+w", "ctrl+left", *_CUTS, *_CUTS.values())


class LineEditor:
    """A text that is offered is replaced by typing, and kept by moving into it."""

    def __init__(self, text: str = "", is_offered: bool = False) -> None:
        self.text, self.cursor = text, len(text)
        self.is_offered = is_offered and bool(text)
        self._first_shown = 0

    @property
    def is_at_end(self) -> bool:
        return self.cursor == len(self.text)

    def replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)

    def insert(self, text: str) -> None:
        start = 0 if self.is_offered else self.cursor
        self.is_offered = False
        self.replace(start, self.cursor, text)

    def paste(self, text: str) -> None:
        self.insert(" ".join(text.replace("\t", " ").splitlines()))

    def press(self, key: str) -> None:
        key = _SYNONYMS.get(key, key)
        if typed(key) or (key == "delete" and self.is_offered):
            self.insert(typed(key))
        elif key == "ctrl+w":
            last_word = re.search(r"(?<!\S)\S*\s*\Z", self.text[: self.cursor])
            self._cut_to(last_word.start() if last_word else 0)
        elif (place := self._place_for(_CUTS.get(key, key))) is not None:
            if key in _CUTS:
                self._cut_to(place)
            else:
                self.cursor, self.is_offered = place, False

    def go_to_column(self, column: int) -> None:
        """Put the caret on the character that is drawn in this column of its box."""
        place = self._first_shown
        while place < len(self.text):
            following = self._after(place)
            column -= width_of(self.text[place:following])
            if column < 0:
                break
            place = following
        self.cursor, self.is_offered = place, False

    def _cut_to(self, place: int) -> None:
        self.is_offered = False
        self.replace(min(place, self.cursor), max(place, self.cursor), "")

    def _place_for(self, key: str) -> int | None:
        """Where a key would move the caret; None if it is no such key."""
        match key:
            case "left":
                return self._before(self.cursor)
            case "right":
                return self._after(self.cursor)
            case "ctrl+left":
                return self._word_start()
            case "ctrl+right":
                return self._word_end()
            case "home":
                return 0
            case "end":
                return len(self.text)
        return None

    # An accent has no width, and goes with the letter before it.

    def _before(self, place: int) -> int:
        return next((i for i in reversed(range(place)) if width_of(self.text[i])), 0)

    def _after(self, place: int) -> int:
        end = len(self.text)
        return next((i for i in range(place + 1, end) if width_of(self.text[i])), end)

    def _word_start(self) -> int:
        place = self.cursor
        while place and not self.text[self._before(place)].isalnum():
            place = self._before(place)
        while place and self.text[self._before(place)].isalnum():
            place = self._before(place)
        return place

    def _word_end(self) -> int:
        place, end = self.cursor, len(self.text)
        while place < end and not self.text[place].isalnum():
            place = self._after(place)
        while place < end and self.text[place].isalnum():
            place = self._after(place)
        return place

    def paint(self, canvas: Canvas, box: Box, style: str = "plain") -> None:
        self._scroll(box.width - MARGIN)
        if self.is_offered:
            style += " selected"
        following = self._after(self.cursor)
        x = canvas.write(box.x, box.y, self.text[self._first_shown : self.cursor], style)
        x = canvas.write_caret(x, box.y, self.text[self.cursor : following] or " ")
        canvas.write(x, box.y, self.text[following:], style, box.right - x)
        canvas.clicks.append((box, lambda x, _: self.go_to_column(x - box.x)))

    def _scroll(self, width: int) -> None:
        """As little as keeps the caret in view, and no further than the text's end needs."""
        earliest = self._start_to_fit(self.cursor, width)
        latest = min(self._before(self.cursor), self._start_to_fit(len(self.text), width))
        self._first_shown = max(earliest, min(self._first_shown, latest))

    def _start_to_fit(self, end: int, width: int) -> int:
        start = end
        while start and width_of(self.text[self._before(start) : end]) <= width:
            start = self._before(start)
        return start
