"""The keys that stop long work. They are heard on the input thread, since the main one is busy."""

from typing import TYPE_CHECKING, cast

from textual.driver import Driver
from textual.events import Key
from textual.message import Message

from screens.toolkit.watchdog import WATCHDOG

if TYPE_CHECKING:
    from screens.app import LungeApp


def with_stop_keys(driver: type[Driver]) -> type[Driver]:
    return type(driver.__name__, (_StopKeys, driver), {})


class _StopKeys(Driver):
    def process_message(self, message: Message) -> None:
        key = message.key if isinstance(message, Key) else ""
        if key.removeprefix("alt+") in ("ctrl+c", "ctrl+q"):
            WATCHDOG.end(0)
        # Esc arrives as Alt if another key follows closely.
        elif (key == "escape" or key.startswith("alt+")) and WATCHDOG.stop():
            cast("LungeApp", self._app).stopped_at = message.time
            return
        super().process_message(message)
