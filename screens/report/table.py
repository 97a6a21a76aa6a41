"""The report's table: a row for each fighter, with as many columns as fit."""

from collections.abc import Sequence

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, width_of
from tracker.analysis.report import FighterRecord, Report
from tracker.engine.numbers import round_half_up

GAP = 2
LUCK_CELLS = 8  # To each side of the middle.
BAR_WIDTH = 2 * LUCK_CELLS + 1
# In hits. Without it, half a hit's bad luck could fill the bar.
LEAST_EXTREME_LUCK = 3
BAR = ""  # The heading of the column for the luck bars.
ORDER = ("Fate", "Hits", "Struck", "Expected", "Luck", BAR, "Injuries")
OF_LUCK = ("Expected", "Luck", BAR)
EXTRAS = ("Struck", "Expected", BAR)  # Each is shown only if it cuts nobody's injuries short.
FATE_STYLES = {"active": "plain", "fleeing": "warn", "escaped": "dim"}


class Figures:
    """The columns to the right of the names."""

    def __init__(self, report: Report, width: int) -> None:
        self.extreme = max(LEAST_EXTREME_LUCK, *(abs(each.luck) for each in report.fighters))
        self.fallen_in = {each.name: each.round for each in report.write_up.exits}
        rows = [self._cells(each) for each in report.fighters]
        widths = {key: max(len(key), *(width_of(row[key]) for row in rows)) for key in ORDER}
        widths[BAR] = BAR_WIDTH
        possible = [key for key in ORDER if report.write_up.has_luck or key not in OF_LUCK]
        shown = [key for key in possible if key not in EXTRAS]
        for extra in EXTRAS:
            if sum(widths[key] + GAP for key in [*shown, extra]) - GAP <= width:
                shown.append(extra)
        self.widths = {key: widths[key] for key in possible if key in shown}

    def _cells(self, record: FighterRecord) -> dict[str, str]:
        number = None if record.removed else self.fallen_in.get(record.name)
        return {
            "Fate": f"{record.fate} R{number}" if number else record.fate,
            "Hits": f"{record.hits} of {record.attacks}" if record.attacks else "",
            "Struck": f"{record.struck} of {record.attacked}" if record.attacked else "",
            "Expected": f"{record.expected:.1f}" if record.attacks else "",
            "Luck": record.luck_in_words,
            BAR: "",
            "Injuries": "; ".join(record.wounds),
        }

    def draw_headings(self, canvas: Canvas, row: Box) -> None:
        for heading, box in self._boxes(row):
            canvas.write(box.x, box.y, heading, "dim", box.width)

    def draw(self, canvas: Canvas, row: Box, record: FighterRecord) -> None:
        cells = self._cells(record)
        styles = {"Fate": FATE_STYLES.get(record.status, "bad"), "Injuries": "warn"}
        for heading, box in self._boxes(row):
            if heading == BAR:
                self._draw_luck(canvas, box, record)
            else:
                text = fit(cells[heading], box.width)
                canvas.write(box.x, box.y, text, styles.get(heading, "plain"))

    def _boxes(self, row: Box) -> Sequence[tuple[str, Box]]:
        boxes, x = [], row.x
        for heading, width in self.widths.items():
            if x < row.right:
                boxes.append((heading, Box(x, row.y, min(width, row.right - x), 1)))
            x += width + GAP
        return boxes

    def _draw_luck(self, canvas: Canvas, box: Box, record: FighterRecord) -> None:
        """A bar to the left for bad luck, and to the right for good."""
        cells = round_half_up(LUCK_CELLS * abs(record.luck) / self.extreme)
        middle = box.x + LUCK_CELLS
        canvas.write(middle, box.y, "│", "frame")
        start, style = (middle + 1, "good") if record.luck > 0 else (middle - cells, "bad")
        canvas.write(start, box.y, "■" * cells, "faint" if record.fortune == "fair" else style)
