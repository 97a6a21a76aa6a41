"""Showing the progress of long work, and stopping it.

Work stays on the main thread. Once it has lasted a moment, another thread shows how far it is. To
stop it, that thread sends a signal, whose handler raises `Stopped` in the midst of the work.
"""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Protocol

from tracker.engine.progress import Stopped, Work, reporting_to

# Shorter work shows nothing, and is left to finish.
MOMENT_SECONDS = 0.3
TICK_SECONDS = 0.05
# A shell gives this, plus the signal's number, as the status of a program that a signal ended.
SIGNALLED = 128
# A stop waits until these have returned. Through contextlib, that covers entering and leaving a
# `with`. Pydantic would turn the stop into an error of its own.
NOT_INTERRUPTED = {"contextlib", "importlib", "pydantic", "textual"}

# One that nothing else sends us.
if sys.platform == "win32":
    STOP_SIGNAL = signal.SIGILL
else:
    STOP_SIGNAL = signal.SIGURG


class Display(Protocol):
    def show(self, text: str, may_stop: bool) -> None:
        """Called on the watchdog's thread, while the main one is busy."""

    def clear(self) -> None:
        """Called on the main thread, once the work is over."""


class Job:
    """A piece of work, as the watchdog knows it."""

    def __init__(self, doing: str, display: Display | None) -> None:
        self.work = Work(doing)
        self.display = display
        self.shown: tuple[str, bool] | None = None
        self.started = time.monotonic()
        # What was under way already, and so is no part of the work.
        self.outer_frames = set(_stack(sys._getframe(1)))
        self.outer_exception = sys.exception()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    @property
    def is_long(self) -> bool:
        return self.seconds >= MOMENT_SECONDS

    def show(self) -> None:
        work, seconds = self.work, int(self.seconds)
        figures = [work.so_far, f"{seconds} s" if seconds else ""]
        text = f"{work.doing}… {', '.join(filter(None, figures))}".rstrip()
        if self.display and self.shown != (text, work.may_stop):
            self.shown = text, work.may_stop
            self.display.show(*self.shown)

    def may_stop_at(self, frame: FrameType | None) -> bool:
        """While an exception is being handled, something may be being put back as it was."""
        inner = (each for each in _stack(frame) if each not in self.outer_frames)
        packages = {each.f_globals.get("__name__", "").partition(".")[0] for each in inner}
        is_recovering = sys.exception() is not self.outer_exception
        return self.work.may_stop and not is_recovering and packages.isdisjoint(NOT_INTERRUPTED)


class Watchdog:
    def __init__(self) -> None:
        # What the program is to end with, once it has been told to end.
        self.status: int | None = None
        # Called in a signal handler, with that status.
        self.on_signal: Callable[[int], object] | None = None
        self._job: Job | None = None
        # Held to show progress, so that none is shown after its work has ended.
        self._showing = threading.Lock()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Take over the signals and watch, for as long as the program runs."""
        handlers = {
            signal.SIGINT: self._end_by_signal,
            signal.SIGTERM: self._end_by_signal,
            STOP_SIGNAL: self._raise_stop,
        }
        before = {number: signal.signal(number, each) for number, each in handlers.items()}
        finished = threading.Event()
        thread = threading.Thread(target=self._watch, args=[finished], daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()
            for number, handler in before.items():
                signal.signal(number, handler)
            self.status = self.on_signal = None

    @contextmanager
    def working(self, doing: str, display: Display | None = None) -> Iterator[Work]:
        """Watch what is done within. It may end in `Stopped`."""
        outer, job = self._job, Job(doing, display)
        self._job = job
        try:
            with reporting_to(job.work):
                yield job.work
        finally:
            with self._showing:
                if outer:
                    # It is given a moment to wind up, as by printing what was done.
                    outer.started, outer.shown = time.monotonic(), None
                self._job = outer
            job.outer_frames.clear()
            if display and job.shown:
                display.clear()

    def stop(self) -> bool:
        """Stop the work whose progress is showing. False if there is none."""
        job = self._job
        if job is None or job.shown is None:
            return False
        job.work.must_stop = True
        return True

    def end(self, status: int) -> None:
        """The program is to end, so any long work is stopped from now on."""
        self.status = status

    def _end_by_signal(self, number: int, frame: FrameType | None) -> None:
        self.end(SIGNALLED + number)
        if self.on_signal:
            self.on_signal(SIGNALLED + number)
        # On Windows only this can stop a read of the console.
        self._raise_stop(number, frame)

    def _raise_stop(self, number: int, frame: FrameType | None) -> None:
        job = self._job
        if job and self._is_to_stop(job) and job.may_stop_at(frame):
            raise Stopped

    def _is_to_stop(self, job: Job) -> bool:
        return job.is_long and (job.work.must_stop or self.status is not None)

    def _watch(self, finished: threading.Event) -> None:
        """A stop that has to wait is sent again with each tick."""
        while not finished.wait(TICK_SECONDS):
            job = self._job
            if job is None or not job.is_long:
                continue
            if self._is_to_stop(job):
                job.work.must_stop = True
                _signal_main_thread()
            with self._showing:
                if job is self._job:
                    job.show()


def _signal_main_thread() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main(STOP_SIGNAL)
    else:
        # A real signal also wakes a thread that is waiting to read or write.
        signal.pthread_kill(threading.main_thread().ident or 0, STOP_SIGNAL)


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


# Signals belong to the whole process, so there is only one.
WATCHDOG = Watchdog()
