"""One line of text with a caret in it. Every field, search and filter is one of these."""

from screens.drawing.canvas import Box, Canvas
from screens.drawing.cells import width_of
from screens.modes.mode import typed

# Each is another name for a key that the editor knows.
ALT_KEYS = {
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+backspace",
    "alt+d": "ctrl+delete",
}


class LineEditor:
    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)

    def replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)

    def insert(self, text: str) -> None:
        self.replace(self.cursor, self.cursor, text)

    def press(self, key: str) -> None:
        key = "ctrl+w" if key == "alt+backspace" else key
        cursor = self.cursor
        word_start = self.text[:cursor].rstrip().rfind(" ") + 1
        moves = {"left": cursor - 1, "right": cursor + 1, "home": 0, "end": len(self.text)}
        cuts = {
            "backspace": (max(0, cursor - 1), cursor),
            "delete": (cursor, cursor + 1),
            "ctrl+w": (word_start, cursor),
            "ctrl+u": (0, cursor),
            "ctrl+k": (cursor, len(self.text)),
        }
        if key in moves:
            self.cursor = max(0, min(len(self.text), moves[key]))
        elif key in cuts:
            self.replace(*cuts[key], "")
        else:
            self.insert(typed(key))

    def paint(self, canvas: Canvas, box: Box, style: str = "plain") -> None:
        start = max(0, self.cursor - box.width)
        while start < self.cursor and width_of(self.text[start : self.cursor]) > box.width - 3:
            start += 1
        x = canvas.write(box.x, box.y, self.text[start : self.cursor], style)
        x = canvas.write(x, box.y, self.text[self.cursor : self.cursor + 1] or " ", "plain reverse")
        canvas.write(x, box.y, self.text[self.cursor + 1 :], style, box.right - x)
