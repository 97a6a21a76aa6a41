"""The line above the panes: each side's standing, hurt and out, and who is ahead."""

from screens.panes.content import bracketed
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, line_width, width_of
from screens.toolkit.drawing.theme import side_style
from tracker.engine.views.board import Board
from tracker.engine.views.tally import BRIEFEST, side_ahead, tally, tally_words

LEAST_GAP, WIDEST_GAP = 2, 5
LONGEST_SIDE = 14


def draw_tally(canvas: Canvas, row: Box, board: Board) -> None:
    right = _draw_lead(canvas, row, board)
    sides = tally(board)
    names = [bracketed(board, each.side, fit(each.side, LONGEST_SIDE)) for each in sides]
    room = right - row.x - 1 - sum(map(width_of, names))
    for brevity in range(BRIEFEST + 1):
        counts = [tally_words(each, brevity) for each in sides]
        spare = room - sum(map(line_width, counts))
        if spare >= LEAST_GAP * (len(sides) - 1):
            break
    gap = max(LEAST_GAP, min(WIDEST_GAP, spare // max(1, len(sides) - 1)))
    x = row.x + 1
    for index, (name, words) in enumerate(zip(names, counts, strict=True)):
        x = canvas.write(x, row.y, name, f"{side_style(index)} bold", right - x)
        x = canvas.write_line(x, row.y, words, right - x) + gap
        if x >= right:
            break


def _draw_lead(canvas: Canvas, row: Box, board: Board) -> int:
    """At the right. It gives the column at which the counts must end."""
    if (ahead := side_ahead(board)) is None:
        return row.right - 1
    text, style = "even so far", "dim"
    if ahead:
        text = f"{fit(ahead, LONGEST_SIDE)} ahead"
        style = f"{side_style(board.sides.index(ahead))} bold"
    return canvas.write_right(row.right - 1, row.y, text, style) - LEAST_GAP
