"""The Log pane: the latest lines at the foot, and any of them open to its sum."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, takewhile

from screens.panes.content import LogLine, PaneContent
from screens.panes.units import in_feet
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import width_of, wrap
from tracker.engine.log.entries import Attacked, Ruled
from tracker.engine.numbers import percent
from tracker.engine.views.elements import Line, line


def text_of(shown: LogLine, feet: bool) -> str:
    """The GM's own words are never converted."""
    is_the_gms = shown.entry is not None and isinstance(shown.entry.event, Ruled)
    return in_feet(shown.text) if feet and not is_the_gms else shown.text


def short_of_the_verdict(
    log: Callable[[int], Sequence[LogLine]], count: int, verdict: str
) -> Sequence[LogLine]:
    """The latest lines, for a screen whose prompt gives the verdict just below them."""
    if verdict and (lines := log(count + 1)) and lines[-1].text == verdict:
        return lines[:-1]
    return log(count)


def opened(shown: LogLine) -> list[Line]:
    """A line with the working behind it."""
    lines = [line(shown.text, "strong")]
    entry = shown.entry
    if entry and isinstance(entry.event, Attacked):
        lines.append(line(f"Its chance of hitting was {percent(entry.event.chance)}", "dim"))
    for total in entry.sums if entry else ():
        heading, *terms = total.lines()
        lines += [line(heading, "accent"), *map(line, terms)]
    if entry:
        told = f"Players read: {entry.public}" if entry.public else "Players do not see this"
        lines.append(line(told, "dim"))
    return lines


def _indent(lines: Sequence[LogLine]) -> int:
    return 1 + max((width_of(each.when) + 2 for each in lines if each.when), default=0)


class LogPane:
    def __init__(self) -> None:
        # Both count back from the latest line.
        self.cursor = 0
        self.foot = 0
        self.box = Box(0, 0, 0, 0)  # Where it was last drawn.

    def move(self, lines: int) -> None:
        self.cursor = max(0, self.cursor - lines)

    def current(self, log: Callable[[int], Sequence[LogLine]]) -> LogLine | None:
        lines = log(self.cursor + 1)
        return lines[0] if lines else None

    def count_in_view(self, lines: Sequence[LogLine], feet: bool) -> int:
        """How many of these latest lines show in full."""
        width = max(1, self.box.width - _indent(lines) - 1)
        heights = (len(wrap(text_of(each, feet), width)) for each in reversed(lines))
        return len(list(takewhile(lambda rows: rows <= self.box.height, accumulate(heights))))

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        content: PaneContent,
        is_focused: bool,
        on_click: Callable[[int], object],
    ) -> None:
        self.box = box
        latest_first = content.log(max(self.cursor, self.foot) + box.height)[::-1]
        indent = _indent(latest_first)

        def parts_of(index: int) -> list[str]:
            text = text_of(latest_first[index], content.feet)
            return wrap(text, box.width - indent - 1)[: box.height]

        self._scroll_to_cursor(len(latest_first), box.height, parts_of)
        in_view = range(self.foot, min(self.foot + box.height, len(latest_first)))
        rows = [
            (index, part, number == 0)
            for index in reversed(in_view)
            for number, part in enumerate(parts_of(index))
        ]
        for number, (index, part, is_first) in enumerate(rows[-box.height :]):
            row, shown = box.row(number), latest_first[index]
            canvas.write(row.x + 1, row.y, shown.when if is_first else "", "faint")
            canvas.write(row.x + indent, row.y, part, shown.tone)
            canvas.on_click(row, partial(on_click, index))
            if is_focused and index == self.cursor:
                canvas.write(row.x, row.y, "›", "accent")
                canvas.shade(row, "selected")

    def _scroll_to_cursor(
        self, count: int, rows: int, parts_of: Callable[[int], list[str]]
    ) -> None:
        self.cursor = max(0, min(self.cursor, count - 1))
        self.foot = max(min(self.foot, self.cursor), self.cursor - rows + 1)
        while count and sum(len(parts_of(i)) for i in range(self.foot, self.cursor + 1)) > rows:
            self.foot += 1
