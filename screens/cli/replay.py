"""`lunge replay`: stepping through a saved or exported fight."""

from argparse import Namespace

from screens.cli.calls import Calls
from screens.cli.play import require_terminal, show
from screens.cli.progress import working
from tracker.store.home import Home


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("replay", help="step through a saved or exported fight")
    parser.add_argument("name", metavar="NAME")
    parser.set_defaults(call=replay)


def replay(home: Home, arguments: Namespace) -> int:
    require_terminal()
    from screens.replay.screen import replay_of

    with working("Opening the fight"):
        first_screen = replay_of(home, arguments.name)
    return show(home, first_screen)
