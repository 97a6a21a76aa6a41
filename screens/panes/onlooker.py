"""What the players' screens share: following a fight that someone else moves on."""

from collections.abc import Sequence

from screens.panes.content import is_standing, verdict_line
from screens.panes.pane_group import Panes
from tracker.engine.views.board import Board, Token
from tracker.engine.views.elements import Line, Span, line

# Three lines of the narrowest screen.
LONGEST_QUESTION = 220


class Selection:
    """Picks someone out for the player, unless they have picked someone else."""

    def __init__(self, panes: Panes) -> None:
        self.panes = panes
        self._picked_for_them: str | None = None

    def follow(self, before: Sequence[Token], now: Sequence[Token], usual: str | None) -> None:
        """The player's own pick is kept by name, since ids may shift."""
        panes = self.panes
        if panes.selected != self._picked_for_them:
            name = next((token.name for token in before if token.id == panes.selected), None)
            panes.selected = next((token.id for token in now if token.name == name), None)
            self._picked_for_them = None
        if panes.selected == self._picked_for_them:
            panes.selected = self._picked_for_them = usual


def next_player(board: Board, among: Sequence[str] | None = None) -> str | None:
    """Only the player characters have sheets to show, so it is the next of those to act."""
    now = next((index for index, token in enumerate(board.tokens) if token.id == board.turn), 0)
    coming = [*board.tokens[now:], *board.tokens[:now]]
    known = (each for each in coming if (each.player if among is None else each.id in among))
    return next((token.id for token in known if is_standing(token)), None)


def status_line(board: Board) -> Line:
    if board.verdict:
        return verdict_line(board)
    if board.phase == "setup":
        return line("The GM is setting up", "dim")
    for token in board.tokens:
        if token.id == board.turn:
            return [Span("▶ ", "accent"), Span(token.name, "strong"), Span(" to act")]
    return line(board.clock, "strong")
