"""The Timeline pane: whose turn it is, what each fighter has done, and what is coming."""

from collections.abc import Sequence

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


def draw_legend(
    canvas: Canvas, edge: Box, board: Board, rows: Sequence[str], help_key: str
) -> None:
    """What the marks in these rows mean, along an edge of the frame. Earlier rows have priority."""
    in_view: dict[str, tuple[str, str]] = {}
    for row in rows:
        for marks, meaning in board.legend.items():
            if marks not in in_view and (sample := _sample(marks, row)):
                in_view[marks] = sample, meaning
    room, more = edge.width - 4, []
    if sum(map(_width, in_view.values())) > room:
        more = [(help_key, "more")]
        while in_view and sum(map(_width, [*in_view.values(), *more])) > room:
            in_view.popitem()
    x = edge.x + 2
    for sample, meaning in [*(in_view[each] for each in board.legend if each in in_view), *more]:
        x = canvas.write(x, edge.y, f" {sample}", "bad" if sample == WOUNDED else "strong")
        x = canvas.write(x, edge.y, f" {meaning} ", "dim")


def _sample(marks: str, row: str) -> str:
    """Those of a legend's marks that are in the row. A range, such as 1-9, is given whole.

    Marks of several letters have spaces between them.
    """
    first, dash, last = marks.partition("-")
    if first and dash and last:
        return marks if any(first <= cell <= last for cell in row) else ""
    if " " in marks:
        return " ".join(word for word in marks.split() if word in row)
    return "".join(mark for mark in marks if mark in row)


def _width(entry: tuple[str, str]) -> int:
    return width_of(f" {entry[0]} {entry[1]} ")
