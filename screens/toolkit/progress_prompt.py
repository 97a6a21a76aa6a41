"""What takes the place of the prompt and the footer during long work."""

from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from rich.console import COLOR_SYSTEMS
from rich.control import Control

from screens.toolkit.bars import PROMPT_ROWS, draw_footer
from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.keys import Hint

if TYPE_CHECKING:
    from screens.app import LungeApp


class ProgressPrompt:
    """Textual draws nothing while its loop is busy, so this goes straight to the terminal."""

    def __init__(self, app: "LungeApp") -> None:
        self.app = app

    def show(self, text: str, may_stop: bool) -> None:
        width, height = self.app.size
        canvas = Canvas(width, PROMPT_ROWS + 1)
        canvas.write(1, 0, text, "accent bold")
        hints = [Hint("escape", "stops")] if may_stop else []
        draw_footer(canvas, canvas.box.row(PROMPT_ROWS), hints, lambda key: None)
        if driver := self.app._driver:
            driver.write(self._output(canvas, max(0, height - canvas.box.height)))

    def clear(self) -> None:
        self.app.refresh()

    def _output(self, canvas: Canvas, top: int) -> str:
        colours = COLOR_SYSTEMS.get(self.app.console.color_system or "")
        output = ""
        for y, (cells, styles) in enumerate(zip(canvas.cells, canvas.styles, strict=True), top):
            output += str(Control.move_to(0, y))
            for words, run in groupby(zip(cells, styles, strict=True), key=itemgetter(1)):
                text = "".join(cell for cell, _ in run)
                output += self.app.colour_theme.style(words).render(text, color_system=colours)
        return output
