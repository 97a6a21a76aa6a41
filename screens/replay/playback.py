"""A recording on screen: the panes at the cursor, the scrub bar, and playing."""

from collections.abc import Collection, Sequence
from functools import partial

from textual.timer import Timer

from screens.panes.content import LogLine, View, log_line
from screens.panes.screen import PanesScreen
from screens.replay.scrub_bar import LEGEND, draw_scrub_bar
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Key
from tracker.analysis.recording import Recording
from tracker.analysis.replay_cursor import Cursor, Unit
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.engine.views.elements import Line, Span

SPEEDS = (0.5, 1, 2, 4, 8, 16)  # Steps a second.
PANNING = ("pan_left", "pan_right")


class Playback(PanesScreen):
    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.cursor = Cursor(recording)
        self.unit: Unit = "action"
        self.speed: float = SPEEDS[1]
        self.shows_trails = True
        self.sought = ""
        self._timer: Timer | None = None

    # For a screen to fill in

    def caption(self) -> Line:
        """What to say about the step under the cursor."""
        return []

    def bookmarked(self) -> Collection[int]:
        return ()

    # Moving

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def play(self) -> None:
        self.pause()
        self._timer = self.set_interval(1 / self.speed, self.tick)

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def tick(self) -> None:
        """Play one step on. Whatever is being chosen on top must not have the ground move."""
        if self.mode:
            return
        with self.handling("Playing the replay"):
            self.cursor.step(self.unit, 1)
            self.panes.log.cursor = 0
            if self.cursor.at_end:
                self.pause()

    def arrived(self) -> None:
        """After the user has moved the cursor."""
        self.pause()
        self.close_all()
        self.panes.log.cursor = 0

    def go(self, position: int) -> None:
        self.cursor.go(position)
        self.arrived()

    def after_stop(self) -> None:
        super().after_stop()
        self.pause()

    def on_screen_suspend(self) -> None:
        self.pause()

    # What the base screens ask for

    def view(self) -> View:
        return self.cursor.recording.view(self.cursor.position)

    def log_lines(self, count: int) -> Sequence[LogLine]:
        return [log_line(entry, position) for position, entry in self.cursor.log(count)]

    def trails(self) -> Sequence[Sequence[Point]]:
        if not self.shows_trails:
            return ()
        return [trail.path for trail in self.cursor.recording.trails(self.cursor.position)]

    def available_keys(self) -> list[Key]:
        """The arrows step through the fight, unless the map has the focus."""
        panning = [key for key in self.KEYS if key.id in PANNING and self.panes.focus == "map"]
        return [*panning, *(key for key in self.KEYS if key.id not in PANNING)]

    def footer(self) -> list[str]:
        own = ["play", "forward", "step_size", "next_moment", "go_to", "search", "faster"]
        return [*own, "trails", "leave", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        title, lines = super().explanation()
        return title, [*lines, [], [Span("On the scrub bar: "), *LEGEND]]

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        cursor = self.cursor
        state = "▶ playing" if self.is_playing else "■ paused"
        pace = f"  by {self.unit} · {figure(self.speed)}×"
        x = canvas.write_right(box.right, box.y, pace, "dim")
        x = canvas.write_right(x, box.y, state, "good" if self.is_playing else "dim")
        place = [Span(str(cursor.position), "strong"), Span(f"/{cursor.recording.last}  ", "dim")]
        canvas.write_line(box.x, box.y, [*place, *self.caption()], x - box.x - 2)
        draw_scrub_bar(canvas, box.row(1), cursor, self.bookmarked(), self.go)
        canvas.wheels.append((box, lambda direction: self.go(cursor.position + direction)))
        canvas.on_click(Box(x, box.y, box.right - x, 1), partial(self.press, self.key_for("play")))
