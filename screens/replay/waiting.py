"""A screen that stands in for another while its figures are worked out in a thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

from screens.drawing.canvas import Box, Canvas
from screens.drawing.cells import width_of
from screens.helping import COMMON_KEYS
from screens.keyed import KeyedScreen
from screens.keys import Keys
from screens.modes.mode import Room
from screens.panes.prompt import draw_title_bar
from tracker.engine.views import Line, Span, line

Figures = TypeVar("Figures")

WAITING_KEYS = Keys(COMMON_KEYS)


class WaitingScreen(KeyedScreen, Generic[Figures]):
    KEYS = WAITING_KEYS

    def __init__(
        self,
        name: str,
        subject: str,
        work: Callable[[], Figures],
        screen_for: Callable[[Figures], KeyedScreen],
    ) -> None:
        super().__init__()
        self.fight_name, self.subject = name, subject
        self.work, self.screen_for = work, screen_for
        self.state = f"Working out the {subject}…"

    def on_mount(self) -> None:
        self.app.run_worker(self._work, thread=True, exit_on_error=False)

    def _work(self) -> None:
        app = self.lunge
        try:
            figures = self.work()
        except Exception as error:
            app.call_from_thread(self._fail, error)
        else:
            app.call_from_thread(self._finish, figures)

    def _finish(self, figures: Figures) -> None:
        if self.is_current:
            self.app.switch_screen(self.screen_for(figures))

    def _fail(self, error: Exception) -> None:
        if self.is_current:
            self.state = f"There is no {self.subject}"
            with self.handling(f"Working out the {self.subject}"):
                raise error

    def footer(self) -> list[str]:
        return ["leave", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        return f"Help: the {self.subject}", [line("A long fight takes some seconds.")]

    def paint(self, canvas: Canvas, box: Box) -> Room:
        draw_title_bar(canvas, box.row(0), self.fight_name, self.subject, "", Span(""))
        canvas.write((box.width - width_of(self.state)) // 2, box.height // 2, self.state, "dim")
        body = Box(box.x, box.y + 1, box.width, box.height - 1)
        return Room(body, body)


@WAITING_KEYS.on("close", "escape")
def close(screen: KeyedScreen) -> None:
    """Go back."""
    screen.lunge.leave_screen()
