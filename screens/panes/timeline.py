"""The Timeline pane: whose turn it is, what each fighter has done, and what is coming."""

from screens.panes.content import PaneContent, is_standing
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, width_of
from tracker.engine.views.board import Board, Token


def draw_name(canvas: Canvas, row: Box, content: PaneContent, token: Token, width: int) -> int:
    """The turn's arrow, the mark and the name. Gives the column where the rest may begin."""
    is_turn = token.id == content.board.turn and not content.board.verdict
    canvas.write(row.x, row.y, "▶" if is_turn else " ", "accent")
    canvas.write(row.x + 1, row.y, token.mark, f"{content.style_of(token)} bold")
    style = "plain" if is_standing(token) else "faint"
    canvas.write(row.x + 3, row.y, fit_name(token.name, width), "strong" if is_turn else style)
    return row.x + width + 4


def draw_legend(canvas: Canvas, edge: Box, board: Board) -> None:
    """As much of the timeline's legend as fits along an edge of the frame."""
    x = edge.x + 2
    for glyph, meaning in board.legend.items():
        if x + width_of(f" {glyph} {meaning} ") > edge.right - 2:
            break
        x = canvas.write(x, edge.y, f" {glyph}")
        x = canvas.write(x, edge.y, f" {meaning} ", "faint")
