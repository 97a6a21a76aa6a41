"""Starting the host from the GM's screen, and starting it again."""

import asyncio
import subprocess
import sys
from functools import partial

import pytest

from screens.fight.seats import hosted_fight
from tests.support.hosting import DUEL
from tests.support.screen import playing
from tests.support.seated_table import MockHost, saved
from tracker.hosting.client import SeatClient
from tracker.hosting.control import HostProcess
from tracker.table import Table

BOOSTS = """
add Ada side=blue player=yes motor=150 at=0,0
add Bran side=blue player=yes motor=20 at=1,0
add Far side=red motor=20 at=0,9
start
"""


async def until(is_so):
    async with asyncio.timeout(10):
        while not is_so():
            await asyncio.sleep(0.05)


async def test_a_real_host_starts_on_one_key_and_ends_with_the_app(home, monkeypatch):
    monkeypatch.setattr(hosted_fight, "HostProcess", partial(HostProcess, port=0))
    async with playing(saved(home, DUEL)) as gm:
        await gm.press("@", "c")
        link, host = gm.app.clipboard, gm.app.host
        assert link.startswith("http://127.0.0.1:") and link in gm.text
        await gm.press("escape")
        assert "Waiting for Ada (not connected)" in gm.text
        client = SeatClient(link)
        client.follow(lambda: None)
        await until(lambda: "1/2 connected" in gm.text)
        assert client.act("end", None)["ok"]
        await until(lambda: "Waiting for Bran" in gm.text)
        await gm.press("u", "@", "home", "e", *"Ann", "enter")
        assert gm.screen.table.fight.active.name == "Ada"
        await until(lambda: gm.screen.hosted.status.connected == ["Ann"])
        client.close()
    assert not host.is_running


@pytest.mark.parametrize(("keys", "lan"), [(["enter"], False), (["p", "n", "p", "y"], True)])
async def test_a_reopened_fight_offers_its_seats_and_leaves_them_their_boosts(
    home, evening, keys, lan
):
    table = saved(home, BOOSTS)
    table.run("seat Ann Ada")
    MockHost(table).stop()
    async with playing(Table.open(home, "Fight")) as gm:
        assert "Serve the seats again, for Ann?" in gm.text and gm.app.host is None
        await gm.press(*keys)
        assert gm.app.host.lan is lan
        assert "Spend PCr for Bran?" in gm.text


async def test_a_host_that_dies_is_told_of_and_one_key_starts_it_again(evening):
    async with evening() as it:
        it.gm.app.host.stop()
        it.screen.follow()
        assert "HOST STOPPED" in it.text
        await it.press("@", "escape")
        assert "2/2 connected" in it.text


def test_starting_up_imports_nothing_of_the_seats():
    script = "import sys, screens.cli, screens.app, screens.fight.screen; print(*sys.modules)"
    found = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    ours = ("segno", "aiohttp", "screens.fight.seats", "tracker.hosting")
    assert [each for each in found.stdout.decode().split() if each.startswith(ours)] == []
