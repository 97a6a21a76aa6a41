"""The Timeline pane: whose turn it is, what each fighter has done, and what is coming."""

from screens.panes.content import PaneContent, bracketed, is_standing
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, width_of
from tracker.engine.views.board import Board, Token
from tracker.engine.views.timeline_marks import WOUNDED


def draw_name(canvas: Canvas, row: Box, content: PaneContent, token: Token, width: int) -> None:
    """The turn's arrow on the frame, the mark in its side's brackets, and the name."""
    board = content.board
    is_turn = token.id == board.turn and not board.verdict
    if is_turn or token is content.spotlight:
        canvas.write(row.x - 1, row.y, "▶" if is_turn else "›", "accent")
    side = content.style_of(token)
    canvas.write(row.x, row.y, bracketed(board, token.side, token.mark), side)
    canvas.write(row.x + 1, row.y, token.mark, f"{side} bold")
    style = "plain" if is_standing(token) else "faint"
    canvas.write(row.x + 3, row.y, fit_name(token.name, width), "strong" if is_turn else style)


def draw_legend(canvas: Canvas, edge: Box, board: Board) -> None:
    """As much of the timeline's legend as fits along an edge of the frame."""
    x = edge.x + 2
    for glyph, meaning in board.legend.items():
        if x + width_of(f" {glyph} {meaning} ") > edge.right - 2:
            break
        x = canvas.write(x, edge.y, f" {glyph}", "bad" if glyph == WOUNDED else "plain")
        x = canvas.write(x, edge.y, f" {meaning} ", "faint")
