"""A view frozen as plain JSON, which can be shown with no state and no rules behind it.

It holds what the players' feed does, laid out so that one differs little from the next.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tracker.analysis.recording import Trail, View
from tracker.engine.history.diff import Snapshot
from tracker.engine.json_text import to_json
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model
from tracker.engine.validation import validated
from tracker.engine.views.board import Token, hurt_in_words
from tracker.engine.views.elements import Line, Span
from tracker.engine.views.tally import tally, tally_words
from tracker.store.sharing import feed


class _Part(NamedTuple):
    value: Any
    frozen: Any


class _Trails(Model):
    trails: list[Trail]


class Freezer:
    """Freezes one view after another, with timelines of these widths.

    A part that is as it was in the last view is shared with it, so that neither the work nor the
    comparing of two views grows with what lies still on the map.
    """

    def __init__(self, widths: Sequence[int]) -> None:
        self.widths = widths
        self._last: dict[tuple[str, str], _Part] = {}
        self._parts: dict[tuple[str, str], _Part] = {}

    def freeze(
        self, view: View, trails: Sequence[Trail], figures: Snapshot | None = None
    ) -> Snapshot:
        """`figures` are any that the caller has frozen already, by their tokens' ids."""
        ready = figures or {}
        self._last, self._parts = self._parts, {}
        tokens = sorted(view.board.tokens, key=lambda token: (len(token.id), token.id))
        return {
            "board": self._frozen("board", view.board._replace(tokens=[])._asdict()),
            "tally": [plain(tally_words(side)) for side in tally(view.board)],
            "order": [token.id for token in view.board.tokens],
            "headings": {str(width): plain(_joined(view.heading(width))) for width in self.widths},
            "figures": {e.id: ready.get(e.id) or self._figure(view, e) for e in tokens},
            "trails": plain(trails),
        }

    def _figure(self, view: View, token: Token) -> Snapshot:
        rows = {str(width): view.row(token.id, width) for width in self.widths}
        parts = {
            "token": token,
            "hurt": hurt_in_words(token),
            "timelines": {width: _joined(row.timeline) for width, row in rows.items()},
            "gauges": rows[str(self.widths[0])].gauges,
            "detail": view.detail(token.id),
        }
        return self._frozen(f"figure {token.id}", parts)

    def _frozen(self, owner: str, parts: Mapping[str, Any]) -> Snapshot:
        for name, value in parts.items():
            part = self._last.get((owner, name))
            if part is None or part.value != value:
                part = _Part(value, plain(value))
            self._parts[owner, name] = part
        return {name: self._parts[owner, name].frozen for name in parts}


def thaw(frozen: Snapshot) -> feed.FeedView:
    """It is read as a feed, since whoever wrote it is not trusted."""
    figures, widths = frozen["figures"], [str(width) for width in feed.WIDTHS]
    content = {
        "lunge_feed": feed.FORMAT,
        "name": "",
        "board": {**frozen["board"], "tokens": [figures[e]["token"] for e in frozen["order"]]},
        "headings": [frozen["headings"][width] for width in widths],
        "rows": {
            token: [(figure["timelines"][width], figure["gauges"]) for width in widths]
            for token, figure in figures.items()
        },
        "details": {token: figure["detail"] for token, figure in figures.items()},
        "log": [],
        "question": None,
    }
    return feed.FeedView(to_json(content))


def trails_in(frozen: Snapshot) -> list[Trail]:
    return validated(_Trails, {"trails": frozen.get("trails")}).trails


def _joined(line: Line) -> Line:
    runs = groupby(line, key=lambda span: span.tone)
    return [Span("".join(span.text for span in run), tone) for tone, run in runs]


def plain(value: Any) -> Any:
    """Named tuples keep their names, but for the two that are short and everywhere."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, Span | Point):
        return list(value)
    fields = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(fields, Mapping):
        return {key: plain(item) for key, item in fields.items()}
    return [plain(item) for item in value]
