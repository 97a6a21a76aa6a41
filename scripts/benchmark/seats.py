"""A hosted fight: how soon an action reaches every seat, and what is sent while nothing happens."""

import json
import select
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from scripts.benchmark import fights
from scripts.benchmark.program import FIGHT_PAINTED, PRESSES, ROUNDS, lunge, session
from scripts.benchmark.results import Result, ratio
from scripts.benchmark.stopwatch import PATIENCE_SECONDS, QUIET_SECONDS
from tracker import systems
from tracker.hosting.client import SeatClient
from tracker.hosting.limits import HEARTBEAT_SECONDS
from tracker.hosting.links import Link
from tracker.store.home import Home
from tracker.table import Table

SEATS = 8


def seats(folder: Path) -> Iterator[Result]:
    home = Home.locate(folder)
    keys, actions = [], []
    for number in range(ROUNDS):
        _eight_against_six(home, f"gm {number}")
        keys.append(session(lunge(home, "play", f"gm {number}"), FIGHT_PAINTED, " ").milliseconds)
        table = _eight_against_six(home, f"hosted {number}")
        with _hosted(home, table.name) as (links, streams):
            actions.append(median(_end_a_turn(table, links, streams) for _ in range(PRESSES)))
            if number == 0:
                idle = _lines_within(streams, 1.5 * HEARTBEAT_SECONDS)
    what = "A seat's ending a turn, to reach eight seats, against the GM's key"
    yield ratio(what, median(actions), median(keys), 3)
    beats = idle.count(b"{}")
    measured = f"{beats / SEATS:g}; {len(idle) - beats}"
    what = "Heartbeats to each seat in 15 idle seconds; other messages"
    yield Result(what, measured, "1; 0", idle == [b"{}"] * SEATS)


def _eight_against_six(home: Home, name: str) -> Table:
    """The demo, with four more players."""
    table = Table(home, seed=1)
    script = table.library.demo(systems.DEFAULT).splitlines()
    for line in (each for each in script if not each.startswith(("order", "start"))):
        fights.run(table, line)
    for place, player in enumerate(["Finn", "Gwen", "Hugh", "Iris"]):
        fights.run(table, f"add {player} player=yes at={3 + place},7.3 wields=sword")
    fights.run(table, "start")
    table.save_as(name)
    return table


@contextmanager
def _hosted(home: Home, name: str) -> Iterator[tuple[dict[str, str], list[socket.socket]]]:
    command = lunge(home, "host", name, "--port", "0", "--json")
    with ExitStack() as stack:
        host = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(host.kill)
        assert host.stdout
        links = json.loads(host.stdout.readline())["seats"]
        streams = [stack.enter_context(_stream(Link.read(each))) for each in links.values()]
        _lines_within(streams, 1)
        yield links, streams


def _stream(link: Link) -> socket.socket:
    """In HTTP/1.0 the lines come bare, with no chunks to decode."""
    stream = socket.create_connection((link.host, link.port))
    request = f"GET /seat/views HTTP/1.0\r\nAuthorization: Bearer {link.secret}\r\n\r\n"
    stream.sendall(request.encode())
    return stream


def _end_a_turn(table: Table, links: dict[str, str], streams: Sequence[socket.socket]) -> float:
    """Milliseconds from a seat's sending `end` until the last seat has had the last of its news."""
    table.follow()
    while not table.fight.actor().player:
        fights.run(table, "end")
        _lines_within(streams, 2 * QUIET_SECONDS)
    client, began = SeatClient(links[table.fight.actor().name]), time.perf_counter()
    reply = client.act("end", None)
    assert reply["ok"], reply
    waiting, last = set(streams), began
    while ready := select.select(streams, [], [], PATIENCE_SECONDS if waiting else QUIET_SECONDS)[
        0
    ]:
        last = time.perf_counter()
        waiting -= {stream for stream in ready if stream.recv(1 << 20)}
    assert not waiting, "A seat was never told"
    return (last - began) * 1000


def _lines_within(streams: Sequence[socket.socket], seconds: float) -> list[bytes]:
    end, received = time.perf_counter() + seconds, b""
    while (left := end - time.perf_counter()) > 0:
        for stream in select.select(streams, [], [], left)[0]:
            received += stream.recv(1 << 20)
    return received.splitlines()
