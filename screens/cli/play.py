"""The calls that open a screen."""

from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from screens.cli.calls import Calls
from screens.cli.progress import working
from screens.cli.run import print_reply
from screens.toolkit.terminal import has_terminal
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.progress import point_of_no_return
from tracker.store.error_reports import report
from tracker.store.home import Home
from tracker.table import Table

if TYPE_CHECKING:
    from textual.screen import Screen

# A demo that is told as text gives up after this many runs of the autopilot.
MOST_DEMO_STEPS = 5000


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("demo", help="open a fresh copy of a sample fight")
    parser.add_argument("system", nargs="?", default=systems.DEFAULT, metavar="SYSTEM")
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    parser.set_defaults(call=demo)

    parser = calls.add_parser("play", help="open an encounter, creating it if it is new")
    parser.add_argument("name", metavar="NAME")
    parser.set_defaults(call=play)


def require_terminal() -> None:
    if not has_terminal():
        raise Refusal("This screen needs a terminal; without one, use: lunge run")


def show(home: Home, first_screen: Callable[[], "Screen[Any]"], notice: str = "") -> int:
    from screens.app import LungeApp

    app = LungeApp(home, first_screen)
    app.notice = " · ".join(each for each in (notice, app.notice) if each)
    point_of_no_return()  # The app watches each piece of its own work, and ends itself.
    app.run()
    if app.crash:
        upshot = "every step taken was saved"
        raise Refusal(report(home, "Running the screen", app.crash, upshot), "internal")
    return app.return_code or 0


def home_screen(home: Home, arguments: Namespace) -> int:
    require_terminal()
    from screens.home.screen import HomeScreen

    return show(home, HomeScreen)


def demo(home: Home, arguments: Namespace) -> int:
    with working("Setting up the demo"):
        table = Table.demo(home, arguments.system, arguments.seed, saved=has_terminal())
    if not has_terminal():
        return _tell_demo(table)
    from screens.fight.screen import FightScreen

    return show(home, lambda: FightScreen(table, with_recap=False))


def _tell_demo(table: Table) -> int:
    """With no terminal, the autopilot plays the sample fight as text."""
    if not table.fight.system.plays_to_a_win:
        require_terminal()
    for _ in range(MOST_DEMO_STEPS):
        if table.fight.decided and table.question is None:
            break
        reply = table.run(f"answer {table.question.default}" if table.question else "auto")
        if reply.refusal:
            raise reply.refusal
        print_reply(reply, None)
    return 0


def play(home: Home, arguments: Namespace) -> int:
    require_terminal()
    with working("Opening the fight"):
        table = Table.open(home, arguments.name, create=True)
    from screens.fight.screen import FightScreen

    return show(home, lambda: FightScreen(table), table.creation_notice)
