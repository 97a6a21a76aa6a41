"""Every field, search and filter is edited alike, and the log can be copied from."""

import pytest

from screens.roster.screen import RosterScreen
from tests.support.gm import GameMaster
from tests.support.screen import playing, showing
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table.open(home, "Bridge", create=True, seed=1)
    GameMaster(table).do("""
        system janus
        add Ada side=blue player=yes quickness=2
        add Thug side=red
        start
    """)
    return table


@pytest.fixture
def mapped(home):
    table = Table.open(home, "Yard", create=True, seed=1)
    GameMaster(table).do("system wojac\nadd Ada side=blue")
    return table


def roster(home):
    return showing(home, lambda: RosterScreen("janus"))


@pytest.mark.parametrize("opening", [":", "n", "/", "e", "I", "M", "Cs", "Cn"])
async def test_the_caret_moves_and_a_paste_lands_at_it(mapped, opening):
    async with playing(mapped) as player:
        await player.press(*opening)
        await player.type("qq zz")
        await player.press("ctrl+left")
        await player.paste("jj")
        await player.press("home", "delete", "w", "ctrl+e", "x")
        await player.click("zzx")
        await player.press("k")
        assert "wq jjkzzx" in player.text
        x, y = player.screen.canvas_widget.canvas.caret
        assert "".join(player.screen.canvas_widget.canvas.cells[y][x:]).startswith("zzx")


async def test_end_goes_to_the_end_of_a_search_and_then_of_its_list(table):
    async with playing(table) as player:
        await player.press("/", "e", "left", "end")
        picker = player.screen.mode
        assert (picker.editor.cursor, picker.index) == (1, 0)
        await player.press("end")
        assert picker.index == len(picker.items) - 1 > 0


async def test_in_a_form_delete_does_what_the_footer_says(home):
    async with roster(home) as player:
        await player.press("n", *"Bob")
        values = player.screen.form.draft
        assert "delete default" in player.text
        await player.press("delete")
        assert not values.name
        await player.press(*"Bob", "left")
        assert "delete rub out" in player.text
        await player.press("delete", "delete")
        assert values.name == "Bo"
        await player.press("escape")
        assert player.screen.canvas_widget.canvas.caret is None


async def test_delete_at_the_end_of_a_map_row_joins_the_next(mapped):
    async with playing(mapped) as player:
        await player.press("M", "#", "enter", ".", "up", "delete")
        assert player.screen.mode.text == "#."


@pytest.mark.parametrize("screen", [[], ["R", "end"]], ids=["fight", "replay"])
async def test_a_copy_holds_no_more_than_its_viewer_sees(table, screen):
    GameMaster(table).do("""
        dice 5 5 2 3
        attack Thug
        note the bridge is rotten
    """)
    async with playing(table) as player:
        await player.press("escape", *screen, "ctrl+y")
        assert "the bridge is rotten" in player.app.clipboard
        assert f"Copied: {player.app.clipboard}" in player.text
        await player.press("=", "ctrl+y")
        assert "2d6" in player.app.clipboard
        await player.press("enter", "v", "ctrl+y")
        assert "Thug" in player.app.clipboard
        await player.press("=", "ctrl+y")
        assert "Thug" in player.app.clipboard
        assert "\n" not in player.app.clipboard
