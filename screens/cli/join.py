"""`lunge join`: taking a seat at a hosted fight."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from screens.cli.calls import Calls
from screens.cli.run import is_blank, script_lines
from screens.toolkit.terminal import is_terminal
from screens.toolkit.watchdog import WATCHDOG
from tracker.engine.errors import Refusal
from tracker.store.home import Home

if TYPE_CHECKING:
    from tracker.hosting.client import SeatClient


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("join", help="take a player's seat at a hosted fight")
    about = "from the GM; without it, the last one is used, or you are asked"
    parser.add_argument("link", nargs="?", metavar="LINK", help=about)
    parser.add_argument("--json", action="store_true", help="read commands, and reply in JSON")
    parser.set_defaults(call=join)


def join(home: Home, arguments: Namespace) -> int:
    if not arguments.json:
        raise Refusal("Add --json")
    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    client = take_seat(home, arguments.link)
    client.follow()  # So that the GM sees the player as connected.
    try:
        return _run_lines(client, script_lines(sys.stdin.buffer))
    finally:
        client.close()


def take_seat(home: Home, link: str | None) -> "SeatClient":
    """A client that the host has accepted: by the link given, the last one, or one asked for."""
    from tracker.hosting.client import BadLink, SeatClient, Unreachable
    from tracker.hosting.remembered_link import remember_link, remembered_link

    def accepted(link: str) -> SeatClient:
        client = SeatClient(link, patience=1)
        client.seat = client.ask("look")["seat"]
        client.patience = 5
        remember_link(home, link)
        return client

    if link is None and (last := remembered_link(home)):
        try:
            return accepted(last)
        except (BadLink, Unreachable) as fault:
            if not is_terminal(sys.stdin):
                raise
            print(f"Your last link does not work. {fault.message}", file=sys.stderr)
    return accepted(_asked_link() if link is None else link)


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
