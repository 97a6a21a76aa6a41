"""Playing a fight out many times, on every core."""

import multiprocessing
import os
import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from threading import Event, current_thread, main_thread

from tracker.analysis.forecast import Forecast
from tracker.analysis.playout import Autopilot, Ending, Start
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal

USUAL_FIGHTS = 500
MOST_FIGHTS = 1_000_000
BATCH = 4  # Fights that a core is handed at once.
POLL_SECONDS = 0.05

_autopilot: Autopilot  # Each worker process has its own.


class Simulation:
    """It takes what it needs from the encounter when it is made, and never touches it again."""

    def __init__(
        self, encounter: Encounter, fights: int | None = None, seed: int | None = None
    ) -> None:
        fights = USUAL_FIGHTS if fights is None else fights
        if not 1 <= fights <= MOST_FIGHTS:
            raise Refusal(f"Simulate 1 to {MOST_FIGHTS:,} fights", "value")
        self.start = Start.of(encounter)
        chosen = secrets.randbelow(1_000_000) if seed is None else seed
        self.forecast = Forecast(encounter.fight, chosen, fights)
        self._cancelled = Event()

    def cancel(self) -> None:
        """Stop soon, keeping the fights played so far. Any thread may call this."""
        self._cancelled.set()

    def run(self, cores: int | None = None) -> Forecast:
        for ending in self.endings(cores):
            self.forecast.add(ending)
        return self.forecast

    def endings(self, cores: int | None = None) -> Iterator[Ending]:
        """Each fight in order, so that a cancelled run does not favour the short ones."""
        fights = self.forecast.asked
        batches = [range(first, min(first + BATCH, fights)) for first in range(0, fights, BATCH)]
        workers = min(cores or _usable_cores(), _usable_cores(), len(batches))
        if workers > 1:
            yield from self._in_processes(batches, workers)
            return
        autopilot = Autopilot(self.start, self.forecast.seed)
        for number in range(fights):
            if self._cancelled.is_set():
                return
            yield autopilot.play(number)

    def _in_processes(self, batches: list[range], workers: int) -> Iterator[Ending]:
        # Spawning is the one way that every platform has, and that is safe beside threads. It
        # passes on the descriptor of standard error, and a full-screen app's stand-in has none.
        with redirect_stderr(sys.__stderr__), _ignoring_interrupts():
            pool = multiprocessing.get_context("spawn").Pool(
                workers, _begin_work, (self.start, self.forecast.seed)
            )
        with pool:
            results, left = pool.imap(_play_batch, batches), len(batches)
            while left and not self._cancelled.is_set():
                with suppress(multiprocessing.TimeoutError):
                    yield from results.next(POLL_SECONDS)
                    left -= 1


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """A process started meanwhile inherits this, and so is deaf to Ctrl+C even as it starts up."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _begin_work(start: Start, seed: int) -> None:
    global _autopilot
    # Ctrl+C reaches every process, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _autopilot = Autopilot(start, seed)


def _play_batch(numbers: range) -> list[Ending]:
    return [_autopilot.play(number) for number in numbers]
