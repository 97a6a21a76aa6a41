"""The GM's side of the seats. But for one test, the host is in this process and listens nowhere."""

import asyncio
import os
import subprocess
import sys
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import count

import pytest

from screens.fight.seats import hosted_fight, key_guard
from screens.toolkit.drawing.ascii import STAND_INS, unreplaced
from tests.support.gm import GameMaster
from tests.support.hosting import DUEL, VOTE
from tests.support.screen import playing
from tracker.engine.log.entries import Attacked
from tracker.hosting.client import SeatClient
from tracker.hosting.control import HostProcess
from tracker.hosting.host import Host
from tracker.hosting.host_files import HostStatus
from tracker.table import Table

# Ada is asked whether to strike as soon as Far comes near.
OPPORTUNITY = """
add Ada side=blue player=yes motor=150 wields=sword at=0,0
add Bran side=blue player=yes motor=20 at=30,0
add Far side=red motor=110 at=0,4
set *.auto_pcr 0
set *.lunges never
start
"""
BOOSTS = """
add Ada side=blue player=yes motor=150 at=0,0
add Bran side=blue player=yes motor=20 at=1,0
add Far side=red motor=20 at=0,9
start
"""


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


async def until(is_so):
    async with asyncio.timeout(10):
        while not is_so():
            await asyncio.sleep(0.05)


def saved(home, script):
    gm = GameMaster(Table(home, seed=1))
    gm.do(script)
    while gm.fight.active and gm.fight.active.name != "Ada":
        gm.do("end")
    gm.table.save_as("Fight")
    return gm.table


@pytest.fixture
def evening(home, monkeypatch):
    monkeypatch.setattr(hosted_fight, "HostProcess", MockHost)
    monkeypatch.setattr(key_guard, "REACTION_SECONDS", 0)

    @asynccontextmanager
    async def begin(script=DUEL, keys=("@", "escape")):
        async with playing(saved(home, script)) as gm:
            gm.app.config.pace = 0
            await gm.press(*keys)
            yield Evening(gm)

    return begin


@pytest.fixture
def slow_to_react(evening, monkeypatch):
    return partial(monkeypatch.setattr, key_guard, "REACTION_SECONDS")


async def test_a_wojac_round_of_four_seats_against_six_guards_takes_at_most_10_keys(evening):
    script = """
        add Hero x4 player=yes wields=sword at=0,1
        add Guard x6 wields=sword at=2.2,0
        # Too weak and too stubborn for anyone to fall, so that the round is played in full.
        set *.strength 10
        set *.auto_lactate 0
        set *.willpower 900
    """
    async with evening(script, keys=("@", "escape", "enter", "&")) as it:
        table, hosted = it.table, it.screen.hosted
        it.screen.redraw = lambda: None  # Drawing would be most of this test's time.
        for _ in range(1000):
            if table.fight.state.round > 1:
                break
            hosted.non_players.go_on()
            for player in hosted.waited_for():
                it.host.follow()
                seat = it.host.view(player)
                it.act(player, "answer yes" if seat.is_asked else seat.suggestion.command)
            if it.screen.mode_beneath():
                await it.press("enter")
        events = [entry.event for _, entry in table.encounter.entries()]
        attackers = {each.who for each in events if isinstance(each, Attacked)}
        assert table.fight.state.round == 2
        assert attackers == {each.id for each in table.fight.fighters}
        assert it.gm.pressed <= 10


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


async def test_the_network_is_opened_only_when_asked_twice_and_its_code_still_fits(evening):
    async with evening(keys=("@", "home", "n", "n")) as it:
        assert not it.gm.app.host.lan
        assert "lunge join, on this machine only" in it.text
        await it.press("n", "y")
        assert it.gm.app.host.lan
        assert f"http://192.168.100.100:65535/#{it.host.seating.seats[0].secret}" in it.text
        # The standard's finder patterns, 29 modules apart at their outer edges, and its margin.
        canvas = it.screen.canvas_widget.canvas
        dark = [
            (x, y)
            for y, row in enumerate(canvas.styles)
            for x, style in enumerate(row)
            if style.startswith("black white") and ("reverse" in style or canvas.cells[y][x] != " ")
        ]
        assert (min(dark), max(x for x, _ in dark), max(y for _, y in dark)) == ((46, 3), 74, 17)


async def test_who_plays_whom_is_edited_in_the_list(evening):
    async with evening(keys=("@", "home")) as it:
        seats = it.table.seats

        def played():
            return {who: [each.name for each in own] for who, own in seats.by_player().items()}

        secret = seats.read().seats[0].secret
        await it.press("e", *"Ann", "enter", "enter", "2", "escape")
        assert played() == {"Ann": ["Ada", "Bran"], "Bran": []}
        assert seats.read().seats[0].secret == secret
        await it.press("r", "y", "down", "x", "y", "+", *"Cy", "enter", "3", "escape", "a", "o")
        assert played() == {"Ann": ["Ada", "Bran"], "Cy": ["Orc"]}
        seating = seats.read()
        assert seating.seats[0].secret != secret and seating.approve and seating.open_odds
        await it.press("home", "down", "e", *"ann", "enter")
        assert "ann has a seat already" in it.text


async def test_the_cursor_never_lands_by_itself_on_another_players_code(evening):
    async with evening(DUEL + "add Cy player=on side=party", keys=("@",)) as it:
        assert "/#" not in it.text  # Everyone has joined.
        await it.press("home", "x", "y")
        assert "/#" not in it.text and "You play them" in it.text
        await it.press("enter")
        assert "Ada's link" in it.text
        await it.press("up", "e", *"Dee", "enter")
        assert "Dee's link" in it.text
        it.table.seats.remove("Dee")  # As another window would.
        it.screen.follow()
        assert "/#" not in it.text
        await it.press("?")
        assert "Revoke the seat" in it.text and "/#" not in it.text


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


async def test_the_non_players_wait_until_the_offer_to_reveal_is_answered(evening):
    script = DUEL.replace("start", "add Ghoul hidden=on at=-1,0\nstart")
    script += "reorder Ghoul before Orc"
    async with evening(script, keys=("@", "escape", "&")) as it:
        for player in ("Ada", "Bran"):
            it.act(player, "end")
        for keys in ([], ["escape"], ["escape", it.screen.key_for("players_view")]):
            await it.press(*keys)
            it.let_the_non_players_run()
            assert it.table.fight.active.name == "Orc"
            assert ("Show players Ghoul?" in it.text) is it.screen.viewer.gm
        await it.press(keys[-1])
        it.let_the_non_players_run()
        await it.press("n")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Ada"


async def test_a_players_question_about_someone_hidden_brings_the_offer_before_the_blow(evening):
    async with evening(OPPORTUNITY.replace("at=0,4", "at=0,4 hidden=on")) as it:
        it.act("Ada", "end")
        await it.gm.command("move 0,1.5")
        assert "Ada is asked about someone hidden. Show players Far?" in it.text
        await it.press("y")
        it.host.follow()
        assert it.host.look("Ada")["question"]["text"].startswith("Ada may strike Far")


async def test_with_approval_one_key_allows_changes_or_refuses(evening):
    async with evening(keys=("@", "a", "escape")) as it:
        it.act("Ada", "move 0.123456,-1")
        assert "Ada asks to move 1 m north" in it.text
        await it.press("3")
        it.act("Ada", "move 0,-1")
        await it.press("2", "backspace", "2", "enter")
        assert it.last_command == "move 0,-2"
        it.act("Bran", "propose I [b]sing")
        it.act("Ada", "move 0,-1")
        await it.press("1")
        assert it.last_command == "move 0,-1"
        it.act("Ada", "end")
        assert it.table.fight.active.name == "Bran"
        assert "Bran proposes: I [b]sing" in it.text
        await it.press("4", *"no", "enter")
        assert [state for state, _ in it.answers_to("Ada")] == ["refused", "changed", "allowed"]
        assert it.answers_to("Bran") == [("refused", "no")]
        it.act("Bran", "point 3,0")
        assert "Bran points at 3,0" in it.text and "Bran!" in it.text


async def test_what_the_gm_has_open_closes_only_if_it_was_for_a_turn_that_is_over(evening):
    async with evening() as it:
        await it.press("a")
        menu = it.screen.mode
        it.act("Bran", "order Bran hold")
        assert it.screen.mode is menu
        it.act("Ada", "end")
        assert it.screen.mode is None and "Ada has acted" in it.text
        await it.press("c", "1", *"pro")
        it.act("Bran", "end")
        await it.press("enter")
        assert it.gm.gm.get("ada.conditions") == ["prone"]


async def test_a_key_meant_for_one_turn_does_not_end_the_next(evening, slow_to_react):
    async with evening() as it:
        slow_to_react(60)
        it.act("Bran", "order Bran hold")
        await it.press("space")  # That changed nothing about what the key does.
        assert it.table.fight.active.name == "Bran"
        it.host.act("Bran", "end", "not yet shown", None)
        await it.press("space")
        assert it.table.fight.active.name == "Orc" and "look, and press again" in it.text
        slow_to_react(0)
        await it.press("space")
        assert it.table.fight.active.name == "Ada"


async def test_a_players_question_takes_no_key_until_the_gm_takes_it_over(evening):
    async with evening(OPPORTUNITY) as it:
        it.act("Ada", "end")
        await it.gm.command("move 0,1.5")
        assert "Waiting for Ada   Ada may strike Far" in it.text
        await it.press("n", *"yes", "enter")
        assert it.table.question and "Note: yes" in it.text
        await it.press("enter", "y")
        assert it.table.question is None and it.gm.gm.get("ada.ap") == -2


async def test_a_question_that_has_just_appeared_does_not_take_a_key(evening, slow_to_react):
    async with evening(OPPORTUNITY.replace("at=0,4", "at=0,4 dice=table wields=spear")) as it:
        slow_to_react(60)
        it.act("Ada", "move 0,3")
        assert it.table.question.who == "Far"
        responses = len(it.table.encounter.unfinished.responses)
        await it.press("a")
        assert len(it.table.encounter.unfinished.responses) == responses
        slow_to_react(0)
        await it.press("4")
        it.act("Bran", "set Bran.lunges never")
        assert it.screen.mode.text == "4"


async def test_the_non_players_wait_for_the_pace_the_gm_and_a_reminder(evening):
    async with evening(keys=("@", "escape", "&")) as it:
        it.let_the_non_players_run()
        assert "Waiting for Ada" in it.text
        await it.press("?")
        it.act("Ada", "end")
        it.act("Bran", "end")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Orc"
        await it.press("escape")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Ada"
        await it.press("u")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Orc"
        await it.gm.command('remind "the roof falls" in=1r')
        await it.gm.command("order Ada hold")
        await it.gm.command("order Bran hold")
        await it.press("&")
        it.let_the_non_players_run()
        assert "Paused: a reminder came" in it.text
        it.gm.app.config.pace = 60
        depth = it.table.encounter.history.depth
        await it.press("&")
        it.let_the_non_players_run()
        assert 1 <= it.table.encounter.history.depth - depth <= 4


async def test_the_non_players_never_declare_for_a_player(evening):
    async with evening(VOTE, keys=("@", "escape", "&")) as it:
        it.let_the_non_players_run()
        assert "Waiting for Ada and Bran" in it.text
        for player in ("Bran", "Ada"):
            assert it.table.fight.state.round == 1
            it.act(player, f"declare {player} pass")
            it.let_the_non_players_run()
        assert it.table.fight.state.round == 2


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


def test_ascii_mode_sends_a_half_block_only_where_a_code_asks_for_one():
    assert f"▀{unreplaced('▀')}".encode("ascii", STAND_INS) == "`▀".encode()
