"""The map cursor: choosing a point, with a preview of what would happen there."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from screens.panes.units import length
from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.keys import Hint
from screens.toolkit.modes.mode import Mode, ModeArea
from tracker.engine.errors import Refusal
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.views.choices import Aim, Preview
from tracker.engine.views.elements import Span

if TYPE_CHECKING:
    from screens.panes.screen import PanesScreen

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
LETTERS = {"h": "left", "l": "right", "k": "up", "j": "down"}
STRIDE = 4


def rectangle_preview(
    command: str, corner: Point, opposite: Point, unit: str | None, feet: bool
) -> Preview:
    left, top, right, bottom = Rect.around([corner, opposite])
    outline = [Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)]
    size = " by ".join(length(side, unit, feet) for side in (right - left, bottom - top))
    return Preview(command, size, [*outline, outline[0]])


class MapCursor(Mode):
    """`accept` is handed the point and its preview."""

    def __init__(
        self, screen: "PanesScreen", aim: Aim, accept: Callable[[Point, Preview], object]
    ) -> None:
        super().__init__(screen)
        self.panes = screen.panes
        self.in_units = screen.in_units
        self.aim, self.accept = aim, accept
        self.stops = aim.stops()
        legal = (index for index, stop in enumerate(self.stops) if not aim.preview(stop.at).refusal)
        self.stop = next(legal, 0) if self.stops else -1
        self.move_to(self.stops[self.stop].at if self.stops else self.panes.camera.centre)

    def move_to(self, point: Point) -> None:
        self.point = point.quantised()
        self.preview = self.aim.preview(self.point)

    def _visit(self, stop: int) -> None:
        self.stop = stop % len(self.stops)
        self.move_to(self.stops[self.stop].at)

    def press(self, key: str) -> bool:
        direction = LETTERS.get(key.lower(), key.removeprefix("shift+"))
        if key in ("escape", "backspace"):
            self.screen.close()
        elif key == "enter":
            self._accept()
        elif direction in DIRECTIONS:
            is_stride = key.isupper() or key.startswith("shift+")
            self._nudge(*DIRECTIONS[direction], STRIDE if is_stride else 1)
        elif key in ("tab", "shift+tab") and self.stops:
            self._visit(self.stop + (1 if key == "tab" else -1))
        elif key in list("123456789"[: len(self.stops)]):
            self._visit(int(key) - 1)
        elif key in ("+", "-"):
            self.panes.camera.zoom(1 if key == "-" else -1)
        elif key == "#":
            self.panes.toggle_overview()
        return key not in ("?", "f1")

    def _nudge(self, across: int, down: int, times: int) -> None:
        """Move on a grid of round numbers, which is finer when the map is closer."""
        step = self.panes.camera.step
        x, y = self.point
        if across:
            x = (round(x / step) + across * times) * step
        if down:
            y = (round(y / step) + down * times) * step
        self.move_to(Point(x, y))

    def click(self, point: Point) -> None:
        """The first click previews, and a second in the same place accepts."""
        if point == self.point:
            self._accept()
        else:
            self.move_to(point)

    def _accept(self) -> None:
        if self.preview.refusal:
            raise Refusal(self.preview.refusal)
        self.accept(self.point, self.preview)

    def hints(self) -> list[Hint]:
        places = [Hint("tab", "next place")] if len(self.stops) > 1 else []
        return [
            Hint("←↑↓→", "aim"),
            *places,
            Hint("+-", "zoom"),
            Hint("enter", "here"),
            Hint("backspace", "back"),
        ]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        x, y, width, _ = room.prompt
        preview = self.preview
        is_at_stop = self.stop >= 0 and self.stops[self.stop].at.quantised() == self.point
        place = self.in_units(self.stops[self.stop].label) if is_at_stop else ""
        place = place or f"{round(self.point.x, 2):g},{round(self.point.y, 2):g}"
        count = f"  {self.stop + 1} of {len(self.stops)}" if is_at_stop else ""
        first = [Span(self.aim.title, "strong"), Span(f"  {place}", "accent"), Span(count, "dim")]
        canvas.write_line(x, y, first, width)
        second = [Span(self.in_units(preview.text))]
        if problem := preview.refusal or preview.warning:
            second.append(Span(f"  ! {self.in_units(problem)}", "warn"))
        canvas.write_line(x, y + 1, second[-1:] if preview.refusal else second, width)
