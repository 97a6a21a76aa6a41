"""Reading the arguments of `lunge`, and making the call that they ask for."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from screens.cli import (
    export,
    host,
    join,
    list_and_restore,
    play,
    replay,
    roster,
    run,
    simulate,
    watch,
)
from screens.config import load_config
from screens.toolkit.terminal import is_closed_pipe, prepare_output
from screens.toolkit.watchdog import WATCHDOG
from tracker.engine.errors import Refusal
from tracker.engine.progress import Stopped
from tracker.engine.text import printable
from tracker.store.encounters.formats import latest_format
from tracker.store.error_reports import report
from tracker.store.home import Home

# Each adds its calls to the parser, and gives each a `call(home, arguments) -> exit status`.
CALLS = [play, watch, host, join, replay, run, list_and_restore, roster, export, simulate]


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lunge",
        description="A terminal combat tracker. With no call, it opens the home screen.",
        allow_abbrev=False,
    )
    parser.set_defaults(call=play.home_screen)
    parser.add_argument(
        "--version", action="store_const", dest="call", const=_tell_version, help="show the version"
    )
    calls = parser.add_subparsers(title="calls", metavar="CALL")
    for module in CALLS:
        module.add_calls(calls)
    _add_shared_options(parser)
    parser.set_defaults(home=None, ascii=False, locate_home=Home.locate)
    for call in calls.choices.values():
        call.allow_abbrev = False
        _add_shared_options(call)
    return parser


def _tell_version(home: Home, arguments: argparse.Namespace) -> int:
    print(f"Lunge {metadata.version('lunge-tracker')}, saving in format {latest_format()}")
    return 0


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    """These may stand before or after the call."""
    parser.add_argument(
        "--home",
        type=Path,
        default=argparse.SUPPRESS,
        metavar="FOLDER",
        help="keep data and configuration here (as LUNGE_HOME does)",
    )
    parser.add_argument(
        "--ascii",
        action="store_true",
        default=argparse.SUPPRESS,
        help="draw and print with ASCII characters only",
    )


def dispatch(argv: Sequence[str] | None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        home = arguments.locate_home(arguments.home)
    except RuntimeError:
        print("lunge: You have no home directory; use --home or LUNGE_HOME", file=sys.stderr)
        return 1
    with WATCHDOG.watching():
        status = _call(home, arguments)
        return WATCHDOG.status or status


def _call(home: Home, arguments: argparse.Namespace) -> int:
    try:
        # Any call can be stopped. Each shows progress for its own long parts.
        with WATCHDOG.working(""):
            prepare_output(arguments.ascii, load_config(home).config.ascii)
            status: int = arguments.call(home, arguments)
            if sys.stdout:
                sys.stdout.flush()
    except Refusal as refusal:
        print(f"lunge: {printable(refusal.message)}", file=sys.stderr)
        return 1
    except Stopped:
        return 1
    except Exception as error:
        if is_closed_pipe(error):
            # Python would complain again on flushing at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            print(f"lunge: {report(home, ' '.join(sys.argv), error)}", file=sys.stderr)
        return 1
    return status
