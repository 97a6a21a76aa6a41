"""One link's QR code, as large as the screen allows."""

from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.drawing.qr_code import QrCode
from screens.toolkit.keys import Hint
from screens.toolkit.modes.mode import Mode, ModeArea
from screens.toolkit.screen import BaseScreen


class LargeCode(Mode):
    """Any key closes it."""

    def __init__(self, screen: BaseScreen, title: str, link: str) -> None:
        super().__init__(screen)
        self.title, self.link = title, link

    def press(self, key: str) -> bool:
        self.screen.close()
        return True

    def hints(self) -> list[Hint]:
        return [Hint("escape", "back")]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        whole = canvas.box._replace(height=canvas.box.height - 1)
        canvas.clear(whole)
        canvas.on_click(whole, self.screen.close)
        area = whole._replace(height=whole.height - 1)
        code = QrCode(self.link, self.screen.lunge.colour_theme)
        if code.fits_in_spaces(area):
            code.draw_in_spaces(canvas, area)
        else:
            code.draw_in_half_blocks(canvas, area)
        x = canvas.write(1, area.bottom, self.title, "strong", whole.width - len(self.link) - 4)
        canvas.write(x + 2, area.bottom, self.link)
