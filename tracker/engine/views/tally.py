"""How each side stands, as far as a viewer can tell."""

from typing import NamedTuple

from tracker.engine.severity import is_badly_hurt, is_hurt
from tracker.engine.views.board import Board


class SideTally(NamedTuple):
    """Everyone is standing, fleeing or out. The hurt are among those standing."""

    side: str
    standing: int
    hurt: int
    badly_hurt: int  # Of the hurt.
    fleeing: int
    out: int


def tally(board: Board) -> list[SideTally]:
    return [_tally_of(board, side) for side in board.sides]


def _tally_of(board: Board, side: str) -> SideTally:
    members = [token for token in board.tokens if token.side == side]
    standing = [token.severity for token in members if token.status == "active"]
    fleeing = sum(token.status == "fleeing" for token in members)
    return SideTally(
        side,
        standing=len(standing),
        hurt=sum(map(is_hurt, standing)),
        badly_hurt=sum(map(is_badly_hurt, standing)),
        fleeing=fleeing,
        out=len(members) - len(standing) - fleeing,
    )
