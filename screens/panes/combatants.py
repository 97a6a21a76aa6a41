"""The Combatants pane: points and pools, as gauges with figures."""

from collections.abc import Sequence
from typing import NamedTuple

from screens.panes.content import is_standing, tags_of
from screens.toolkit.drawing.canvas import Box, Canvas
from tracker.engine.numbers import round_down, round_half_up, round_up
from tracker.engine.views.board import Token
from tracker.engine.views.elements import Column, Gauge

FIGURE_WIDTH = 6
LONGER_BAR = 2
TAGS_WIDTH = 14
WIDEST_GAP = 3


class PlacedColumn(NamedTuple):
    """A column with its place in the pane. A bar with room has its figure beside it."""

    column: Column
    x: int
    bar_width: int
    width: int


def wanted_width(columns: Sequence[Column]) -> int:
    bars = sum(column.shape == "bar" for column in columns)
    return sum(column.width + 1 for column in columns) + bars * (FIGURE_WIDTH + LONGER_BAR) + 1


def place_columns(columns: Sequence[Column], x: int, width: int) -> list[PlacedColumn]:
    spare = width - 1 - sum(column.width + 1 for column in columns)
    bars = sum(column.shape == "bar" for column in columns) or 1
    figures = FIGURE_WIDTH if spare >= bars * FIGURE_WIDTH else 0
    longer = max(0, min(LONGER_BAR, spare // bars - figures))
    unused = spare - bars * (figures + longer) - TAGS_WIDTH
    gap = max(1, min(WIDEST_GAP, 1 + unused // max(1, len(columns))))
    placed, right = [], x + width - 1
    x += 1
    for column in columns:
        is_bar = column.shape == "bar"
        bar_width = column.width + longer if is_bar else column.width
        full_width = bar_width + figures if is_bar else bar_width
        if x + full_width > right:
            break
        placed.append(PlacedColumn(column, x, bar_width, full_width))
        x += full_width + gap
    return placed


def draw_headings(canvas: Canvas, y: int, placed: list[PlacedColumn]) -> None:
    for column, x, bar_width, width in placed:
        label = column.label[:bar_width]
        label = label.rjust(width) if column.shape == "figure" else label
        canvas.write(x + width - bar_width, y, label, "dim")


def draw_gauges(
    canvas: Canvas, row: Box, placed: list[PlacedColumn], token: Token, gauges: Sequence[Gauge]
) -> None:
    tags = ", ".join(tags_of(token))
    if not is_standing(token) or not gauges:
        style = "warn" if is_standing(token) else "faint"
        canvas.write(row.x + 1, row.y, tags, style, row.width - 2)
        return
    for place, gauge in zip(placed, gauges, strict=False):
        _draw_gauge(canvas, row.y, place, gauge)
    x = placed[-1].x + placed[-1].width + 1 if placed else row.x + 1
    if row.right - x >= 6:
        canvas.write(x, row.y, tags, "warn", row.right - x)
    elif tags:
        # There is no room for the words, which the sheet's title gives.
        canvas.write(row.right - 1, row.y, "…", "warn bold")


def _draw_gauge(canvas: Canvas, y: int, place: PlacedColumn, gauge: Gauge) -> None:
    column, x, bar_width, width = place
    if column.shape == "pips" and 0 < gauge.most <= width:
        full = max(0, min(round_down(gauge.value), width))
        x = canvas.write(x, y, "●" * full, "accent" if gauge.tone == "plain" else gauge.tone)
        canvas.write(x, y, "○" * (round_up(gauge.most) - full), "faint")
    elif column.shape == "bar" and gauge.most > 0:
        if figure_width := width - bar_width:
            text = gauge.text.rjust(figure_width - 1)
            canvas.write(x, y, text, gauge.tone if gauge.value else "dim", figure_width - 1)
        tone = "good" if gauge.tone == "plain" else gauge.tone
        canvas.write(x + figure_width, y, "·" * bar_width, "faint")
        canvas.write(x + figure_width, y, bar(gauge.value / gauge.most, bar_width), f"{tone} bold")
    elif column.shape == "bar":
        canvas.write(x, y, gauge.text.rjust(min(width, FIGURE_WIDTH - 1)), "dim", width)
    else:
        canvas.write(x, y, gauge.text.rjust(width), gauge.tone, width)


def bar(share: float, width: int) -> str:
    """The filled part of a bar, to the nearest half cell. It is empty only if the pool is."""
    halves = max(round_half_up(min(share, 1) * width * 2), 1) if share > 0 else 0
    return "━" * (halves // 2) + "╸" * (halves % 2)
