"""`lunge host`: serving the players' seats, with no screen."""

import json
import os
import signal
import sys
import threading
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from screens.cli.calls import Calls
from screens.cli.progress import working
from screens.config import load_config
from screens.toolkit.watchdog import WATCHDOG
from tracker.engine.progress import point_of_no_return
from tracker.engine.text import listing, printable
from tracker.store.home import Home
from tracker.table import Table

if TYPE_CHECKING:
    from tracker.hosting.server import Server

CHECK_EVERY_SECONDS = 0.1


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("host", help="serve the players' seats, and print their links")
    parser.add_argument("name", metavar="NAME", help="a saved fight")
    parser.add_argument("--port", type=_port, metavar="N", help="0 is any free one")
    parser.add_argument("--lan", action="store_true", help="let the local network connect")
    parser.add_argument("--approve", action="store_true", help="hold each action for the GM")
    parser.add_argument("--json", action="store_true", help="print the links as one line of JSON")
    parser.add_argument(
        "--until-input-ends", action="store_true", help="stop when standard input closes"
    )
    parser.set_defaults(call=host)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 1 << 16):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def host(home: Home, arguments: Namespace) -> int:
    import asyncio

    from tracker.hosting.addresses import listen
    from tracker.hosting.host import Host
    from tracker.hosting.server import Server

    with working("Opening the fight"):
        feet = load_config(home).config.feet
        hosting = Host(Table.open(home, arguments.name), feet)
    point_of_no_return()  # It ends itself, between one request and the next.
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    port, lan = arguments.port, arguments.lan
    with hosting.files.hosting(), listen(port, hosting.seating.port, lan) as listener:
        hosting.begin(listener.getsockname()[1], arguments.approve)
        try:
            asyncio.run(_serve(Server(hosting, listener, lan), arguments))
        finally:
            hosting.table.close()
    return 0


async def _serve(server: "Server", arguments: Namespace) -> None:
    import asyncio

    input_ended = threading.Event()
    if arguments.until_input_ends:
        threading.Thread(target=_wait_for_input_to_end, args=[input_ended], daemon=True).start()
    async with server.serving():
        _announce(server, arguments.json)
        while WATCHDOG.status is None and not input_ended.is_set():
            faults, server.host.faults = server.host.faults, []
            for text in [*faults, *server.host.table.notices.take()]:
                with suppress(OSError):  # The terminal may be gone.
                    print(f"lunge: {printable(text)}", file=sys.stderr)
            await asyncio.sleep(CHECK_EVERY_SECONDS)


def _wait_for_input_to_end(ended: threading.Event) -> None:
    with suppress(OSError):
        while os.read(0, 1024):
            pass
    ended.set()


def _announce(server: "Server", as_json: bool) -> None:
    from tracker.hosting.links import seat_links, watch_link

    hosting, url = server.host, server.url
    links, watch = seat_links(url, hosting.seating), watch_link(url, hosting.seating)
    if as_json:
        print(json.dumps({"url": url, "seats": links, "watch": watch}), flush=True)
        return
    reach = "the local network" if server.lan else "this machine alone; --lan lets phones in"
    lines = [f"Hosting {hosting.table.name} for {reach}. Ctrl+C stops."]
    for player, link in links.items():
        names = listing(each.name for each in hosting.fighters_of(player))
        lines.append(f"{link}  {player}" if names == player else f"{link}  {player}: {names}")
    lines.append(f"{watch}  only watches")
    lines.append("Give each player their own link, for a browser or for: lunge join")
    print("\n".join(map(printable, lines)), flush=True)
