"""A program in a real pseudo-terminal, and the screen that its user would see."""

import os
import re
import select
import subprocess
import sys
import time
from functools import partial

import pyte
import pytest

termios = pytest.importorskip("termios", reason="This system has no pseudo-terminals")

LUNGE = [sys.executable, "-c", "import sys; from screens.cli import main; sys.exit(main())"]
# Only a failing test waits this long, so it can allow for a very busy machine.
PATIENCE_SECONDS = 60

# Queries and keyboard modes that pyte does not know, and would print the tail of.
_UNKNOWN = re.compile(rb"\x1b\[(?:[<>=][0-9;]*u|\?[0-9]+\$p)")
_WINDOW_COMMAND = re.compile(rb"\x1b\][^\a]*\a")
_UNFINISHED = re.compile(rb"\x1b(?:\[[\x20-\x3f]*)?\Z")


def environment(**changes):
    """That of a modern terminal, whatever the tests are run in. None leaves a variable out."""
    kept = {name: os.environ.get(name) for name in ("PATH", "LUNGE_HOME", "PYTHONPATH")}
    usual = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
    return {name: value for name, value in (kept | usual | changes).items() if value is not None}


class Terminal:
    def __init__(self, command, size=(80, 24), **variables):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self._held = b""
        self.line, far_end = os.openpty()
        termios.tcsetwinsize(self.line, size[::-1])
        self.modes_at_first = termios.tcgetattr(self.line)
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=far_end,
            env=environment(**variables),
            preexec_fn=partial(os.login_tty, 0),
        )
        os.close(far_end)

    @property
    def rows(self):
        """Each row as its cells. The second cell of a wide character is empty."""
        columns, lines = range(self.screen.columns), range(self.screen.lines)
        return [[self.screen.buffer[y][x] for x in columns] for y in lines]

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row) for row in self.rows)

    @property
    def cursor(self):
        """Its column and row, or None while it is hidden."""
        cursor = self.screen.cursor
        return None if cursor.hidden else (cursor.x, cursor.y)

    @property
    def bells(self):
        """The same byte also ends a command to the window."""
        return _WINDOW_COMMAND.sub(b"", self.received).count(b"\a")

    def cell_at(self, text):
        """The first cell of the first place where this text shows."""
        for row in self.rows:
            for x in range(len(row)):
                if "".join(cell.data for cell in row[x:]).startswith(text):
                    return row[x]
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def send(self, keys):
        os.write(self.line, keys if isinstance(keys, bytes) else keys.encode())

    def press(self, keys, expected):
        assert expected not in self.text, f"{expected!r} is there already:\n{self.text}"
        self.send(keys)
        self.wait_for(expected)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def wait_until(self, is_so, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            is_open = self._read(0.05) is not None
            assert is_so() or (is_open and time.monotonic() < deadline), (
                f"Waited in vain for {what}:\n{self.text}"
            )

    def listen(self, seconds):
        """What arrives before the line has been quiet for this long, or closes."""
        start, deadline = len(self.received), time.monotonic() + PATIENCE_SECONDS
        while self._read(seconds):
            assert time.monotonic() < deadline, "The line never fell quiet"
        return self.received[start:]

    def _read(self, seconds):
        """None once the line has closed."""
        if not select.select([self.line], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.line, 1 << 16)
        except OSError:
            return None
        self.received += data
        whole, self._held = self._held + data, b""
        if unfinished := _UNFINISHED.search(whole):
            whole, self._held = whole[: unfinished.start()], unfinished[0]
        self.stream.feed(_UNKNOWN.sub(b"", whole))
        return data or None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.line, (rows, columns))

    def status(self):
        """Wait for the program to end."""
        if self.line is not None:
            self.listen(PATIENCE_SECONDS)
        return self.process.wait(PATIENCE_SECONDS)

    def is_restored(self):
        """Whether the modes, the screen, the cursor and the mouse are as they were found."""
        last = self.received.rfind
        return (
            termios.tcgetattr(self.line) == self.modes_at_first
            and last(b"\x1b[?1049l") > last(b"\x1b[?1049h")
            and last(b"\x1b[?25h") > last(b"\x1b[?25l")
            and last(b"\x1b[?1003l") > last(b"\x1b[?1003h")
        )

    def hang_up(self):
        if self.line is not None:
            os.close(self.line)
            self.line = None

    def close(self):
        self.process.kill()
        self.hang_up()
        self.process.wait()
