"""The Combatants pane: how hurt each fighter is, their points and pools, and their conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from screens.panes.content import is_standing, tags_of
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, width_of
from tracker.engine.numbers import round_down, round_half_up, round_up
from tracker.engine.severity import Severity
from tracker.engine.views.board import Token
from tracker.engine.views.elements import Column, Gauge

FIGURE_WIDTH = 6
LONGER_BAR = 2
# A margin, and the longest word for a severity.
WOUNDS_WIDTH = 8
# For conditions and wounds in words, before any spare column is shown.
NOTES_WIDTH = 18
LEAST_FOR_WOUNDS = 10
WIDEST_GAP = 2
SEVERITY_STYLES: dict[Severity, str] = {
    "none": "faint",
    "mending": "plain",
    "light": "warn",
    "wounded": "warn bold",
    "serious": "bad bold",
    "grave": "bad bold reverse",
}


class PlacedColumn(NamedTuple):
    """A column with its place in the pane. A bar with room has its figure beside it."""

    column: Column
    x: int
    bar_width: int
    width: int

    @property
    def right(self) -> int:
        return self.x + self.width


def least_width(columns: Sequence[Column]) -> int:
    """For the severity, and the columns that are not spare."""
    return WOUNDS_WIDTH + sum(column.width + 1 for column in columns if not column.spare)


def wanted_width(columns: Sequence[Column]) -> int:
    bars = sum(column.shape == "bar" for column in columns)
    figures = sum(column.width + 1 for column in columns) + bars * (FIGURE_WIDTH + LONGER_BAR)
    return WOUNDS_WIDTH + figures + NOTES_WIDTH


def notes_width(token: Token) -> int:
    return width_of(f" {', '.join(tags_of(token))}  {'; '.join(token.wounds)} ")


def place_columns(columns: Sequence[Column], x: int, width: int) -> list[PlacedColumn]:
    spare = width - wanted_width(columns)
    gap = WIDEST_GAP if spare >= len(columns) else 1
    placed: list[PlacedColumn] = []
    right = x + width
    x += WOUNDS_WIDTH + gap
    for column in columns:
        # A bar that comes first is the only reading of health, so its figure outranks the notes.
        grows = column.shape == "bar" and spare >= (0 if placed else -NOTES_WIDTH)
        bar_width = column.width + LONGER_BAR if grows else column.width
        full_width = bar_width + FIGURE_WIDTH if grows else bar_width
        if x + full_width > (right - NOTES_WIDTH if column.spare else right):
            break
        placed.append(PlacedColumn(column, x, bar_width, full_width))
        x += full_width + gap
    return placed


def draw_headings(canvas: Canvas, row: Box, placed: list[PlacedColumn]) -> None:
    canvas.write(row.x + 1, row.y, "Wounds", "dim")
    for column, x, bar_width, width in placed:
        label = column.label[:bar_width]
        label = label.rjust(width) if column.shape == "figure" else label
        canvas.write(x + width - bar_width, row.y, label, "dim")


def draw_state(
    canvas: Canvas, row: Box, placed: list[PlacedColumn], token: Token, gauges: Sequence[Gauge]
) -> None:
    """Conditions that need the room take it from the last figures of their own row."""
    tags = tags_of(token)
    if not is_standing(token):
        _draw_notes(canvas, row, row.x + 1, token, "dim")
        return
    word = "-" if token.severity == "none" else token.severity
    canvas.write(row.x + 1, row.y, word, SEVERITY_STYLES[token.severity])
    needed = width_of(", ".join(tags)) + 1 if tags else 0
    x = row.x + WOUNDS_WIDTH
    for place, gauge in zip(placed, gauges, strict=False):
        if place.right + needed > row.right and place is not placed[0]:
            break
        _draw_gauge(canvas, row.y, place, gauge)
        x = place.right
    gap = 2 if row.right - x > needed + LEAST_FOR_WOUNDS else 1
    _draw_notes(canvas, row, x + gap, token, "accent bold")


def _draw_notes(canvas: Canvas, row: Box, x: int, token: Token, style: str) -> None:
    """The status and conditions, and then the wounds in the game's words if there is room."""
    if tags := tags_of(token):
        x = canvas.write(x, row.y, _tags_in(tags, row.right - x), style) + 2
    if wounds := _as_many_as_fit(token.wounds, row.right - x, "; ", "; {} more"):
        canvas.write(x, row.y, wounds, "warn" if is_standing(token) else "faint")


def _tags_in(tags: Sequence[str], width: int) -> str:
    """The first is cut short if it must be, but the rest are always counted."""
    more = f" +{len(tags) - 1}" if len(tags) > 1 else ""
    cut = fit(fit(tags[0], width - len(more)) + more, width)
    return _as_many_as_fit(tags, width, ", ", " +{}") or cut


def _as_many_as_fit(items: Sequence[str], width: int, between: str, rest: str) -> str:
    """Whole items, and a count of the rest. It is empty if not even one fits."""
    for count in range(min(len(items), width), 0, -1):
        more = rest.format(len(items) - count) if count < len(items) else ""
        if width_of(text := between.join(items[:count]) + more) <= width:
            return text
    return ""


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
