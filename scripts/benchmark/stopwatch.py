"""A program in an 80x24 pty, timed by when its bytes arrive."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

QUIET_SECONDS = 0.08
PATIENCE_SECONDS = 10


class Burst(NamedTuple):
    """From a key to the last byte that it caused."""

    milliseconds: float
    size: int


class Stopwatch:
    def __init__(self, command: Sequence[str]) -> None:
        self.terminal, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        unset = ("COLUMNS", "LINES", "NO_COLOR", "LC_ALL")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        os.close(theirs)

    def _read(self, timeout: float) -> bytes:
        is_ready = select.select([self.terminal], [], [], timeout)[0]
        return os.read(self.terminal, 1 << 16) if is_ready else b""

    def first_paint(self, text: str) -> float:
        """Milliseconds from the start until this text is sent."""
        seen = b""
        while text.encode() not in seen:
            if not (more := self._read(PATIENCE_SECONDS)):
                raise TimeoutError(f"{text} was never painted: {seen[-500:]!r}")
            seen += more
        took = (time.perf_counter() - self.began) * 1000
        while self._read(0.4):
            pass
        return took

    def press(self, keys: str) -> Burst:
        began = time.perf_counter()
        os.write(self.terminal, keys.encode())
        size, last = len(self._read(PATIENCE_SECONDS)), time.perf_counter()
        if not size:
            raise TimeoutError(f"{keys!r} painted nothing")
        while more := self._read(QUIET_SECONDS):
            size, last = size + len(more), time.perf_counter()
        return Burst((last - began) * 1000, size)

    def idle_bytes(self, seconds: float) -> int:
        end, size = time.perf_counter() + seconds, 0
        while (left := end - time.perf_counter()) > 0:
            size += len(self._read(left))
        return size

    def peak_megabytes(self) -> float:
        """End the program, and give the most memory that it held."""
        if sys.platform == "linux":
            # The child's own figure from wait4 would count what it shared with us before exec.
            with open(f"/proc/{self.process.pid}/status", encoding="ascii") as status:  # noqa: PTH123
                return next(int(row.split()[1]) for row in status if row.startswith("VmHWM")) / 1024
        self.process.send_signal(signal.SIGKILL)
        return os.wait4(self.process.pid, 0)[2].ru_maxrss / 1024**2


@contextmanager
def timing(command: Sequence[str]) -> Iterator[Stopwatch]:
    watch = Stopwatch(command)
    try:
        yield watch
    finally:
        watch.process.kill()
        watch.process.wait()
        os.close(watch.terminal)
