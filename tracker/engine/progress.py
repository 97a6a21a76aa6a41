"""What work says of itself: what it is, how far it has got, and whether it may be stopped.

Whoever watches the work shows this, and stops it by raising `Stopped` wherever it has got to. On
a thread that nobody watches, these functions have no effect.
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


class Stopped(BaseException):
    """Not an `Exception`, so that nothing takes it for a fault and carries on."""


@dataclass
class Work:
    doing: str = ""
    so_far: str = ""
    may_stop: bool = True
    must_stop: bool = False
    has_saved: bool = False


class _Thread(threading.local):
    def __init__(self) -> None:
        self.work = Work()


_thread = _Thread()


@contextmanager
def reporting_to(work: Work) -> Iterator[None]:
    outer, _thread.work = _thread.work, work
    try:
        yield
    finally:
        _thread.work = outer


def describe(doing: str) -> None:
    """Say what is being done from here on: 'Running onward'."""
    _thread.work.doing, _thread.work.so_far = doing, ""


def reach(so_far: str) -> None:
    """Say how far it has got: 'round 3'."""
    _thread.work.so_far = so_far
    stop_if_asked()


def counting(items: Collection[Item], noun: str) -> Iterator[Item]:
    """Go through the items, saying 'step 12 of 900'."""
    for number, item in enumerate(items, 1):
        reach(f"{noun} {number:,} of {len(items):,}")
        yield item


def stop_if_asked() -> None:
    if _thread.work.must_stop and _thread.work.may_stop:
        raise Stopped


def point_of_no_return() -> None:
    """Something is about to be saved, so the rest of the work must follow."""
    _thread.work.may_stop, _thread.work.has_saved = False, True


def allow_stop() -> None:
    """What was saved is whole, and what follows can be given up by itself."""
    _thread.work.may_stop = True


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For a change in memory that takes several statements, such as to a lasting cache."""
    work = _thread.work
    before, work.may_stop = work.may_stop, False
    try:
        yield
    finally:
        work.may_stop = before
