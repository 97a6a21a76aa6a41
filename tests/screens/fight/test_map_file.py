import json

import pytest

from screens.home.screen import HomeScreen
from tests.support.gm import GameMaster
from tests.support.screen import playing, showing
from tracker.table import Table

CRYPT = {
    "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}],
    "doors": [{"x": 3, "y": 1, "type": 6}],
    "notes": [{"text": "A brass key", "pos": {"x": 1, "y": 1}}],
}


@pytest.fixture
def gm(home, tmp_path, monkeypatch):
    (tmp_path / "crypt.json").write_text(json.dumps(CRYPT), "utf-8")
    monkeypatch.chdir(tmp_path)
    gm = GameMaster(Table.open(home, "Crypt", create=True))
    gm.do("system wojac")
    return gm


@pytest.mark.parametrize("keys", [["I"], ["M", "ctrl+o"]])
async def test_the_import_and_map_keys_draw_a_file(gm, keys):
    async with playing(gm.table) as player:
        await player.press(*keys)
        await player.type("crypt")
        await player.press("enter")
        assert "10 floor squares; 1 door (1 secret); 1 note" in player.text
        await player.press("escape", "T", "n")
        assert "*1 A brass key" in player.text


async def test_a_secret_is_revealed_and_painted_with_the_terrain_key(gm):
    gm.do("map from crypt.json")
    async with playing(gm.table) as player:
        await player.press("T", "r", "enter")
        assert not gm.fight.state.terrain.secrets
        await player.press("T", "s", "enter", "enter", "right", "down", "enter")
    assert [patch.name for patch in gm.fight.state.terrain.secrets] == ["secret door"]


async def test_tab_visits_the_noted_rooms_while_placing(gm):
    gm.do("map from crypt.json size=1\nadd Rat at=0,0")
    async with playing(gm.table) as player:
        await player.press("P", "shift+tab")
        assert "*1 A brass key" in player.text
        await player.press("enter")
    assert gm.fight.fighters[0].at == gm.fight.state.map_notes[0].at


async def test_a_missing_map_is_not_a_failed_save(gm):
    async with playing(gm.table) as player:
        await player.type(":map from nowhere.json")
        await player.press("enter")
        assert "No such file" in player.text and "FAILED" not in player.text


async def test_a_fight_begun_on_a_map_opens_with_the_account_of_it(gm, home):
    async with showing(home, HomeScreen) as player:
        await player.press("i", "enter", *"crypt", "enter", *"Tomb", "enter")
        assert "Tomb" in player.text and "Imported crypt.json" in player.text


async def test_the_overview_lasts_through_the_placements_and_not_into_play(gm):
    gm.do("map from crypt.json\nadd Rat x2 at=0,0\nadd Ada player=yes at=1,0")
    async with playing(gm.table) as player:
        await player.press("#", "P", "right", "enter")
        assert "Overview" in player.text and "Place Rat 2" in player.text
        await player.press("escape", ":", *"start", "enter")
        assert gm.fight.state.phase == "fighting" and "Overview" not in player.text
