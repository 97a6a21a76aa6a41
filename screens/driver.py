"""Textual's driver for Unix terminals, made to survive what a real line delivers."""

import codecs
import locale
import os
import re
import select
import signal
import sys

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

# How an old terminal reports the mouse. Textual would take the last three bytes for keys.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
# How often to look whether it is time to stop, or whether a lone Esc was a key.
TICK_SECONDS = 0.05


class SturdyDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        # Textual would draw on standard error, which may have been sent to a file.
        self._file = sys.__stdout__
        # Every step is saved already, and a tidy exit on a dead line can deadlock.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        try:
            self._read_keys()
        except Exception as error:
            self._app.call_later(_raise, error)

    def _read_keys(self) -> None:
        """Unlike Textual's own loop, this drops bytes that are not text."""
        parser = XTermParser()
        decoder = codecs.getincrementaldecoder(_keyboard_encoding())(errors="ignore")
        while not self.exit_event.is_set():
            is_ready = select.select([self.fileno], [], [], TICK_SECONDS)[0]
            if is_ready and (text := decoder.decode(_OLD_MOUSE_REPORT.sub(b"", self._read()))):
                for event in parser.feed(text):
                    self.process_message(event)
            for event in parser.tick():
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


def _keyboard_encoding() -> str:
    """The locale's. ASCII is taken as UTF-8, which is what such a terminal most often sends."""
    encoding = codecs.lookup(locale.getencoding()).name
    return "utf-8" if encoding == "ascii" else encoding


def _raise(error: Exception) -> None:
    raise error
