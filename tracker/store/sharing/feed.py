"""The players' feed: a file that holds their view of a fight, and nothing else.

It has no time, revision or count of steps, so it is the same bytes until something public changes.
"""

import os
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json

from tracker.engine import limits
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.json_text import to_json
from tracker.engine.state import Model
from tracker.engine.text import printable
from tracker.engine.validation import validated
from tracker.engine.views.board import Board, Detail, Ground, LiveView, Row
from tracker.engine.views.elements import Line, Span
from tracker.engine.views.viewer import PLAYERS
from tracker.store.files.read_write import (
    MEGABYTE,
    open_ordinary,
    read_file,
    refusing_os_errors,
    write_atomically,
)

FORMAT = 1
OPENS = b'{"lunge_feed":'
READABLE_BY_ALL = 0o644
LARGEST_MEGABYTES = 8
LOG_LINES = 200
# A watcher has no rules to draw a timeline with, so each is drawn at these widths beforehand.
WIDTHS = (10, 20, 30)
WIDEST_COLUMN = 100


class FeedLine(NamedTuple):
    """A line of the public log."""

    when: str
    text: str


class Feed(Model):
    lunge_feed: int
    name: str
    board: Board
    headings: list[Line]  # One for each of the widths.
    rows: dict[str, list[Row]]  # Likewise.
    details: dict[str, Detail]
    log: list[FeedLine]
    question: str | None


def make_feed(encounter: Encounter, name: str) -> bytes:
    """Everything here comes from the players' view or from wording that was marked as public."""
    view, question = LiveView(encounter.fight, PLAYERS), encounter.question
    ids = [token.id for token in view.board.tokens]
    log = list(islice(encounter.public_entries(), LOG_LINES))
    feed = {
        "lunge_feed": FORMAT,
        "name": name,
        "board": _plain_board(view.board),
        "headings": [view.heading(width) for width in WIDTHS],
        "rows": {each: [view.row(each, width) for width in WIDTHS] for each in ids},
        "details": {each: view.detail(each) for each in ids},
        "log": [FeedLine(each.when, each.text) for each in reversed(log)],
        "question": question.public if question else None,
    }
    return to_json(feed)


def _plain_board(board: Board) -> list[Any]:
    """Lists are encoded several times faster than named tuples, and a dungeon has thousands."""
    explored = None if board.explored is None else [list(area) for area in board.explored]
    plain = {"ground": _plain_ground(tuple(board.ground)), "explored": explored}
    return list((board._asdict() | plain).values())


@lru_cache(maxsize=1)
def _plain_ground(ground: tuple[Ground, ...]) -> list[list[Any]]:
    return [
        [list(area), glyph, kind, diagonal] if diagonal else [list(area), glyph, kind]
        for area, glyph, kind, diagonal in ground
    ]


def write_feed(path: Path, content: bytes) -> None:
    """Write it if it is new or has changed. Only a feed is ever replaced, and no link followed."""
    with refusing_os_errors(f"write the feed {path}"):
        if path.is_symlink() or Path(os.path.realpath(path.parent)) != path.parent:
            raise Refusal(f"{path} is reached by a symbolic link, so no feed is written", "storage")
        if len(content) > LARGEST_MEGABYTES * MEGABYTE:
            raise Refusal(f"The feed would pass the limit of {LARGEST_MEGABYTES} MB", "storage")
        if path.exists():
            with open_ordinary(path, follow_links=False) as file:
                present = file.read(len(content) + 1)
            if not present.startswith(OPENS):
                raise Refusal(f"{path} is not a feed, so it is not replaced", "storage")
            if present == content:
                return
        write_atomically(path, [content], READABLE_BY_ALL, precious=False)


class FeedView:
    """A feed, with the methods of a LiveView. Whoever wrote it is not trusted."""

    def __init__(self, content: bytes) -> None:
        self._feed = _parse(content)
        self.name = self._feed.name
        self.board = self._feed.board
        self.log = self._feed.log
        self.question = self._feed.question

    def heading(self, width: int) -> Line:
        return _fitted(self._feed.headings[_nearest(width)], width)

    def row(self, token_id: str, width: int) -> Row:
        row = self._feed.rows[token_id][_nearest(width)]
        return row._replace(timeline=_fitted(row.timeline, width))

    def detail(self, token_id: str) -> Detail:
        return self._feed.details[token_id]

    def relation(self, token_id: str, other_id: str) -> str:
        """How two fighters stand to each other would give away a non-player's reach."""
        return ""


def read_feed(path: Path) -> FeedView:
    content = read_file(path, LARGEST_MEGABYTES)
    try:
        return FeedView(content)
    except Refusal as fault:
        raise Refusal(printable(f"{path.name}: {fault.message}"), "storage") from None


def _parse(content: bytes) -> Feed:
    if not content.startswith(OPENS):
        raise Refusal("This is not a feed; the GM makes one with: share FILE", "storage")
    try:
        data = from_json(content, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"The feed is damaged ({error})", "storage") from None
    if data["lunge_feed"] != FORMAT:
        raise Refusal("The feed is from another version of Lunge", "storage")
    feed = validated(Feed, _tamed(data))
    if not _hangs_together(feed):
        raise Refusal("The feed is damaged: its parts do not agree", "storage")
    return feed


def _tamed(value: Any) -> Any:
    if isinstance(value, dict):
        return {_tamed(key): _tamed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_tamed(inner) for inner in value]
    if isinstance(value, str):
        return printable(value[: limits.LINE_LENGTH])
    if isinstance(value, int | float) and abs(value) > limits.NUMBER**2:
        raise Refusal("The feed is damaged: it holds a number beyond any fight", "storage")
    return value


def _hangs_together(feed: Feed) -> bool:
    board = feed.board
    ids = {token.id for token in board.tokens}
    rows = [row for each in feed.rows.values() for row in each]
    return (
        len(ids) == len(board.tokens) <= limits.COMBATANTS
        and ids == feed.rows.keys() == feed.details.keys()
        and board.turn in {*ids, None}
        and all(link.source in ids and link.target in ids for link in board.links)
        and all(token.side in board.sides for token in board.tokens)
        and all(len(token.mark) == 1 and token.mark.isascii() for token in board.tokens)
        and all(len(ground.glyph) == 1 for ground in board.ground)
        and all(0 < column.width <= WIDEST_COLUMN for column in board.columns)
        and len(feed.headings) == len(WIDTHS)
        and all(len(each) == len(WIDTHS) for each in feed.rows.values())
        and all(len(row.gauges) in (0, len(board.columns)) for row in rows)
    )


def _nearest(width: int) -> int:
    """The place among the widths of the widest that fits."""
    return max(sum(each <= width for each in WIDTHS) - 1, 0)


def _fitted(line: Sequence[Span], width: int) -> Line:
    spans = []
    for span in line:
        spans.append(span._replace(text=span.text[:width]))
        width -= len(spans[-1].text)
    return spans
