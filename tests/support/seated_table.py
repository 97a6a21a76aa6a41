"""A GM's screen with seats, whose host is in this process and listens nowhere."""

import os
from contextlib import ExitStack
from itertools import count

from tests.support.gm import GameMaster
from tracker.hosting.host import Host
from tracker.hosting.host_files import HostStatus
from tracker.table import Table


class MockHost:
    """In place of `HostProcess`. Every seat is connected."""

    def __init__(self, table, lan=False):
        self.lan, self.is_running = lan, True
        self.url = "http://192.168.100.100:65535/" if lan else "http://127.0.0.1:5864/"
        self.host = Host(Table.open(table.home, table.name, seed=1))
        self.host.begin(port=0)
        self._running = ExitStack()
        self._running.enter_context(self.host.files.hosting())
        self.publish()

    def publish(self):
        players = [each.player for each in self.host.seating.seats]
        status = HostStatus(url=self.url, pid=os.getpid(), lan=self.lan, connected=players)
        self.host.files.write_status(status.model_copy(update={"pointers": self.host.pointers}))

    def stop(self):
        self.is_running = False
        self._running.close()


class Evening:
    """A GM at the screen, and players at their seats."""

    def __init__(self, gm):
        self.gm, self.screen, self.table = gm, gm.screen, gm.screen.table
        self.press, self.requests = gm.press, count(10_000_000)

    @property
    def host(self):
        return self.gm.app.host.host

    @property
    def text(self):
        return self.gm.text

    @property
    def last_command(self):
        history = self.table.encounter.history
        return history.step(history.place.head).command

    def act(self, player, line):
        reply = self.host.act(player, line, str(next(self.requests)), None)
        assert reply["ok"], reply["error"]
        self.gm.app.host.publish()
        self.screen.follow()

    def answers_to(self, player):
        self.host.follow()
        return [(each["state"], each["answer"]) for each in self.host.look(player)["requests"]]

    def let_the_non_players_run(self):
        """As their timer does."""
        for _ in range(30):
            self.screen.hosted.non_players.go_on()


def saved(home, script):
    gm = GameMaster(Table(home, seed=1))
    gm.do(script)
    while gm.fight.active and gm.fight.active.name != "Ada":
        gm.do("end")
    gm.table.save_as("Fight")
    return gm.table
