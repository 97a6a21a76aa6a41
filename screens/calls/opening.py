"""The calls that open a screen."""

from argparse import Namespace

from screens.calls import Calls
from tracker.store.home import Home


def add_calls(calls: Calls) -> None:
    pass


def home_screen(home: Home, arguments: Namespace) -> int:
    return 0
