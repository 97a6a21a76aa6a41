"""Asking the host on other threads, so that the screen never waits for it."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Generic, Literal, TypeVar

from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal

Wanted = TypeVar("Wanted", bound=Hashable)
Result = TypeVar("Result")

# A shorter wait shows nothing.
NOTICED_SECONDS = 0.3
# After this, keys were pressed more likely from impatience than ahead of a reply.
SLOW_SECONDS = 3.0


def from_any_thread(screen: BaseScreen, action: Callable[..., object]) -> Callable[..., None]:
    """A function that has the screen's own thread do the action, unless the app has ended."""
    loop = asyncio.get_running_loop()

    def call(*arguments: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(screen.call_later, action, *arguments)

    return call


def in_background(
    screen: BaseScreen, work: Callable[[], Result], then: Callable[[Future[Result]], object]
) -> None:
    """On a thread that, unlike Textual's workers, does not keep the app from ending."""
    outcome: Future[Result] = Future()
    outcome.add_done_callback(from_any_thread(screen, then))

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()


class Call:
    """A request that the player is waiting for."""

    def __init__(self, is_action: bool) -> None:
        self.is_action = is_action
        self.stage: Literal["sent", "noticed", "slow"] = "sent"


class HostCalls:
    """One call at a time. Keys typed ahead of its reply are held, and reach whatever it opens."""

    def __init__(self, screen: BaseScreen) -> None:
        self.screen = screen
        self.call: Call | None = None
        self._held: deque[Callable[[], object]] = deque()

    @property
    def holds_keys(self) -> bool:
        return self.call is not None and self.call.stage != "slow"

    @property
    def is_noticed(self) -> bool:
        return self.call is not None and self.call.stage != "sent"

    def hold(self, typed: Callable[[], object]) -> None:
        self._held.append(typed)

    def make(
        self, work: Callable[[], Result], then: Callable[[Result], object], is_action: bool = False
    ) -> None:
        """Unless it is an action, its reply is dropped if the player has turned elsewhere."""
        if self.call:
            raise Refusal("The host has yet to answer; esc stops waiting")
        call = self.call = Call(is_action)
        screen, modes = self.screen, list(self.screen.modes)

        def finish(outcome: Future[Result]) -> None:
            if self.call is not call:
                return
            self.call = None
            if call.stage == "slow":
                screen.message = None
            with screen.handling("Taking the host's reply"):
                if is_action or screen.modes == modes:
                    then(outcome.result())
            self._release_keys()

        in_background(screen, work, finish)
        screen.set_timer(NOTICED_SECONDS, partial(self._reach, call, "noticed"))
        screen.set_timer(SLOW_SECONDS, partial(self._reach, call, "slow"))

    def give_up(self) -> None:
        if self.call and self.call.is_action:
            self.screen.say("The host may yet take that; the log will show it", "warn")
        self.call = None
        self._held.clear()

    def _reach(self, call: Call, stage: Literal["noticed", "slow"]) -> None:
        if self.call is not call:
            return
        call.stage = stage
        if stage == "slow" and self._held:
            self._held.clear()
            self.screen.say("The host is slow, so the keys that you pressed were dropped", "warn")
        self.screen.redraw()

    def _release_keys(self) -> None:
        """As far as the next that makes a call."""
        while self._held and self.call is None:
            self.screen.take_input(self._held.popleft())


class Lookup(Generic[Wanted, Result]):
    """What is fetched as the player types or aims. Only the latest that is wanted is asked for."""

    def __init__(
        self, screen: BaseScreen, fetch: Callable[[Wanted], Result], on_found: Callable[[], object]
    ) -> None:
        self.screen, self.fetch, self.on_found = screen, fetch, on_found
        self.found: dict[Wanted, Result] = {}
        self._is_fetching = False

    def get(self, wanted: Wanted) -> Result | None:
        """None until it has come. `on_found` should then ask again."""
        if wanted not in self.found and not self._is_fetching:
            self._is_fetching = True
            in_background(self.screen, partial(self.fetch, wanted), partial(self._take, wanted))
        return self.found.get(wanted)

    def require(self, calls: HostCalls, wanted: Wanted, then: Callable[[], object]) -> None:
        """For a key that cannot do without it."""

        def take(result: Result) -> None:
            self.found[wanted] = result
            then()

        if wanted in self.found:
            then()
        else:
            calls.make(partial(self.fetch, wanted), take)

    def _take(self, wanted: Wanted, outcome: Future[Result]) -> None:
        """A failure is told only when `require` meets it."""
        self._is_fetching = False
        if outcome.exception() is None:
            self.found[wanted] = outcome.result()
            with self.screen.handling("Taking the host's reply"):
                self.on_found()
