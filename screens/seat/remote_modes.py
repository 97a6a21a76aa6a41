"""The map cursor and the command line, whose previews and completions come from the host."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from screens.panes.map_cursor import MapCursor
from screens.seat.host_calls import Lookup
from screens.seat.screen_type import SeatScreen
from screens.toolkit.modes.text_input import CommandLine
from tracker.engine.language.completion import Completion
from tracker.engine.space.geometry import Point
from tracker.engine.views.choices import Aim, Preview, Stop
from tracker.hosting.remote_choices import completion


class FirstPlaces(NamedTuple):
    """All that a cursor needs to open: the stops, with previews up to the first that is legal."""

    stops: list[Stop]
    previews: dict[Point, Preview]


def first_places(aim: Aim) -> FirstPlaces:
    found = FirstPlaces(aim.stops(), {})
    for point in (stop.at.quantised() for stop in found.stops):
        found.previews[point] = aim.preview(point)
        if not found.previews[point].refusal:
            break
    return found


class RemoteCursor(MapCursor):
    """It moves at once, and its preview follows."""

    def __init__(self, screen: SeatScreen, aim: Aim, first: FirstPlaces) -> None:
        self.calls = screen.calls
        self.previews = Lookup(screen, aim.preview, self._preview_again)
        self.previews.found |= first.previews
        self.preview = Preview("", "")
        local = Aim(aim.title, self._known_preview, first.stops.copy)
        super().__init__(screen, local, lambda _, preview: screen.run(preview.command))

    def forget_previews(self) -> None:
        """The fight has changed."""
        self.previews.found.clear()
        self._preview_again()

    def _preview_again(self) -> None:
        self.move_to(self.point)

    def _known_preview(self, point: Point) -> Preview:
        return self.previews.get(point.quantised()) or Preview("", "…", rings=self.preview.rings)

    def _accept(self) -> None:
        self.previews.require(self.calls, self.point, self._accept_as_previewed)

    def _accept_as_previewed(self) -> None:
        self._preview_again()
        if self.preview.command or self.preview.refusal:
            super()._accept()


class RemoteCommandLine(CommandLine):
    def __init__(self, screen: SeatScreen, submit: Callable[[str], object], text: str) -> None:
        super().__init__(screen, submit, self._known_completion, screen.history, text)
        self.calls = screen.calls
        self.completions = Lookup(screen, partial(completion, screen.client), lambda: None)

    def _known_completion(self, line: str) -> Completion:
        """Until it comes, the last hint stands, so that it does not blink."""
        return self.completions.get(line) or Completion(line, [], self.help)

    def _complete(self, step: int) -> None:
        complete = partial(super()._complete, step)
        if self.cycle:
            complete()
        else:
            self.completions.require(self.calls, self.editor.text[: self.editor.cursor], complete)
