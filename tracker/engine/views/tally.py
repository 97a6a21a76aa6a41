"""How each side stands, as far as a viewer can tell."""

from typing import NamedTuple

from tracker.engine.severity import is_badly_hurt, is_hurt
from tracker.engine.views.board import Board
from tracker.engine.views.elements import Line, Span


class SideTally(NamedTuple):
    """Everyone is standing, fleeing, dormant or out. The hurt are among those standing."""

    side: str
    standing: int
    hurt: int
    badly_hurt: int  # Of the hurt.
    fleeing: int
    out: int
    dormant: int = 0


def tally(board: Board) -> list[SideTally]:
    return [_tally_of(board, side) for side in board.sides]


def _tally_of(board: Board, side: str) -> SideTally:
    members = [token for token in board.tokens if token.side == side]
    standing = [token.severity for token in members if token.status == "active"]
    fleeing = sum(token.status == "fleeing" for token in members)
    dormant = sum(token.status == "dormant" for token in members)
    return SideTally(
        side,
        standing=len(standing),
        hurt=sum(map(is_hurt, standing)),
        badly_hurt=sum(map(is_badly_hurt, standing)),
        fleeing=fleeing,
        out=len(members) - len(standing) - fleeing - dormant,
        dormant=dormant,
    )


def tally_words(side: SideTally, is_brief: bool = False) -> Line:
    """' 3 standing (2 hurt, 1 badly), 1 out'."""
    spans = [Span(f" {side.standing} {'up' if is_brief else 'standing'}", "strong")]
    if side.hurt:
        spans.append(Span(f" ({_hurt(side, is_brief)})", "warn"))
    if side.fleeing:
        spans += [Span(", "), Span(f"{side.fleeing} fleeing", "warn")]
    if side.dormant:
        spans += [Span(", "), Span(f"{side.dormant} dormant", "dim")]
    if side.out:
        spans += [Span(", "), Span(f"{side.out} out", "bad")]
    return spans


def _hurt(side: SideTally, is_brief: bool) -> str:
    if is_brief or not side.badly_hurt:
        return f"{side.hurt} hurt"
    if side.badly_hurt == side.hurt:
        return f"{side.hurt} badly hurt"
    return f"{side.hurt} hurt, {side.badly_hurt} badly"
