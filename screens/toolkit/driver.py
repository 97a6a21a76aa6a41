"""Textual's driver for Unix terminals, made to survive what a real line delivers."""

import codecs
import locale
import os
import re
import select
import signal
import sys
import time
from functools import lru_cache

from textual.drivers.linux_driver import LinuxDriver

from screens.toolkit.input_parser import Keyboard
from screens.toolkit.key_codes import KITTY_FLAGS

# How often to look whether it is time to stop, or whether a lone Esc was a key.
TICK_SECONDS = 0.05

_KITTY_REQUEST = re.compile(r"\x1b\[>\d+u")
_RESET = "\x1b[0m"
# Moves of the cursor, then a style, then text.
_RUN = re.compile(r"((?:\n|\x1b\[\d+;\d+H)*)\x1b\[([\d;]+)m([^\x1b]*)")
_COLOUR = r"(?:2;\d+;\d+;\d+|5;\d+)"
_PLAIN_OR_BOLD = re.compile(rf"(?:(1);)?(38;{_COLOUR});(48;{_COLOUR})")


class TerminalDriver(LinuxDriver):
    _has_terminal = False

    def start_application_mode(self) -> None:
        # Textual would draw on standard error, which may have been sent to a file.
        self._file = sys.__stdout__
        # Every step is saved already, and a tidy exit on a dead line can deadlock.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        # Textual's own handlers break in anywhere, and take a terminal that they still hold.
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._continue)
        self._has_terminal = True
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def stop_application_mode(self) -> None:
        if self._has_terminal:
            super().stop_application_mode()
            self._has_terminal = False

    def disable_input(self) -> None:
        if self._has_terminal:
            super().disable_input()

    def _suspend(self) -> None:
        self._hand_back()
        os.kill(os.getpid(), signal.SIGSTOP)

    def _continue(self) -> None:
        """SIGSTOP gives no warning, and a shell may have changed anything since: start afresh."""
        self._hand_back()
        self._resume()

    def _hand_back(self) -> None:
        if self._has_terminal:
            self.suspend_application_mode()

    def _resume(self) -> None:
        if self._has_terminal or not self._app.is_running:
            return
        if self._is_in_background():
            # A shell sends no signal when it brings a running job to the front.
            self._loop.call_later(TICK_SECONDS, self._resume)
            return
        self._must_signal_resume = True
        self.start_application_mode()
        self._app.refresh()

    def _is_in_background(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) != os.getpgrp()
        except OSError:
            return False

    def write(self, data: str) -> None:
        if _KITTY_REQUEST.fullmatch(data):
            data = f"\x1b[>{KITTY_FLAGS}u"
        if self._has_terminal:
            super().write(abridged(data))

    def run_input_thread(self) -> None:
        try:
            self._read_keys()
        except Exception as error:
            self._app.call_later(_raise, error)

    def _read_keys(self) -> None:
        keyboard = Keyboard(_keyboard_encoding())
        while not self.exit_event.is_set():
            # Time runs out only on a quiet line, however long this thread was kept waiting.
            if select.select([self.fileno], [], [], TICK_SECONDS)[0]:
                heard = keyboard.feed(self._read(), time.monotonic())
            else:
                heard = keyboard.tick(time.monotonic())
            for event in heard:
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            received = os.read(self.fileno, 4096)
        except OSError:
            received = b""
        if not received:
            # The terminal has gone, and whoever was told has not passed it on.
            os.kill(os.getpid(), signal.SIGHUP)
        return received


def abridged(output: str) -> str:
    """The same picture in fewer bytes, for a slow line.

    Textual resets the style after each run of text, and spells the next one out in full.
    """
    *runs, rest = output.split(_RESET)
    parts, last = [], ""
    for run in runs:
        if found := _RUN.fullmatch(run):
            moves, style, text = found.groups()
            parts += [moves, _restyle(last, style), text]
            last = style
        else:
            parts += [_RESET if last else "", run, _RESET]
            last = ""
    return "".join([*parts, _RESET if last else "", rest])


@lru_cache(maxsize=1024)
def _restyle(last: str, style: str) -> str:
    if style == last:
        return ""
    was, now = _PLAIN_OR_BOLD.fullmatch(last), _PLAIN_OR_BOLD.fullmatch(style)
    if not (was and now) or (was[1] and not now[1]):
        return f"\x1b[0;{style}m"
    changes = [new for old, new in zip(was.groups(), now.groups(), strict=True) if new != old]
    return f"\x1b[{';'.join(changes)}m"


def _keyboard_encoding() -> str:
    """The locale's. ASCII is taken as UTF-8, which is what such a terminal most often sends."""
    encoding = codecs.lookup(locale.getencoding()).name
    return "utf-8" if encoding == "ascii" else encoding


def _raise(error: Exception) -> None:
    raise error
