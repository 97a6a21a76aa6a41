"""Textual's driver for Unix terminals, made to survive what a real line delivers."""

import codecs
import locale
import os
import re
import select
import signal
import sys
from functools import lru_cache

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

# How an old terminal reports the mouse. Textual would take the last three bytes for keys.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
# How often to look whether it is time to stop, or whether a lone Esc was a key.
TICK_SECONDS = 0.05

_RESET = "\x1b[0m"
# Moves of the cursor, then a style, then text.
_RUN = re.compile(r"((?:\n|\x1b\[\d+;\d+H)*)\x1b\[([\d;]+)m([^\x1b]*)")
_COLOUR = r"(?:2;\d+;\d+;\d+|5;\d+)"
_PLAIN_OR_BOLD = re.compile(rf"(?:(1);)?(38;{_COLOUR});(48;{_COLOUR})")


class SturdyDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        # Textual would draw on standard error, which may have been sent to a file.
        self._file = sys.__stdout__
        # Every step is saved already, and a tidy exit on a dead line can deadlock.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        super().write(abridged(data))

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
            parts += [_RESET * bool(last), run, _RESET]
            last = ""
    return "".join([*parts, _RESET * bool(last), rest])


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
