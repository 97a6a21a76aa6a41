"""The Textual application: what all the screens share."""

import asyncio
import gc
import math
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.reactive import Reactive
from textual.screen import Screen

from screens.config import FILE_NAME, Config, load_config
from screens.toolkit.drawing.theme import Colours, Theme
from screens.toolkit.progress_prompt import ProgressPrompt
from screens.toolkit.stop_keys import with_stop_keys
from screens.toolkit.terminal import shows_colour
from screens.toolkit.watchdog import WATCHDOG
from tracker.engine.progress import Stopped, Work
from tracker.engine.text import counted
from tracker.store.home import Home

if TYPE_CHECKING:
    from screens.navigation import Navigation
    from tracker.hosting.control import HostProcess

MOST_FAULTS_TOLD = 2


class LungeApp(App[None], inherit_css=False):
    """Nothing here takes a style from Textual's own sheets, which are slow to read."""

    DEFAULT_CSS = "LungeApp { background: ansi_default; color: ansi_default; }"
    TITLE = "Lunge"
    ENABLE_COMMAND_PALETTE = False
    # Every colour is our theme's, so Textual's own is one that paints nothing.
    theme = Reactive("ansi-dark")

    def __init__(self, home: Home, first_screen: Callable[[], Screen[Any]]) -> None:
        super().__init__()
        self.home = home
        self.first_screen = first_screen
        # The notice is what the first screen should tell the user.
        self.config, self.notice = _configure(home)
        # What ended the app, if an error did.
        self.crash: Exception | None = None
        # When Esc last stopped some work, by the clock of Textual's events.
        self.stopped_at = 0.0
        # Keys and pastes that no screen has taken yet. Textual would give all that came in one
        # read to the screen that was showing, though the first of them opened another.
        self.typed: deque[events.Key | events.Paste] = deque()
        # The host of the players' seats. It follows the party from fight to fight.
        self.host: HostProcess | None = None
        self.use_theme(self.config.theme)
        self.animation_level = "none"
        # Otherwise every screen mounts a widget for each.
        self._disable_tooltips = self._disable_notifications = True

    @cached_property
    def navigation(self) -> "Navigation":
        from screens.navigation import Navigation

        return Navigation(self)

    def use_theme(self, name: str) -> None:
        self.colour_theme = Theme(name, self._colours())

    def _colours(self) -> Colours:
        if not shows_colour():
            return "none"
        kinds: dict[str | None, Colours] = {"truecolor": "millions", "256": "256"}
        return kinds.get(self.console.color_system, "16")

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None: Textual's would convert again what our theme has chosen for this terminal."""
        return []

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return with_stop_keys(super().get_driver_class())
        from screens.toolkit.driver import TerminalDriver

        return with_stop_keys(TerminalDriver)

    def on_load(self) -> None:
        """Before the terminal is taken over, so that it is always handed back."""
        loop = asyncio.get_running_loop()
        WATCHDOG.on_signal = partial(self._end_by_signal, loop)
        if WATCHDOG.status is not None:
            self._end_by_signal(loop, WATCHDOG.status)

    def _end_by_signal(self, loop: asyncio.AbstractEventLoop, status: int) -> None:
        self.stopped_at = math.inf
        if not loop.is_closed():
            loop.call_soon_threadsafe(self.exit, None, status)

    def working(self, doing: str) -> AbstractContextManager[Work]:
        """If what is done within takes long, it shows progress and may end in `Stopped`."""
        return WATCHDOG.working(doing, ProgressPrompt(self))

    def quit_if_asked(self) -> bool:
        """After a stop: whether it was Ctrl+C or a signal, and not Esc."""
        if WATCHDOG.status is None:
            return False
        self._end_by_signal(asyncio.get_running_loop(), WATCHDOG.status)
        return True

    def is_dropped(self, event: events.Event) -> bool:
        """What was typed ahead of a stop was meant for a state that never came."""
        return isinstance(event, events.InputEvent | events.Paste) and event.time <= self.stopped_at

    async def on_event(self, event: events.Event) -> None:
        if self.is_dropped(event):
            return
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typed.append(event)
        await super().on_event(event)

    def get_default_screen(self) -> Screen[Any]:
        """Pushing the first screen onto a blank one would put off its painting by two frames."""
        try:
            with self.working("Opening"):
                screen = self.first_screen()
        except Stopped:
            screen = Screen()
            self.exit(None, WATCHDOG.status or 0)
        # Textual expects this of any screen that is switched for another.
        screen._push_result_callback(self, None)
        return screen

    def on_mount(self) -> None:
        # All that is loaded by now lasts until the end, so no key need wait for it to be scanned.
        gc.freeze()

    def on_resize(self, event: events.Resize) -> None:
        """A window that shrank and grew back has lost cells, though Textual sees no change."""
        if self.screen_stack and event.size == self.screen.size:
            self.screen.refresh()

    def on_unmount(self) -> None:
        if self.host:
            self.host.stop()

    def leave_screen(self) -> None:
        """Go back to the screen before, or quit if there was none."""
        if len(self.screen_stack) > 1:
            self.pop_screen()
        else:
            self.exit()

    # Textual prints a traceback, with every local variable. We keep the error for a report.

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        super().panic()


def _configure(home: Home) -> tuple[Config, str]:
    """The configuration, and what is wrong with its file."""
    config, faults = load_config(home)
    if config.keys:
        from screens.keymap import check_keymap

        config, key_faults = check_keymap(config)
        faults += key_faults
    told, untold = faults[:MOST_FAULTS_TOLD], faults[MOST_FAULTS_TOLD:]
    if untold:
        told.append(f"and {counted(len(untold), 'more fault')}")
    return config, f"{FILE_NAME}: {' · '.join(told)}" if told else ""
