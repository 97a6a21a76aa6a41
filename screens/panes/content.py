"""What the panes are given to draw."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from screens.toolkit.drawing.theme import side_style
from tracker.engine.fog.dormant_foes import NO_FOE_IN_SIGHT
from tracker.engine.log.entries import Attacked, Entry, Fell, Moved, Ruled, Wounded
from tracker.engine.space.geometry import Point
from tracker.engine.text import listing
from tracker.engine.views.board import Board, Detail, Row, Token, hurt_in_words
from tracker.engine.views.elements import Line, Marker, Ring, Span, Tone

# A side's marks stand between these, so that sides can be told apart without colour.
BRACKETS = ("()", "[]", "<>", "{}", "//", "::")


class View(Protocol):
    """A live fight, or a recorded view of one."""

    @property
    def board(self) -> Board: ...

    def heading(self, width: int) -> Line: ...

    def row(self, token_id: str, width: int) -> Row: ...

    def detail(self, token_id: str) -> Detail: ...

    def relation(self, token_id: str, other_id: str) -> str: ...


class LogLine(NamedTuple):
    """`entry` and `step` are there when the viewer may open the line."""

    when: str
    text: str
    tone: Tone = "plain"
    entry: Entry | None = None
    step: int = 0


def log_line(entry: Entry, step: int = 0) -> LogLine:
    """An entry as the GM reads it."""
    event = entry.event
    tone: Tone = "plain"
    if isinstance(event, Fell):
        tone = "good" if event.status == "active" else "bad"
    elif isinstance(event, Wounded) or (isinstance(event, Attacked) and event.hit):
        tone = "warn"
    elif isinstance(event, Ruled):
        tone = "accent"
    elif isinstance(event, Moved):
        tone = "dim"
    return LogLine(entry.when, entry.text, tone, entry, step)


class Overlay(NamedTuple):
    """What is drawn on the map besides the fight itself."""

    cursor: Point | None = None
    path: Sequence[Point] = ()
    rings: Sequence[Ring] = ()
    trails: Sequence[Sequence[Point]] = ()
    on_click: Callable[[Point], object] | None = None
    pointers: Sequence[Marker] = ()


class PaneContent(NamedTuple):
    view: View
    # Up to this many of the latest lines, oldest first.
    log: Callable[[int], Sequence[LogLine]]
    spotlight: Token | None
    overlay: Overlay
    feet: bool
    has_colour: bool = True
    has_tints: bool = False  # Sixteen colours hold none that is faint enough for a background.

    @property
    def board(self) -> Board:
        return self.view.board

    def style_of(self, token: Token) -> str:
        if not is_standing(token):
            return "faint"
        return side_style(self.board.sides.index(token.side))


def brackets_of(board: Board, side: str) -> str:
    return BRACKETS[board.sides.index(side) % len(BRACKETS)]


def bracketed(board: Board, side: str, text: str) -> str:
    brackets = brackets_of(board, side)
    return f"{brackets[0]}{text}{brackets[1]}"


def is_standing(token: Token) -> bool:
    return token.status in ("active", "fleeing")


def verdict_line(board: Board) -> Line:
    if board.verdict == NO_FOE_IN_SIGHT:
        return [Span(board.verdict, "strong")]
    standing = [token.name for token in board.tokens if token.status == "active"]
    who = f"  Left standing: {listing(standing)}" if standing else ""
    gone = [token.name for token in board.tokens if token.status == "escaped"]
    away = f"  Got away: {listing(gone)}" if gone else ""
    return [Span(f"■ {board.verdict}", "good"), Span(away), Span(who, "dim")]


def tags_of(token: Token) -> list[str]:
    """A fighter's status and conditions, in words."""
    status = [] if token.status == "active" else [token.status]
    hidden = ["hidden"] if token.hidden else []
    return [*status, *hidden, *token.conditions]


def state_of(token: Token) -> list[str]:
    """The same, after how badly they are hurt."""
    hurt = hurt_in_words(token)
    return [hurt, *tags_of(token)] if hurt else tags_of(token)
