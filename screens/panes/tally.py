"""The line above the panes: each side's standing, hurt and out."""

from screens.panes.content import bracketed
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, line_width, width_of
from screens.toolkit.drawing.theme import side_style
from tracker.engine.views.board import Board
from tracker.engine.views.tally import tally, tally_words

LEAST_GAP, WIDEST_GAP = 2, 5
LONGEST_SIDE = 14


def draw_tally(canvas: Canvas, row: Box, board: Board) -> None:
    sides = tally(board)
    names = [bracketed(board, each.side, fit(each.side, LONGEST_SIDE)) for each in sides]
    room = row.width - 2 - sum(map(width_of, names))
    counts = [tally_words(each) for each in sides]
    if sum(map(line_width, counts)) + LEAST_GAP * (len(sides) - 1) > room:
        counts = [tally_words(each, is_brief=True) for each in sides]
    spare = room - sum(map(line_width, counts))
    gap = max(LEAST_GAP, min(WIDEST_GAP, spare // max(1, len(sides) - 1)))
    x = row.x + 1
    for index, (name, words) in enumerate(zip(names, counts, strict=True)):
        x = canvas.write(x, row.y, name, f"{side_style(index)} bold")
        x = canvas.write_line(x, row.y, words, row.right - x) + gap
        if x >= row.right:
            break
