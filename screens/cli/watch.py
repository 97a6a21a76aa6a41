"""`lunge watch`: the players' view of a shared fight."""

import os
from argparse import Namespace
from pathlib import Path

from screens.cli.calls import Calls
from screens.cli.play import show
from screens.config import load_config
from screens.toolkit.terminal import has_terminal
from tracker.engine.errors import Refusal
from tracker.store.home import Home, expanded


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("watch", help="follow the players' view of a shared fight")
    parser.add_argument("feed", metavar="FEED", help="the file that the GM gave to share")
    parser.add_argument("--once", action="store_true", help="print it as plain text")
    parser.set_defaults(call=watch, locate_home=_home_without_data)


def _home_without_data(chosen: Path | None) -> Home:
    """A watcher may be a guest, so nothing is ever written: not even the report of an error."""
    nowhere = Path(os.devnull)
    try:
        return Home(data=nowhere, config=Home.locate(chosen).config)
    except RuntimeError:  # This user has no home directory at all.
        return Home(data=nowhere, config=nowhere)


def watch(home: Home, arguments: Namespace) -> int:
    path = expanded(arguments.feed)
    if arguments.once:
        from screens.watch.plain_text import feed_as_text
        from tracker.store.sharing.feed import read_feed

        print(feed_as_text(read_feed(path), feet=load_config(home).config.feet))
        return 0
    if not has_terminal():
        raise Refusal(
            "This screen needs a terminal; without one, add --once, or play with: lunge run"
        )
    from screens.watch.screen import WatchScreen

    return show(home, lambda: WatchScreen(path))
