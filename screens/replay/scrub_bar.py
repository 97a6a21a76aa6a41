"""The whole fight in one line, with its key moments."""

from collections.abc import Callable, Collection

from screens.toolkit.drawing.canvas import Box, Canvas
from tracker.analysis.recording import Mark
from tracker.analysis.replay_cursor import Cursor
from tracker.engine.views.elements import Span
from tracker.engine.views.timeline_marks import FALLEN, WOUNDED

MARKS: dict[Mark, Span] = {
    "wound": Span(WOUNDED, "warn"),
    "fall": Span(FALLEN, "bad"),
    "exit": Span("→", "warn"),
    "boost": Span("▲", "good"),
}
BOOKMARK = Span("◆", "accent")
HERE = Span("●", "strong")

LEGEND = [
    part
    for name, span in [("here", HERE), *MARKS.items(), ("bookmark", BOOKMARK)]
    for part in (span, Span(f" {name}   "))
]


def draw_scrub_bar(
    canvas: Canvas,
    row: Box,
    cursor: Cursor,
    bookmarked: Collection[int],
    go: Callable[[int], object],
) -> None:
    here = cursor.cell_of(cursor.position, row.width)
    bookmarks = {cursor.cell_of(position, row.width): position for position in bookmarked}
    canvas.write(row.x, row.y, "━" * here, "side0")
    canvas.write(row.x + here, row.y, "·" * (row.width - here), "faint")
    for cell, mark in enumerate(cursor.scrub_marks(row.width)):
        if shown := BOOKMARK if cell in bookmarks else mark and MARKS[mark]:
            canvas.write(row.x + cell, row.y, *shown)
    canvas.write(row.x + here, row.y, *HERE)

    def click(x: int, y: int) -> None:
        go(bookmarks.get(x - row.x, cursor.position_of(x - row.x, row.width)))

    canvas.clicks.append((row, click))
