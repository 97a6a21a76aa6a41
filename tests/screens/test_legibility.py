"""The screen stays true and readable with many fighters, long names and long stories."""

import pytest

from screens.modes.picker import Item, Picker
from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.engine.views import Marker
from tracker.store.encounters import unused_name
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table.open(home, "Bridge", create=True, seed=1)
    GameMaster(table).do("""
        system janus
        add Ada side=blue player=yes quickness=3
        add "Guard of the Gatehouse" x29 side=red
        start
    """)
    return table


async def test_a_list_with_more_rows_than_digits_is_narrowed_by_typing(table):
    async with playing(table) as player:
        await player.press("X")
        await player.type("wrong")
        await player.press("ctrl+u")
        await player.type("gu 27")
        await player.press("enter")
    names = [each.name for each in table.fight.fighters]
    assert (len(names), "Guard of the Gatehouse 27" in names) == (29, False)


@pytest.mark.parametrize(("typed", "shown"), [("3s", "prone 3s"), ("secret", "prone (secret)")])
async def test_what_is_typed_after_a_known_condition_is_kept(home, typed, shown):
    async with playing(Table.demo(home, "wojac", seed=1, saved=False)) as player:
        await player.press("escape", "c", "enter")
        await player.type(f"prone {typed}")
        await player.press("enter")
        assert player.screen.spotlight().conditions == [shown]


async def test_the_prompt_repeats_a_row_only_if_it_was_cut_short(table):
    items = [Item("short", list), Item("long", list, "and so on " * 9 + "to the end")]
    async with playing(table) as player:
        player.screen.open(Picker(player.screen, "Choose", items))
        player.screen.redraw()
        assert (player.text.count("short"), "to the end" in player.text) == (1, False)
        await player.press("down")
        assert "to the end" in player.text


async def test_a_pane_that_fills_the_screen_shows_the_way_back(table):
    async with playing(table) as player:
        await player.press("z")
        assert "Combatants" not in player.text
        await player.click("z all panes")
        assert "Combatants" in player.text


async def test_a_picker_grows_over_the_map_to_show_its_details(table):
    detail = "41% · 3 AP · clash · Near Hit · may break the shield"
    async with playing(table) as player:
        items = [Item(f"blow {number}", list, detail) for number in range(8)]
        player.screen.open(Picker(player.screen, "Attack", items))
        player.screen.redraw()
        assert player.text.count(detail) == 8


async def test_the_map_shows_the_whole_scene_and_a_weapon_at_a_fighters_feet(home):
    table = Table.open(home, "Gate", create=True, seed=1)
    GameMaster(table).do("system wojac\nadd Ada wields=sword\nadd Bran side=red\nstart")
    table.fight.state.scene.update(light="half-moon", weather="light-rain")
    async with playing(table) as player:
        view = player.screen.view()
        view.board = view.board._replace(markers=[Marker(view.board.tokens[0].at, "◇", "sword")])
        player.screen.redraw()
        assert "◇" in player.text
        assert "light-rain" in player.text


async def test_the_prompt_says_what_enter_does_while_the_log_has_the_focus(table):
    async with playing(table) as player:
        await player.press("shift+tab")
        assert "enter open this line" in player.text
        await player.press("escape")
        assert "enter open this line" not in player.text


@pytest.mark.parametrize(("key", "typed"), [("n", "the rope frays"), ("D", "3d6+2")])
async def test_typing_outlasts_a_step_taken_in_another_window(table, home, key, typed):
    async with playing(table) as player:
        await player.press(key)
        await player.type(typed)
        GameMaster(Table.open(home, "Bridge")).do("end")
        player.screen.follow()
        assert typed in player.text


async def test_the_help_has_headings_and_keeps_each_sign_with_its_meaning(home):
    async with playing(Table.demo(home, "wojac", seed=1, saved=False)) as player:
        await player.press("escape", "?")
        legend = player.screen.view().board.legend
        assert all(f"{sign} {meaning}" in player.text for sign, meaning in legend.items())
        assert "│ This turn " in player.text


async def test_a_wide_screen_lists_what_is_pending_beside_the_fighters(home):
    async with playing(Table.demo(home, "wojac", seed=1, saved=False), (160, 48)) as player:
        top = player.text.splitlines()[1]
        assert top.index("Timeline") < top.index("Combatants") < top.index("Now")


async def test_the_start_of_a_fight_needs_no_digest(home):
    table = Table.open(home, "Gate", create=True, seed=1)
    GameMaster(table).do("system wojac\nadd Ada side=blue\nadd Guard x6 from=Guard side=red")
    async with playing(table) as player:
        await player.command("start")
        assert "What happened" not in player.text


@pytest.mark.parametrize(
    ("taken", "wanted", "given"),
    [
        (["Gate"], "Gate", "Gate 2"),
        (["Gate 2"], "Gate 2", "Gate 3"),
        (["Gate 2", "Gate 3"], "Gate 2", "Gate 4"),
        (["Siege of 1453"], "Siege of 1453", "Siege of 1453 2"),
        (["7"], "7", "7 2"),
        ([], "Gate 2", "Gate 2"),
    ],
)
def test_the_name_offered_for_another_fight_counts_on(home, taken, wanted, given):
    for name in taken:
        GameMaster(Table.open(home, name, create=True)).do("system janus")
    assert unused_name(home, wanted) == given
