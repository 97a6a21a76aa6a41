"""The players' screen, and `lunge watch --once`."""

import json
from contextlib import asynccontextmanager
from random import Random

import pytest

from screens.cli import main
from screens.toolkit.drawing.cells import width_of
from screens.watch.screen import WatchScreen
from tests.support.gm import GameMaster
from tests.support.screen import showing
from tracker import systems
from tracker.engine.text import printable
from tracker.table import Table

# Ada walks first, then the Bandit, then Bran.
AMBUSH = """
system mud-open
add Lurker side=raiders hidden=on at=9,3
add Ada side=party player=on at=0,0 hp=31
add Bandit side=raiders at=1,0 hp=77
add Bran side=party player=on at=6,3 hp=42
note The cellar door is trapped
"""


@pytest.fixture
def feed(tmp_path):
    return tmp_path / "table.feed"


@pytest.fixture
def gm(home, feed):
    gm = GameMaster(Table.open(home, "Ambush", create=True, seed=1))
    gm.do(f'{AMBUSH}\nshare "{feed}"\nstart')
    while gm.get("turn") != "Ada":
        gm.do("end")
    return gm


@asynccontextmanager
async def watching(home, feed, size=(80, 24)):
    async with showing(home, lambda: WatchScreen(feed), size) as player:
        yield player


def after_a_look(player):
    player.screen.follow()
    return player.text


async def test_it_shows_what_players_may_know(home, gm, feed):
    async with watching(home, feed, (120, 40)) as player:
        for shown in ("Ambush", "Timeline", "metres", "Ada to act", "31 of 31", "The fight begins"):
            assert shown in player.text
        assert "˙" in player.text, "Ada's ring"
        for _ in range(4):
            await player.press("]")
            assert not any(secret in player.text for secret in ("Lurker", "77", "cellar"))


async def test_it_follows_the_fight_and_shows_the_question(home, gm, feed):
    async with watching(home, feed) as player:
        gm.do("set Ada.dice table\nattack Bandit")
        assert "? Ada rolls" in after_a_look(player)
        gm.do("answer 10")
        assert "Ada misses Bandit" in after_a_look(player)
        assert "? Ada rolls" not in player.text


async def test_an_unchanged_feed_draws_nothing(home, gm, feed):
    async with watching(home, feed) as player:
        canvas = player.screen.canvas_widget.canvas
        gm.do("note Another secret")
        player.screen.follow()
        assert player.screen.canvas_widget.canvas is canvas


async def test_the_sheet_is_that_of_the_next_player_to_act(home, gm, feed):
    async with watching(home, feed) as player:
        assert "─ Ada ─" in player.text
        gm.do("end")
        assert "─ Bran ─" in after_a_look(player)


async def test_a_player_keeps_their_own_sheet_when_someone_is_revealed(home, gm, feed):
    async with watching(home, feed) as player:
        await player.click("Bran   ")
        gm.do("set Lurker.hidden off")
        assert "Lurker" in after_a_look(player)
        assert "─ Bran ─" in player.text
        await player.press("escape")
        assert "─ Ada ─" in player.text


async def test_it_waits_for_a_feed_that_is_not_there_yet(home, gm, feed):
    content = feed.read_bytes()
    feed.unlink()
    async with watching(home, feed) as player:
        await player.press("]", "tab", "t", "?", "enter")
        assert "Waiting for the GM" in player.text
        feed.write_bytes(content)
        assert "Ada to act" in after_a_look(player)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda feed: feed.unlink(), "No such file"),
        (lambda feed: feed.write_bytes(feed.read_bytes()[:500]), "damaged"),
        (lambda feed: feed.write_text("A shopping list"), "not a feed"),
        (lambda feed: (feed.unlink(), feed.mkdir()), "directory"),
    ],
    ids=["deleted", "cut short", "something else", "a folder"],
)
async def test_it_keeps_the_last_view_until_the_feed_is_good_again(home, gm, feed, harm, cause):
    good = feed.with_name("good")
    good.write_bytes(feed.read_bytes())
    async with watching(home, feed) as player:
        before = player.text
        harm(feed)
        assert all(each in after_a_look(player) for each in ("OUT OF DATE", cause, "Ada to act"))
        if feed.is_dir():
            feed.rmdir()
        good.replace(feed)
        assert after_a_look(player) == before


async def test_it_switches_to_another_encounter(home, gm, feed):
    async with watching(home, feed) as player:
        await player.press("]", "t")
        other = GameMaster(Table.open(home, "Tavern", create=True))
        other.do(f'system janus\nshare "{feed}"')
        assert "Tavern" in after_a_look(player)
        assert "The GM is setting up" in player.text
        assert "Ada" not in player.text


async def test_no_key_leads_anywhere_or_writes_anything(home, gm, feed, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before = files()
    async with watching(home, feed) as player:
        screen = player.screen
        for key in [*map(chr, range(33, 127)), "enter", "space", "ctrl+z", "ctrl+p"]:
            if key != "q":
                screen.press(key)
                screen.close_all()
        for key in screen.keymap():
            if key.id != "leave":
                key.action(screen)
                screen.redraw()
                screen.close_all()
        await player.paste("share off\n")
        assert player.app.screen_stack == [screen]
        assert screen.mode is None
        assert screen.palette_items() == []
    assert files() == before


HOSTILE = "\x1b]0;owned\x07\x9b2J[/][@click=quit]"


def plant(feed):
    def planted(value):
        if isinstance(value, dict):
            return {key: planted(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [planted(inner) for inner in value]
        return value.replace("Ada", HOSTILE) if isinstance(value, str) else value

    content = planted(json.loads(feed.read_bytes())) | {"name": HOSTILE, "question": HOSTILE}
    feed.write_text(json.dumps(content, separators=(",", ":")))


async def test_a_feed_cannot_send_escapes_or_markup(home, gm, feed):
    plant(feed)
    async with watching(home, feed) as player:
        assert printable(HOSTILE) in player.text
        assert all(row == printable(row) for row in player.text.split("\n"))


def test_nor_can_it_as_text(gm, feed, capsys):
    plant(feed)
    assert main(["watch", str(feed), "--once"]) == 0
    text = capsys.readouterr().out
    assert f"? {printable(HOSTILE)}" in text
    assert all(row == printable(row) for row in text.split("\n"))


def leaves(value):
    """Each place that holds a number or a text, as its holder and its key there."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from leaves(inner)
        else:
            yield value, key


async def test_a_feed_with_wild_values_is_drawn_or_refused(home, gm, feed):
    gm.do("terrain wall 2,2 3,3\nattack Bandit")
    sound, random = feed.read_bytes(), Random(1)
    numbers, texts = [0, -1, 1e-300, 10**11, -(10**11)], ["", "王", "\u0301", "x " * 9000]
    async with watching(home, feed) as player:
        for _ in range(150):
            content = json.loads(sound)
            holder, key = random.choice(list(leaves(content)))
            holder[key] = random.choice(texts if isinstance(holder[key], str) else numbers)
            feed.write_text(json.dumps(content, separators=(",", ":")))
            assert "? help" in after_a_look(player), holder


def test_once_prints_the_whole_view(gm, feed, capsys):
    gm.do("set Ada.dice table\nattack Bandit")
    assert main(["watch", str(feed), "--once"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("Ambush · ")
    for shown in ("▶ A Ada", "Map · metres", "HP 31", "HP 42", "The fight begins", "? Ada rolls"):
        assert shown in text
    assert not any(secret in text for secret in ("Lurker", "77", "cellar"))


def test_once_refuses_an_encounter(gm, capsys):
    assert main(["watch", str(gm.table.file.path), "--once"]) == 1
    assert "not a feed" in capsys.readouterr().err


def test_not_even_an_error_writes_a_file(gm, feed, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("screens.watch.plain_text.feed_as_text", lambda *_, **__: 1 / 0)
    assert main(["watch", str(feed), "--once", "--home", str(tmp_path / "guest")]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert not (tmp_path / "guest").exists()


def test_it_alone_needs_no_home_directory(gm, feed, monkeypatch, capsys):
    def homeless(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("LUNGE_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", homeless)
    assert main(["watch", str(feed), "--once"]) == 0
    assert main(["list"]) == 1
    assert "use --home or LUNGE_HOME" in capsys.readouterr().err


@pytest.mark.parametrize("name", systems.names())
async def test_every_system_can_be_watched(home, feed, capsys, name):
    gm = GameMaster(Table.demo(home, name, seed=1, saved=False))
    gm.do(f'add 王小明 side=東軍 player=on\nshare "{feed}"')
    async with watching(home, feed) as player:
        for _ in range(5):
            gm.play_on()
            assert "watching" in after_a_look(player)
            assert {width_of(row) for row in player.text.split("\n")} == {80}
    assert main(["watch", str(feed), "--once"]) == 0
    assert "王小明" in capsys.readouterr().out
