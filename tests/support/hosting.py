"""A host in this process, beside a GM who has the same fight open in another window."""

import asyncio
import threading
from contextlib import contextmanager
from itertools import count

from tests.support.gm import GameMaster
from tracker.hosting.addresses import listen
from tracker.hosting.control import HostedTable
from tracker.hosting.host import Host
from tracker.hosting.links import seat_links, watch_link
from tracker.hosting.server import Server
from tracker.table import Table

# Ada has the first turn and is within reach of the orc. Nobody is hurt enough to fall.
DUEL = """
system mud-open
add Ada player=on side=party at=0,0 hp=500 max_hp=500
add Bran player=on side=party at=0,1 hp=500 max_hp=500
add Orc at=1,0 hp=500 max_hp=500
start
reorder Ada before Bran
reorder Orc after Bran
"""
VOTE = """
system wem3
add Ada player=on side=party hand=2
add Bran player=on side=party hand=2
add Orc hand=2
start
"""
_REQUESTS = count(10_000_000)


class Hosted:
    """Each player character is seated under their own name."""

    def __init__(self, table):
        self.gm = GameMaster(table)
        self.window = HostedTable(table)
        self.restart()

    @classmethod
    def of(cls, home, script, name="Fight"):
        gm = GameMaster(Table(home, seed=1))
        gm.do(script)
        while gm.fight.active and gm.fight.active.name != "Ada":
            gm.do("end")
        gm.table.save_as(name)
        return cls(gm.table)

    def restart(self):
        table = self.gm.table
        self.host = Host(Table.open(table.home, table.name, seed=1))
        self.host.begin(port=0, approve=self.window.seating.approve)

    def look(self, player):
        self.host.follow()
        return self.host.look(player)

    def log(self, player):
        return [each["text"] for each in self.look(player)["log"]]

    def act(self, player, line, seen=None, request=None):
        reply = self.host.act(player, line, request or str(next(_REQUESTS)), seen)
        assert reply.get("code") != "internal", self.host.faults
        self.gm.table.follow()
        return reply

    def do(self, player, line, **options):
        reply = self.act(player, line, **options)
        assert reply["ok"], f"{line}: {reply['error']}"
        return reply

    def refused(self, player, line, **options):
        """The reply, which must have changed nothing."""
        self.gm.table.follow()
        before = self.gm.table.file.header.revision
        reply = self.act(player, line, **options)
        assert not reply["ok"], f"{line} was not refused"
        assert self.gm.table.file.header.revision == before
        return reply

    @property
    def steps(self):
        return self.gm.table.encounter.history.depth


@contextmanager
def serving(hosted, port=0):
    """On loopback, in a thread. It gives the links by player, and by None the one that watches."""
    ready, finished = threading.Event(), threading.Event()
    server = Server(hosted.host, listen(port, 0, lan=False), lan=False)

    async def serve():
        with hosted.host.files.hosting():
            async with server.serving():
                ready.set()
                await asyncio.to_thread(finished.wait)

    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    assert ready.wait(10)
    seating = hosted.window.seating
    try:
        yield seat_links(server.url, seating) | {None: watch_link(server.url, seating)}
    finally:
        finished.set()
        thread.join()
