"""A QR code in cells. It is black on white in every theme, as some phones need."""

from collections.abc import Sequence
from functools import lru_cache

from screens.toolkit.drawing.ascii import is_ascii_mode, unreplaced
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.theme import Theme

MARGIN = 4  # The standard's, in modules.
LEAST_MARGIN = 2


@lru_cache(maxsize=16)
def modules_of(text: str) -> Sequence[Sequence[int]]:
    """A screen has no smudges to correct, and the smallest code is the one that fits."""
    import segno

    return segno.make_qr(text, error="L").matrix


class QrCode:
    def __init__(self, text: str, theme: Theme) -> None:
        self.modules = modules_of(text)
        self.size = len(self.modules)
        self.light, self.dark = "black white", "black white reverse"
        if theme.colours == "none":
            # The terminal's own two colours are taken to be those of the theme.
            are_reversed = theme.name == "dark"
            self.light, self.dark = ("reverse", "plain") if are_reversed else ("plain", "reverse")

    def fits_in_spaces(self, box: Box) -> bool:
        """As coloured spaces, two to a module, it needs no font at all."""
        return min(box.width // 2, box.height) >= self.size + 2 * LEAST_MARGIN

    def draw_in_spaces(self, canvas: Canvas, box: Box) -> None:
        box = _centred(box, 2 * (self.size + 2 * MARGIN), self.size + 2 * MARGIN)
        left, top = box.x + box.width // 2 - self.size, box.y + (box.height - self.size) // 2
        for y in range(box.y, box.bottom):
            for x in range(box.x, box.right):
                is_dark = self._is_dark((x - left) // 2, y - top)
                canvas.put(x, y, " ", self.dark if is_dark else self.light)

    def draw_in_half_blocks(self, canvas: Canvas, box: Box) -> None:
        """The blocks are sent as they are even in ASCII mode, so there the user must ask."""
        across = self.size + 2 * MARGIN
        box = _centred(box, across, (across + 1) // 2)
        left, top = box.x + (box.width - self.size) // 2, (2 * box.height - self.size) // 2
        for row in range(box.height):
            for x in range(box.x, box.right):
                upper, lower = (self._is_dark(x - left, 2 * row + half - top) for half in (0, 1))
                if upper == lower:  # A font's full block may leave gaps, and a background cannot.
                    canvas.put(x, box.y + row, " ", self.dark if upper else self.light)
                else:
                    block = "▀" if upper else "▄"
                    glyph = unreplaced(block) if is_ascii_mode() else block
                    canvas.put(x, box.y + row, glyph, self.light)

    def _is_dark(self, x: int, y: int) -> bool:
        return 0 <= x < self.size and 0 <= y < self.size and bool(self.modules[y][x])


def _centred(box: Box, width: int, height: int) -> Box:
    width, height = min(width, box.width), min(height, box.height)
    return Box(box.x + (box.width - width) // 2, box.y + (box.height - height) // 2, width, height)
