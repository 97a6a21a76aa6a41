"""A forecast, drawn: each side's chance, each fighter's fate, and how long the fights last."""

from screens.toolkit.drawing.borders import draw_frames, draw_title, scroll_note
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, width_of
from screens.toolkit.drawing.theme import side_style
from tracker.analysis.forecast import Estimate, Fate, Forecast
from tracker.engine.numbers import percent, round_half_up, round_up
from tracker.engine.views.elements import Span

MOST_NAME = 18
MOST_SIDES = 6
LEAST_HISTOGRAM = 10
WIDEST_COLUMN = 15
FIGURE = len(">99.9%")
INTERVAL = len("99.5% to >99.9%")
FATE_LEGEND = [Span("█ dead  ", "bad"), Span("░ out", "warn")]


class ForecastPanes:
    def __init__(self) -> None:
        self.top = 0

    def scroll(self, rows: int) -> None:
        self.top = max(0, self.top + rows)

    def draw(self, canvas: Canvas, box: Box, forecast: Forecast) -> None:
        gap = 2 if box.height > 30 else 1  # A tall screen has room to breathe.
        rows = _outcomes(forecast)
        sides, below = box.one_above_the_other(len(rows) * gap + 1 + gap)
        fighters, lengths = _halves(below, len(forecast.fates) * gap + 3)
        draw_frames(canvas, [sides, fighters, lengths])
        draw_title(canvas, sides, "Who wins", aside="▒ 95% interval")
        names = min(MOST_NAME, max(width_of(label) for label, _, _ in rows))
        for number, (label, estimate, style) in enumerate(rows):
            row = sides.inset(2, gap).row(number * gap)
            canvas.write(row.x, row.y, label, style, names)
            if forecast.fights:
                _draw_chance(canvas, _after(row, names + 1), estimate, style)
        self._draw_fighters(canvas, fighters, forecast, gap)
        _draw_lengths(canvas, lengths, forecast)

    def _draw_fighters(self, canvas: Canvas, frame: Box, forecast: Forecast, gap: int) -> None:
        fates, sides, inside = forecast.fates, list(forecast.wins), frame.inset(2, 1)
        gap = gap if len(fates) * gap < inside.height else 1
        rows = (inside.height - 1) // gap
        self.top = max(0, min(self.top, len(fates) - rows))
        aside = scroll_note(self.top, max(0, len(fates) - rows - self.top))
        draw_title(canvas, frame, "Who dies", aside=aside)
        canvas.wheels.append((frame, self.scroll))
        names = min(MOST_NAME, inside.width // 3, max(width_of(fate.name) for fate in fates))
        x = canvas.write(inside.x + names + 1, inside.y, "Dies".rjust(FIGURE), "dim")
        canvas.write_line(x + 1, inside.y, FATE_LEGEND, inside.right - x - FIGURE - 2)
        canvas.write_right(inside.right, inside.y, "Stands", "dim")
        for number, fate in enumerate(fates[self.top : self.top + rows]):
            row = inside.row(1 + number * gap)
            canvas.write(
                row.x, row.y, fit_name(fate.name, names), side_style(sides.index(fate.side))
            )
            if forecast.fights:
                _draw_fate(canvas, _after(row, names + 1), fate)


def _halves(box: Box, first_height: int) -> tuple[Box, Box]:
    """One above the other if that leaves the second enough rows, or else side by side."""
    upper, lower = box.one_above_the_other(first_height)
    if lower.height >= LEAST_HISTOGRAM:
        return upper, lower
    return box.side_by_side(box.width * 3 // 5)


def _after(row: Box, cells: int) -> Box:
    return row._replace(x=row.x + cells, width=row.width - cells)


def _outcomes(forecast: Forecast) -> list[tuple[str, Estimate, str]]:
    rows = [(side, each, side_style(n)) for n, (side, each) in enumerate(forecast.wins.items())]
    if len(rows) > MOST_SIDES:
        rows = sorted(rows, key=lambda row: -row[1].chance)[:MOST_SIDES]
    others = {"Nobody left": forecast.draws} if forecast.draws else {}
    for label, count in (others | {"Unfinished": forecast.unfinished}).items():
        rows.append((label, Estimate.of(count, forecast.fights), "dim"))
    return rows


def _draw_chance(canvas: Canvas, row: Box, estimate: Estimate, style: str) -> None:
    chance, low, high = estimate
    x = canvas.write(row.x, row.y, percent(chance).rjust(FIGURE), "strong") + 1
    width = row.right - x - INTERVAL - 1
    sure, possible = round_half_up(low * width), round_half_up(high * width)
    canvas.write(x, row.y, "·" * width, "frame")
    canvas.write(x, row.y, ("█" * sure).ljust(possible, "▒"), style)
    canvas.write_right(row.right, row.y, f"{percent(low)} to {percent(high)}", "dim")


def _draw_fate(canvas: Canvas, row: Box, fate: Fate) -> None:
    x = canvas.write(row.x, row.y, percent(fate.dies.chance).rjust(FIGURE), "strong") + 1
    width = row.right - x - FIGURE - 1
    dead = round_half_up(fate.dies.chance * width)
    fallen = max(dead, round_half_up((1 - fate.standing) * width))
    x = canvas.write(x, row.y, "█" * dead, "bad")
    x = canvas.write(x, row.y, "░" * (fallen - dead), "warn")
    canvas.write(x, row.y, "·" * (width - fallen), "good")
    canvas.write_right(row.right, row.y, percent(fate.standing))


def _draw_lengths(canvas: Canvas, frame: Box, forecast: Forecast) -> None:
    """A column for each band of rounds, with its first round beneath it where there is room."""
    inside, median = frame.inset(2, 1), forecast.length_at(0.5)
    aside = forecast.spread if frame.width > 70 else f"median {median}"
    draw_title(canvas, frame, "Rounds", aside=aside if median else "")
    if not (bands := forecast.histogram(inside.width // 2)):
        return
    pitch = min(WIDEST_COLUMN, inside.width // len(bands))
    tallest, rows = max(count for _, count in bands), inside.height - 2
    free = inside.x
    for number, (band, count) in enumerate(bands):
        x = inside.x + number * pitch
        halves = round_up(2 * rows * count / tallest)
        glyphs = "█" * (halves // 2) + "▄" * (halves % 2)
        for up, glyph in enumerate(glyphs):
            canvas.write(x, inside.bottom - 2 - up, glyph * (pitch - 1), "side3")
        if count and pitch > len(share := percent(forecast.share(count))):
            canvas.write(x, inside.bottom - 2 - len(glyphs), share.center(pitch - 1), "dim")
        if free <= x <= inside.right - len(str(band[0])):
            free = canvas.write(x, inside.bottom - 1, str(band[0]).center(pitch - 1), "dim") + 1
