"""Borders. Where two frames share an edge, their lines join."""

from screens.toolkit.drawing.canvas import Box, Canvas

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
_GLYPHS = {
    LEFT | RIGHT: "─",
    UP | DOWN: "│",
    DOWN | RIGHT: "╭",
    DOWN | LEFT: "╮",
    UP | RIGHT: "╰",
    UP | LEFT: "╯",
    UP | DOWN | RIGHT: "├",
    UP | DOWN | LEFT: "┤",
    DOWN | LEFT | RIGHT: "┬",
    UP | LEFT | RIGHT: "┴",
    UP | DOWN | LEFT | RIGHT: "┼",
}
_ARMS = {glyph: arms for arms, glyph in _GLYPHS.items()}


def draw_frames(canvas: Canvas, boxes: list[Box], style: str = "frame") -> None:
    for box in boxes:
        for y in (box.y, box.bottom - 1):
            canvas.write(box.x + 1, y, "─" * (box.width - 2), style)
        for x in (box.x, box.right - 1):
            for y in range(box.y + 1, box.bottom - 1):
                canvas.put(x, y, "│", style)
    corners: dict[tuple[int, int], int] = {}
    for box in boxes:
        for x, across in ((box.x, RIGHT), (box.right - 1, LEFT)):
            for y, along in ((box.y, DOWN), (box.bottom - 1, UP)):
                known = corners.get((x, y), _ARMS.get(canvas.cells[y][x], 0))
                corners[x, y] = known | across | along
    for (x, y), arms in corners.items():
        canvas.put(x, y, _GLYPHS[arms], style)


def draw_title(
    canvas: Canvas, box: Box, title: str, style: str = "strong", aside: str = ""
) -> None:
    """Write a title into the top of a frame, and at its right an aside if there is room."""
    end = canvas.write(box.x + 2, box.y, f" {title} ", style, box.width - 4)
    if aside and end + len(aside) + 5 <= box.right:
        canvas.write_right(box.right - 2, box.y, f" {aside} ", "dim")


def scroll_note(above: int, below: int, gap: str = "") -> str:
    """How many rows are out of view each way, for a frame's aside."""
    return " ".join(f"{arrow}{gap}{rows}" for arrow, rows in (("↑", above), ("↓", below)) if rows)


def draw_card(canvas: Canvas, box: Box, title: str, aside: str = "") -> Box:
    """A framed box on top of whatever is there. Gives the room inside it."""
    canvas.clear(box)
    draw_frames(canvas, [box], "accent")
    draw_title(canvas, box, title, "accent bold", aside)
    canvas.on_click(box, lambda: None)
    return box.inset(2, 1)
