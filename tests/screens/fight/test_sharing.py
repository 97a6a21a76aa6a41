"""The people at the table: real dice, sharing, and turning the screen to the players."""

import shutil
import string

import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table.open(home, "Bridge", create=True, seed=1)
    GameMaster(table).do("""
        system janus
        add Ada side=blue player=yes quickness=3
        add Bran side=blue player=yes
        add Thug side=red
        add Lurker side=red hidden=on
        start
    """)
    return table


def rolling_for_real(table):
    return [each.name for each in table.fight.fighters if each.dice == "table"]


async def test_real_dice_go_to_the_players_to_everyone_to_nobody_or_to_one(table):
    async with playing(table) as player:
        await player.press("Y", "enter")
        assert rolling_for_real(table) == ["Ada", "Bran"]
        await player.press("u")
        assert rolling_for_real(table) == []
        await player.press("Y", "2")
        assert len(rolling_for_real(table)) == 4
        await player.press("Y", "3")
        assert rolling_for_real(table) == []
        await player.press("Y", "4", "5", "enter", "escape")
        assert rolling_for_real(table) == ["Ada"]
        await player.press("enter")
        assert table.question.throw


@pytest.mark.parametrize("words", ["real", "players dice", "table roll"])
async def test_the_palette_finds_real_dice(table, words):
    async with playing(table) as player:
        await player.press("/")
        await player.type(words)
        await player.press("enter")
        assert "Who rolls real dice?" in player.text


async def test_sharing_is_begun_and_stopped_by_key(table, tmp_path):
    feed = tmp_path / "our table.feed"
    async with playing(table) as player:
        await player.press("L")
        await player.paste(str(feed))
        await player.press("enter")
        assert table.feed.samefile(feed)
        assert "saved · shared" in player.text
        await player.press("L", "3")
        assert table.feed is None
        assert "shared" not in player.text.splitlines()[0]


async def test_the_title_bar_warns_for_as_long_as_the_players_view_is_behind(table, home, tmp_path):
    folder = tmp_path / "table"
    folder.mkdir()
    table.share(folder / "table.feed")
    shutil.rmtree(folder)
    async with playing(Table.open(home, "Bridge")) as player:
        assert "The players' view is behind" in player.text
        await player.press("space")
        assert "SHARING FAILED" in player.text
        folder.mkdir()
        await player.press("space")
        assert "saved · shared" in player.text


async def test_no_key_changes_the_fight_or_tells_a_secret_in_the_players_view(table):
    before = table.file.path.read_bytes()
    keys = [*string.ascii_letters, ":", "space", "enter", "backspace"]
    async with playing(table) as player:
        await player.press("v")
        assert "v your view" in player.text
        for key in (key for key in keys if key not in "vqRtz"):
            await player.press(key)
            assert "This is the players' view" in player.text, key
            assert "Lurker" not in player.text, key
        for text in ("end", "###\n#.#"):
            await player.paste(text)
            assert player.screen.mode is None
        await player.press("/")
        await player.type("undo")
        assert "Nothing matches" in player.text
    assert table.file.path.read_bytes() == before


async def test_a_picker_finds_a_name_without_its_accents(table):
    GameMaster(table).do("set bran.name Zoë\nadd Rat x9")
    async with playing(table) as player:
        await player.press("c")
        await player.type("zoe")
        assert [item.label for item in player.screen.mode.items] == ["Zoë"]
