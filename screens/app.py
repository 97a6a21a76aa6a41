"""The Textual application: what all the screens share."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.screen import Screen

from screens.config import Config, load_config
from screens.drawing.palette import THEMES, Palette
from tracker.engine.errors import Refusal
from tracker.store.home import Home

TERMINATED = 128 + signal.SIGTERM


class LungeApp(App[None]):
    TITLE = "Lunge"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, home: Home, first_screen: Callable[[], Screen[Any]]) -> None:
        super().__init__()
        self.home = home
        self.first_screen = first_screen
        # What the first screen should tell the user.
        self.notice = ""
        try:
            self.config = load_config(home)
        except Refusal as fault:
            self.config, self.notice = Config(), fault.message
        for theme in THEMES.values():
            self.register_theme(theme)
        self.use_theme(self.config.theme)
        self.animation_level = "none"

    def use_theme(self, name: str) -> None:
        self.theme = name
        self.palette = Palette(THEMES[name])

    def on_mount(self) -> None:
        # SIGHUP keeps its default: every step is saved already, and exiting on it can deadlock.
        with suppress(
            NotImplementedError, RuntimeError
        ):  # Not on Windows, nor off the main thread.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self._terminate)
        self.push_screen(self.first_screen())

    def _terminate(self) -> None:
        self.exit(return_code=TERMINATED)

    def leave_screen(self) -> None:
        """Go back to the screen before, or quit if there was none."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.exit()
