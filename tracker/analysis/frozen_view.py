"""A view frozen as plain JSON, which can be shown with no state and no rules behind it.

It holds what the players' feed does, laid out so that one differs little from the next.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from tracker.analysis.recording import Trail, View
from tracker.engine.history.diff import Snapshot
from tracker.engine.json_text import to_json
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model
from tracker.engine.validation import validated
from tracker.engine.views.elements import Line, Span
from tracker.store.sharing import feed


class _Trails(Model):
    trails: list[Trail]


def freeze(view: View, trails: Sequence[Trail], widths: Sequence[int]) -> Snapshot:
    """With timelines of these widths."""
    figures = {}
    for token in sorted(view.board.tokens, key=lambda token: (len(token.id), token.id)):
        rows = {str(width): view.row(token.id, width) for width in widths}
        figures[token.id] = {
            "token": token,
            "timelines": {width: _joined(row.timeline) for width, row in rows.items()},
            "gauges": rows[str(widths[0])].gauges,
            "detail": view.detail(token.id),
        }
    frozen: Snapshot = _plain(
        {
            "board": view.board._replace(tokens=[]),
            "order": [token.id for token in view.board.tokens],
            "headings": {str(width): _joined(view.heading(width)) for width in widths},
            "figures": figures,
            "trails": trails,
        }
    )
    return frozen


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


def _plain(value: Any) -> Any:
    """Named tuples keep their names, but for the two that are short and everywhere."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, Span | Point):
        return list(value)
    fields = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(fields, Mapping):
        return {key: _plain(item) for key, item in fields.items()}
    return [_plain(item) for item in value]
