"""How each side stands, as far as a viewer can tell."""

from typing import NamedTuple

from tracker.engine.numbers import quantise
from tracker.engine.severity import Severity, is_badly_hurt, is_hurt
from tracker.engine.state import IN_THE_FIGHT
from tracker.engine.views.board import Board, Token
from tracker.engine.views.elements import Line, Span

# What someone still fighting counts for, against 1 for the unhurt.
WORTH: dict[Severity, float] = {"light": 0.85, "wounded": 0.7, "serious": 0.55, "grave": 0.3}
CLEAR_LEAD = 0.15  # Of a side's strength.
BRIEFEST = 2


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


def side_ahead(board: Board) -> str | None:
    """The side that has kept clearly more of its strength than any other. Empty if none has.

    None while no two sides are fighting.
    """
    awake = [token for token in board.tokens if token.status != "dormant"]
    kept = {
        side: _share_kept([token for token in awake if token.side == side])
        for side in {token.side for token in awake if token.status in IN_THE_FIGHT}
    }
    if len(kept) < 2 or board.phase != "fighting" or board.verdict:
        return None
    best, second, *_ = sorted(kept, key=kept.__getitem__, reverse=True)
    return best if quantise(kept[best] - kept[second]) >= CLEAR_LEAD else ""


def _share_kept(members: list[Token]) -> float:
    fighting = [token for token in members if token.status == "active"]
    return sum(WORTH.get(token.severity, 1) for token in fighting) / len(members)


def tally_words(side: SideTally, brevity: int = 0) -> Line:
    """' 3 standing (2 hurt, 1 badly), 1 out'. It is shorter with a brevity of 1, and again of 2."""
    spans = [Span(f" {side.standing} {'up' if brevity else 'standing'}", "strong")]
    if side.hurt:
        spans.append(Span(f" ({_hurt(side, is_brief=brevity > 1)})", "warn"))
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
