"""`lunge join`'s screen, against a real server on loopback."""

import asyncio
import threading
import time
from contextlib import ExitStack, asynccontextmanager

import pytest

from screens.seat import host_calls
from screens.seat.screen import SeatScreen
from tests.support.hosting import DUEL, Hosted, serving
from tests.support.screen import showing
from tracker.hosting.client import SeatClient
from tracker.hosting.received_seat import ReceivedSeat
from tracker.table import Table

BEFORE_BOOSTING = """
system wojac
add Ada player=on side=party at=0,0 motor=90
add Bran player=on side=party at=0,1 motor=60
add Orc at=9,0 motor=20
start
"""


class Seated:
    """A player, whose keys return once the host has answered them."""

    def __init__(self, player):
        self.player, self.screen, self.bells = player, player.screen, 0
        player.app.bell = self._ring

    def _ring(self):
        self.bells += 1

    @property
    def text(self):
        return self.player.text

    async def press(self, *keys):
        """All at once, so that they are typed ahead of the host's replies."""
        self.player.send(*keys)
        await self.player.press()
        await self.player.settle()
        await self.until(lambda: self.screen.calls.call is None)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def until(self, is_so):
        deadline = time.monotonic() + 20
        while not is_so():
            assert time.monotonic() < deadline and "hit an error" not in self.text, self.text
            await asyncio.sleep(0.005)


@asynccontextmanager
async def seated(home, link):
    client = SeatClient(link)
    client.seat = client.ask("look")["seat"]
    async with showing(home, lambda: SeatScreen(client, ReceivedSeat(client))) as player:
        yield Seated(player)


@pytest.fixture(autouse=True)
def no_haste(monkeypatch):
    """A busy machine must not pass for a slow host."""
    monkeypatch.setattr(host_calls, "SLOW_SECONDS", 60)
    monkeypatch.setattr("tracker.hosting.client.VIEW_SECONDS", 5)
    monkeypatch.setattr("screens.seat.screen.HABIT_SECONDS", 60)


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


@pytest.fixture
def links(duel):
    with serving(duel) as links:
        yield links


def gm_of(hosted):
    hosted.gm.table.follow()
    return hosted.gm


async def test_a_turn_with_the_cursor_the_search_and_real_dice(home, duel, links):
    duel.gm.do("set Ada.dice table")
    async with seated(home, links["Ada"]) as ada:
        assert "YOUR TURN" in ada.text and "500 of 500" in ada.text
        await ada.press("!", "tab", "tab", "enter")
        assert duel.host.pointers[0].at == (1, 0), "The third stop is the orc"
        await ada.press(":", *"ord", "tab", "B", "tab", *"hold", "enter")
        assert "You do not play Bran" in ada.text and ": order Bran hold" in ada.text
        await ada.press("escape", "/", *"orc")
        assert "attack" in ada.text
        await ada.press("escape", "a", "1")
        assert "YOUR QUESTION" in ada.text and "Ada rolls" in ada.text
        steps = duel.steps
        await ada.press("1", "0", "enter")
        assert "Ada misses Orc (you rolled 10" in ada.text and "needs no Enter" in ada.text
        assert gm_of(duel).question is None and duel.steps == steps + 1
        assert ada.bells == 0


async def test_waiting_being_called_and_being_overtaken(home, duel, links):
    async with seated(home, links["Bran"]) as bran:
        assert "waiting for Ada (away)" in bran.text
        await bran.press("a")
        assert "It is Ada's turn" in bran.text
        await bran.press("o", *"1")
        duel.gm.do("end")
        await bran.sees("YOUR TURN")
        assert bran.bells == 1 and "Bran keeps attacking" in bran.text
        await bran.press("1")
        assert gm_of(duel).fight.active.orders.kind == "attack"
        assert "which your orders will play" in bran.text

        # The menu of one turn is still open in the next.
        await bran.press("a")
        duel.gm.do("order Bran none\nend\nend\nend")
        await bran.until(lambda: bran.screen.seat.revision == duel.host.view("Bran").revision)
        await bran.sees("Round 2")
        await bran.sees("YOUR TURN")
        steps = duel.steps
        await bran.press("1")
        assert "The fight has moved on" in bran.text and not bran.screen.modes
        assert gm_of(duel).table.encounter.history.depth == steps


async def test_what_became_of_requests_is_told_as_plain_text(home, duel, links):
    duel.gm.do("seats approve on")
    async with seated(home, links["Ada"]) as ada:
        await ada.press("p", *"[b]hide", "enter", *":move 0,-1", "enter")
        assert "Waiting for the GM: move 1 m north, next to Orc (and 1 more)" in ada.text
        assert "YOUR TURN" not in ada.text
        approval = duel.window.approval
        proposal, action = approval.waiting()
        approval.refuse(proposal, "[red]no cover")
        await ada.sees("The GM refused: [b]hide · [red]no cover")
        approval.allow(action)
        await ada.sees("The GM allowed: move 1 m north")
        assert "no cover" in ada.text and ada.bells == 2
        duel.gm.do("undo")
        await ada.sees("The GM has taken back a step")


async def test_an_offer_made_while_waiting_is_for_the_seats_own_and_outlasts_the_turn(home):
    hosted = Hosted.of(home, BEFORE_BOOSTING)
    with serving(hosted) as links:
        async with seated(home, links["Bran"]) as bran:
            await bran.sees("Spend PCr for Bran?")
            first = bran.screen.mode
            hosted.gm.do("end")
            await bran.until(lambda: bran.screen.mode is not first)
            await bran.press("2")
            assert "Bran spends 2 PCr" in bran.text


async def test_a_slow_host_freezes_nothing_and_impatience_does_not_act(
    home, duel, links, monkeypatch
):
    monkeypatch.setattr(host_calls, "SLOW_SECONDS", 0.35)
    awake, act = threading.Event(), duel.host.act
    monkeypatch.setattr(duel.host, "act", lambda *words: awake.wait(20) and act(*words))
    async with seated(home, links["Ada"]) as ada:
        steps = duel.steps
        ada.player.send("space", "space", "enter")
        await ada.sees("keys that you pressed were dropped")
        assert "waiting for the host" in ada.text
        await ada.player.press("space")
        assert "The host has yet to answer" in ada.text
        await ada.player.press("]")
        assert "─ Bran ─" in ada.text
        awake.set()
        await ada.sees("Bran to act")
        assert gm_of(duel).table.encounter.history.depth == steps + 1


async def test_it_comes_back_after_a_restart_but_not_once_revoked(home, duel):
    with ExitStack() as first_host:
        link = first_host.enter_context(serving(duel))["Bran"]
        async with seated(home, link) as bran:
            await bran.press("p", *"wait")
            first_host.close()
            await bran.sees("OUT OF DATE")
            await bran.press("enter")
            assert "Nothing can be sent" in bran.text
            duel.gm.do("end")
            duel.restart()
            with serving(duel, bran.screen.client.link.port):
                await bran.sees("YOUR TURN")
                await bran.press("enter")
                assert [each.text for each in duel.window.approval.waiting()] == ["wait"]
                duel.gm.do("seat renew Bran")
                await bran.sees("has been revoked")
                assert "OUT OF DATE" in bran.text


async def test_after_a_sleep_it_does_not_trust_its_old_line(home, links):
    async with seated(home, links[None]) as watcher:
        client = watcher.screen.client
        await watcher.until(lambda: client.contact == "live")
        await watcher.press("space")
        assert "This link only watches" in watcher.text
        before = client.seat
        watcher.screen._ticked_at -= 3600
        watcher.screen._notice_sleep()
        await watcher.until(lambda: client.seat is not before and client.contact == "live")


@pytest.mark.parametrize("system", ["wojac", "gezo", "plain"])
async def test_other_games_are_played_from_a_seat(home, system):
    table = Table.demo(home, system, seed=1, saved=True)
    while not (table.fight.decider and table.fight.decider.player) or table.question:
        step = "auto" if table.fight.system.has_autopilot else "end"
        table.run(f"answer {table.question.default}" if table.question else step)
    hosted = Hosted(table)
    with serving(hosted) as links:
        async with seated(home, links[table.fight.decider.name]) as player:
            assert "YOUR TURN" in player.text
            steps = hosted.steps
            await player.press("escape", "enter" if player.screen.seat.suggestion else "space")
            assert gm_of(hosted).question or hosted.steps > steps, player.text
