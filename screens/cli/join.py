"""`lunge join`: taking a seat at a hosted fight."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from screens.cli.calls import Calls
from screens.cli.play import show
from screens.cli.progress import working
from screens.cli.run import is_blank, script_lines
from screens.toolkit.terminal import has_terminal, is_terminal
from screens.toolkit.watchdog import WATCHDOG
from tracker.engine.errors import Refusal
from tracker.store.home import Home

if TYPE_CHECKING:
    from tracker.hosting.client import SeatClient


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("join", help="take a player's seat at a hosted fight")
    about = "from the GM; without it, the last one is used, or you are asked"
    way = parser.add_mutually_exclusive_group()
    way.add_argument("link", nargs="?", metavar="LINK", help=about)
    about = "under the GM's own login: take this player's seat, with no link"
    way.add_argument("--as", dest="player", metavar="PLAYER", help=about)
    about = "for a login that players share: ask for the link, keep nothing, stay on this machine"
    way.add_argument("--guest", action="store_true", help=about)
    parser.add_argument("--json", action="store_true", help="read commands, and reply in JSON")
    parser.set_defaults(call=join)


def join(home: Home, arguments: Namespace) -> int:
    if not (arguments.json or has_terminal()):
        raise Refusal("This screen needs a terminal; without one, add --json")
    if arguments.guest:
        home = Home(data=Path(os.devnull), config=home.config)
        client = _accepted(_asked_link(), is_on_this_machine=True)
    elif arguments.player is not None:
        from tracker.hosting.own_link import link_of

        client = _accepted(link_of(home, arguments.player), is_on_this_machine=True)
    else:
        client = take_seat(home, arguments.link)
    try:
        return _run_script(client) if arguments.json else _show_seat(home, client)
    finally:
        client.close()


def _show_seat(home: Home, client: "SeatClient") -> int:
    from screens.seat.screen import SeatScreen
    from tracker.hosting.received_seat import ReceivedSeat

    status = show(home, partial(SeatScreen, client, ReceivedSeat(client)))
    if client.contact == "closed":
        raise Refusal(client.why_closed)
    return status


def _run_script(client: "SeatClient") -> int:
    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    client.follow()  # So that the GM sees the player as connected.
    return _run_lines(client, script_lines(sys.stdin.buffer))


def take_seat(home: Home, link: str | None) -> "SeatClient":
    """A client that the host has accepted: by the link given, the last one, or one asked for."""
    from tracker.hosting.client import BadLink, Unreachable
    from tracker.hosting.remembered_link import remember_link, remembered_link

    if link is None and (last := remembered_link(home)):
        try:
            return _accepted(last)
        except (BadLink, Unreachable) as fault:
            if not is_terminal(sys.stdin):
                raise
            print(f"Your last link does not work. {fault.message}", file=sys.stderr)
    link = _asked_link() if link is None else link
    client = _accepted(link)
    remember_link(home, link)
    return client


def _accepted(link: str, is_on_this_machine: bool = False) -> "SeatClient":
    from tracker.hosting.addresses import LOOPBACK
    from tracker.hosting.client import SeatClient

    client = SeatClient(link, patience=1)
    if is_on_this_machine:  # Whatever address the link has, a guest reaches no other machine.
        client.link = client.link._replace(host=LOOPBACK)
    with working("Reaching the host"):
        client.seat = client.ask("look")["seat"]
    client.patience = 5
    return client


def _asked_link() -> str:
    """Unlike an argument, what is typed here shows in no list of processes and no history."""
    from getpass import getpass

    if not is_terminal(sys.stdin):
        raise Refusal("Give your seat's link, which the GM has: lunge join LINK")
    try:
        return getpass("Paste your link (it is not shown): ")
    except EOFError:
        raise Refusal("No link was given") from None


def _run_lines(client: "SeatClient", lines: Iterator[str]) -> int:
    """Each acts on the latest state, but an answer is for the question that was last shown."""
    from tracker.hosting.client import Unreachable

    status, asked_at = 0, None
    for line in lines:
        if WATCHDOG.status is not None:
            break
        if is_blank(line):
            continue
        is_answer = line.casefold().split()[0] == "answer"
        try:
            reply = client.act(line, asked_at if is_answer else None)
        except Unreachable as fault:
            reply = {"ok": False, "code": fault.code, "error": fault.message}
        if reply["ok"]:
            question = reply["question"]
            asked_at = reply["revision"] if question and question["own"] else None
        else:
            status, asked_at = 1, None if reply.get("stale") else asked_at
        print(json.dumps(_as_json(reply)), flush=True)
    return status


def _as_json(reply: dict[str, Any]) -> dict[str, Any]:
    if not reply["ok"]:
        return {name: reply[name] for name in ("ok", "code", "error")}
    if question := reply["question"]:
        words = [each["word"] for each in question["options"] if each["refusal"] is None]
        question = {name: question[name] for name in ("key", "who", "text")} | {"options": words}
    held = {"held": True} if reply["held"] else {}
    return {"ok": True, "value": reply["value"], "log": reply["log"], "question": question, **held}
