"""Playing a fight out many times, on every core."""

import multiprocessing
import os
import secrets
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, redirect_stderr
from itertools import islice
from threading import Event, Thread, current_thread, main_thread

from tracker.analysis.forecast import Forecast
from tracker.analysis.playout import Autopilot, Ending, Start
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.progress import reach, uninterrupted

USUAL_FIGHTS = 500
MOST_FIGHTS = 1_000_000
BATCH = 4  # Fights that a core is handed at once.
BATCHES_AHEAD = 8  # For each core, so that one long fight leaves none idle.
MOST_CORES = 61  # Windows can wait on no more processes.
POLL_SECONDS = 0.05

_autopilots: list[Autopilot]  # Each worker process has its own, one for each start.


class Playouts:
    """So many fights from each of some starts. The nth fight from each has the same dice."""

    def __init__(self, starts: Sequence[Start], fights: int | None, seed: int | None) -> None:
        self.starts = starts
        self.asked = USUAL_FIGHTS if fights is None else fights
        if not 1 <= self.asked <= MOST_FIGHTS:
            raise Refusal(f"Simulate 1 to {MOST_FIGHTS:,} fights", "value")
        self.seed = secrets.randbelow(1_000_000) if seed is None else seed
        self._cancelled = Event()

    def cancel(self) -> None:
        """Stop soon, keeping the fights played so far. Any thread may call this."""
        self._cancelled.set()

    def endings(self, cores: int | None = None) -> Iterator[Ending]:
        """The first fight from each start, then the second, and so on.

        They come in order, so that a cancelled run does not favour the short ones.
        """
        fights = self.asked * len(self.starts)
        batches = [range(first, min(first + BATCH, fights)) for first in range(0, fights, BATCH)]
        workers = min(cores or _usable_cores(), _usable_cores(), MOST_CORES, len(batches))
        # A process can be ended in the midst of a fight, and so can the main thread, but no other.
        if workers > 1 or current_thread() is not main_thread():
            yield from self._in_processes(batches, workers)
            return
        autopilots = [Autopilot(start, self.seed) for start in self.starts]
        for number in range(fights):
            if self._cancelled.is_set():
                return
            yield _play(autopilots, number)

    def _in_processes(self, batches: list[range], workers: int) -> Iterator[Ending]:
        with ExitStack() as stack:
            # A worker is handed standard error's descriptor; a full-screen app's stand-in has none.
            with redirect_stderr(sys.__stderr__), _ignoring_interrupts():
                pool = stack.enter_context(_pool(workers, self.starts, self.seed))
                handed_out = (pool.submit(_play_batch, batch) for batch in batches)
                under_way = deque(islice(handed_out, workers * BATCHES_AHEAD))
            while under_way and not self._cancelled.is_set():
                if wait([under_way[0]], POLL_SECONDS).done:
                    yield from under_way.popleft().result()
                    under_way.extend(islice(handed_out, 1))


class Simulation(Playouts):
    """It takes what it needs from the encounter when it is made, and never touches it again."""

    def __init__(
        self, encounter: Encounter, fights: int | None = None, seed: int | None = None
    ) -> None:
        super().__init__([Start.of(encounter)], fights, seed)
        self.forecast = Forecast(encounter.fight, self.seed, self.asked)

    def run(self, cores: int | None = None) -> Forecast:
        for ending in self.endings(cores):
            with uninterrupted():
                self.forecast.add(ending)
            reach(f"fight {self.forecast.fights:,} of {self.forecast.asked:,}")
        return self.forecast


@contextmanager
def _pool(workers: int, starts: Sequence[Start], seed: int) -> Iterator[ProcessPoolExecutor]:
    """Its workers are ended on leaving, so that nobody waits for fights that will not count."""
    # Spawning is the one way that every platform has, and that is safe beside threads.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _begin_work, (starts, seed))
    try:
        yield pool
    except BrokenProcessPool:
        raise Refusal("A process of the simulation was killed", "internal") from None
    finally:
        # Only its own: the next simulation may have begun. Python 3.14 has `terminate_workers`.
        for worker in list(pool._processes.values()):
            worker.terminate()
        pool.shutdown()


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


def _begin_work(starts: Sequence[Start], seed: int) -> None:
    global _autopilots
    # Ctrl+C reaches every process, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    _autopilots = [Autopilot(start, seed) for start in starts]


def _end_with_parent() -> None:
    """After a dropped connection or a kill, a worker would otherwise linger for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_batch(numbers: range) -> list[Ending]:
    return [_play(_autopilots, number) for number in numbers]


def _play(autopilots: list[Autopilot], number: int) -> Ending:
    fight, start = divmod(number, len(autopilots))
    return autopilots[start].play(fight)
