"""The progress of a call that has no screen."""

import shutil
import sys
from contextlib import AbstractContextManager, suppress

from screens.toolkit.drawing.cells import fit, padded
from screens.toolkit.terminal import is_terminal
from screens.toolkit.watchdog import WATCHDOG
from tracker.engine.progress import Work


def working(doing: str) -> AbstractContextManager[Work]:
    """Show the progress of long work, if someone is there to see it. Print nothing within."""
    return WATCHDOG.working(doing, _ProgressLine() if is_terminal(sys.stderr) else None)


class _ProgressLine:
    """It is written over with spaces, which even a dumb terminal understands."""

    def show(self, text: str, may_stop: bool) -> None:
        self._write(f"{text}  Ctrl+C stops" if may_stop else text)

    def clear(self) -> None:
        self._write("")

    def _write(self, text: str) -> None:
        width = shutil.get_terminal_size().columns - 1
        with suppress(OSError):
            # In one piece, or the echo of Ctrl+C could fall at the line's end and wrap.
            print(f"\r{padded(fit(text, width), width)}\r", end="", file=sys.stderr, flush=True)
