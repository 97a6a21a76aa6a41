"""The Sheet pane: whoever is picked out, in full."""

from screens.panes.content import PaneContent, state_of
from screens.panes.units import in_feet
from screens.toolkit.drawing.cells import wrap_line
from tracker.engine.views.board import Detail, Token
from tracker.engine.views.elements import Line, Span, line


def sheet_title(token: Token) -> str:
    return " · ".join([token.name, *state_of(token)])


def sheet_lines(
    content: PaneContent, token: Token, detail: Detail, width: int, rows: int
) -> list[Line]:
    lines = list(detail.sheet) or [line("Only the GM sees this sheet", "dim")]
    if content.feet:
        lines = [[Span(in_feet(text), tone) for text, tone in each] for each in lines]
    if detail.orders:
        lines.insert(min(2, len(lines)), line(f"Orders: {detail.orders}", "accent"))
    # With few rows, more lines cut short say more than fewer in full.
    if rows < 5:
        return lines
    return [_without_last_dot(part) for each in lines for part in wrap_line(each, width)]


def _without_last_dot(row: Line) -> Line:
    """The end of a row parts two items as well as their dot would."""
    return [*row[:-1], *(Span(text.removesuffix(" ·"), tone) for text, tone in row[-1:])]
