"""Text on top of the screen: help, a sum, a recap."""

from collections.abc import Sequence

from screens.toolkit.drawing.borders import scroll_note
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import line_width, width_of, wrap_line
from screens.toolkit.keys import Hint
from screens.toolkit.modes.mode import Mode, ModeArea, moved
from screens.toolkit.screen import BaseScreen
from tracker.engine.views.elements import Line

WIDEST = 110


class TextPopup(Mode):
    """The arrows scroll it, and any other key closes it."""

    def __init__(self, screen: BaseScreen, title: str, lines: Sequence[Line]) -> None:
        super().__init__(screen)
        self.title, self.lines = title, lines
        self.top = 0
        self.hidden_rows = 0
        self.rows = 1

    def press(self, key: str) -> bool:
        if key == self.screen.key_for("copy_line"):
            return False
        top = moved(self.top, key, self.hidden_rows + 1, page=self.rows)
        if top is None:
            self.screen.close()
        else:
            self.top = top
        return True

    def hints(self) -> list[Hint]:
        scroll = [Hint("↑↓", "scroll"), Hint("pagedown", "more")] if self.hidden_rows else []
        return [*scroll, Hint(self.screen.key_for("copy_line"), "copy"), Hint("enter", "close")]

    def most_rows(self, room: ModeArea) -> int:
        return room.whole.height - 2

    def width(self, room: ModeArea) -> int:
        widest = max([width_of(self.title) + 14, *map(line_width, self.lines)])
        return room.card_width(min(widest + 4, WIDEST))

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        area, width = room.whole, self.width(room)
        lines = [part for line in self.lines for part in wrap_line(line, width - 4)]
        self.rows = min(len(lines), self.most_rows(room))
        self.hidden_rows = len(lines) - self.rows
        self.top = min(self.top, self.hidden_rows)
        aside = scroll_note(self.top, self.hidden_rows - self.top, gap=" ")
        box = Box(area.x, area.bottom - self.rows - 2, width, self.rows + 2)
        inside = room.card(canvas, box, self.title, aside)
        canvas.write_lines(inside, lines[self.top :])
        canvas.on_click(box, self.screen.close)
        canvas.wheels.append((box, lambda step: self.press("down" if step > 0 else "up")))


class BriefPopup(TextPopup):
    """Something to read that costs no key: the next one closes it, and then does its own work."""

    takes_prompt = False

    def press(self, key: str) -> bool:
        if key == "escape" or (self.hidden_rows and moved(0, key, 1) is not None):
            return super().press(key)
        self.screen.close()
        return False

    def hints(self) -> list[Hint]:
        beneath = self.screen.mode_beneath()
        return beneath.hints() if beneath else []

    def most_rows(self, room: ModeArea) -> int:
        return room.whole.height // 2 - 1

    def width(self, room: ModeArea) -> int:
        return room.beside_map.width
