"""Where a stop may land, and where it has to wait."""

import time
from contextlib import contextmanager

import pytest

from screens.toolkit import watchdog
from tracker.engine.progress import Stopped, allow_stop, point_of_no_return, uninterrupted


@pytest.fixture
def dog(monkeypatch):
    monkeypatch.setattr(watchdog, "MOMENT_SECONDS", 0)
    monkeypatch.setattr(watchdog, "TICK_SECONDS", 0.001)
    dog = watchdog.Watchdog()
    with dog.watching():
        yield dog


def ask_to_stop(dog, done):
    """The stop is sent many times over before this notes that it got to its end."""
    dog.end(0)
    time.sleep(0.03)
    done.append("whole")


def in_a_section(dog, done):
    with uninterrupted():
        ask_to_stop(dog, done)


def after_a_save(dog, done):
    point_of_no_return()
    ask_to_stop(dog, done)
    allow_stop()


def while_recovering(dog, done):
    try:
        raise ValueError
    except ValueError:
        ask_to_stop(dog, done)


def while_leaving_a_with(dog, done):
    @contextmanager
    def holding():
        yield
        ask_to_stop(dog, done)

    with holding():
        pass


@pytest.mark.parametrize(
    "delicate", [in_a_section, after_a_save, while_recovering, while_leaving_a_with]
)
def test_a_stop_waits_for_what_is_delicate_and_then_lands(dog, delicate):
    done = []
    with pytest.raises(Stopped), dog.working("Testing"):
        delicate(dog, done)
        time.sleep(30)
    assert done == ["whole"]


def test_a_stop_that_is_swallowed_is_sent_again(dog):
    with pytest.raises(Stopped), dog.working("Testing"):
        with pytest.raises(Stopped):
            dog.end(0)
            time.sleep(30)
        time.sleep(30)


def test_esc_is_an_ordinary_key_unless_progress_is_showing(dog):
    assert not dog.stop()
    with dog.working("Testing"):
        assert not dog.stop()
