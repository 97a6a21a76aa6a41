"""The players' view as plain text, with nothing cut short."""

from collections.abc import Iterator

from screens.panes.camera import Camera
from screens.panes.content import Overlay, PaneContent, bracketed, is_standing, state_of
from screens.panes.map import draw_map
from screens.panes.sheet import sheet_title
from screens.panes.units import in_feet
from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.drawing.cells import padded, width_of
from tracker.engine.text import printable
from tracker.engine.views.board import Token
from tracker.engine.views.elements import Line
from tracker.engine.views.tally import side_ahead, tally, tally_words
from tracker.store.sharing.feed import FeedView

TIMELINE_WIDTH = 20
MAP_WIDTH, MAP_HEIGHT, DIAGRAM_HEIGHT = 72, 16, 10
LOG_LINES = 40


def feed_as_text(feed: FeedView, feet: bool | None = None) -> str:
    board = feed.board
    feet = board.in_feet if feet is None else feet
    parts = [
        [" · ".join([feed.name, board.system, board.clock])],
        list(_tally(feed)),
        list(_timeline(feed)),
        [_plain(each) for each in board.pending],
        _map(feed, feet),
        *(list(_sheet(feed, token)) for token in board.tokens),
        [f"{each.when:<7} {each.text}" for each in feed.log[-LOG_LINES:]],
        [f"{mark} {text}" for mark, text in (("■", board.verdict), ("?", feed.question)) if text],
    ]
    text = "\n\n".join(
        "\n".join(printable(line).rstrip() for line in part) for part in parts if part
    )
    return in_feet(text) if feet else text


def _plain(line: Line) -> str:
    return "".join(span.text for span in line)


def _tally(feed: FeedView) -> Iterator[str]:
    for each in tally(feed.board):
        yield bracketed(feed.board, each.side, each.side) + _plain(tally_words(each))
    if ahead := side_ahead(feed.board):
        yield f"{ahead} ahead"


def _timeline(feed: FeedView) -> Iterator[str]:
    board = feed.board
    if not board.tokens:
        yield "Nobody is here yet"
        return
    names = max(width_of(token.name) for token in board.tokens)
    sides = max(width_of(token.side) for token in board.tokens)
    yield " " * (names + sides + 8) + _plain(feed.heading(TIMELINE_WIDTH))
    for token in board.tokens:
        cells = [
            f"{'▶' if token.id == board.turn else ' '} {token.mark} {padded(token.name, names)}",
            padded(token.side, sides),
            padded(_plain(feed.row(token.id, TIMELINE_WIDTH).timeline), TIMELINE_WIDTH),
            ", ".join(state_of(token)),
        ]
        yield "  ".join(cells)
    if board.legend:
        yield "  " + "  ".join(f"{glyph} {meaning}" for glyph, meaning in board.legend.items())


def _map(feed: FeedView, feet: bool) -> list[str]:
    board = feed.board
    if not (board.tokens and board.has_map):
        return []
    canvas = Canvas(MAP_WIDTH, MAP_HEIGHT if board.unit else DIAGRAM_HEIGHT)
    active = next((token for token in board.tokens if token.id == board.turn), None)
    content = PaneContent(feed, lambda count: (), active, Overlay(), feet, has_colour=False)
    rings = [
        ring
        for token in filter(is_standing, board.tokens)
        for ring in feed.detail(token.id).rings
        if ring.kind == "reach" or token is active
    ]
    draw_map(canvas, canvas.box, content, Camera(), rings, select=lambda token_id: None)
    unit = "feet" if feet and board.unit == "metres" else board.unit
    title = " · ".join(filter(None, ["Map", unit, board.scene]))
    rows = "\n".join(row.rstrip() for row in canvas.text().split("\n")).strip("\n")
    return [title, *rows.split("\n")]


def _sheet(feed: FeedView, token: Token) -> Iterator[str]:
    gauges, sheet = feed.row(token.id, TIMELINE_WIDTH).gauges, feed.detail(token.id).sheet
    if not gauges and not sheet:
        return
    yield sheet_title(token)
    if gauges:
        readings = zip(feed.board.columns, gauges, strict=True)
        yield "  " + " · ".join(f"{column.label} {gauge.text}" for column, gauge in readings)
    yield from (f"  {_plain(line)}" for line in sheet)
