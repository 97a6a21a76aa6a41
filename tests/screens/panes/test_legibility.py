"""The screen stays true and readable with many fighters, long names and long stories."""

import re
from unittest.mock import Mock

import pytest

from screens.toolkit.drawing.cells import wrap
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.question import QuestionPrompt
from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.engine.views.elements import Marker
from tracker.store.encounters.listing import unused_name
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
        assert "↓14" in player.text  # Of 30 fighters, 16 fit.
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
        assert "enter open this line  R go back to it, to amend it" in player.text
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
    async with playing(Table.demo(home, "wojac", seed=1, saved=False), (180, 48)) as player:
        assert "─ Now ─" not in player.text
        await player.press("escape")
        await player.command("remind the gate shuts in=3s")
        top = player.text.splitlines()[2]
        assert top.index("Timeline") < top.index("Combatants") < top.index("Now")
        assert "Str  Mot" in player.text


async def test_a_wide_screen_gives_the_log_the_rows_that_the_sheets_leave(home):
    async with playing(Table.demo(home, "wem3", seed=1, saved=False), (160, 48)) as player:
        rows = player.text.splitlines()
        log = next(y for y, row in enumerate(rows) if "─ Log ─" in row)
        assert sum(not row[1:78].strip() for row in rows[:log]) <= 2


async def test_a_wide_map_without_distances_names_the_fighters(home):
    table = Table.demo(home, "janus", seed=1, saved=False)
    async with playing(table, (160, 48)) as player:
        ground = "".join(row[80:] for row in player.text.splitlines()[10:44])
        assert all(each.name in ground for each in table.fight.fighters)


@pytest.mark.parametrize("key", "eoTBHcX?")
async def test_a_card_leaves_no_sliver_of_a_pane_beside_it(home, key):
    async with playing(Table.demo(home, "wojac", seed=1, saved=False)) as player:
        edge_of_the_map = player.text.splitlines()[2].index("┬─ Map")
        await player.press(key)
        foot = player.text.splitlines()[20]
        assert foot.index("╯") in (edge_of_the_map, 79)


@pytest.mark.parametrize(("count", "hint"), [(3, " 1-3 choose"), (10, " 1-9 choose"), (1, " ↑↓")])
async def test_a_list_offers_only_the_digits_that_it_has(table, count, hint):
    async with playing(table) as player:
        player.screen.open(Picker(player.screen, "Choose", [Item("one", list)] * count))
        player.screen.redraw()
        assert player.text.splitlines()[-1].startswith(hint)


async def test_a_search_puts_the_start_of_a_word_before_its_middle(table):
    items = [Item("weapons.shortsword.length", list), Item("weapons.sword.length", list)]
    async with playing(table) as player:
        player.screen.open(Picker(player.screen, "Rules", items, searched=True))
        await player.type("sword")
        assert "› weapons.sword.length" in player.text


async def test_an_answer_that_yes_stands_for_is_offered_once(table):
    items = [Item("stab", list, "22%", key="y"), Item("stab", list, "22%"), Item("kick", list)]
    async with playing(table) as player:
        player.screen.open(
            QuestionPrompt(player.screen, "Ada", "Strike?", [*items, Item("trip", list)])
        )
        player.screen.redraw()
        assert (player.text.count("stab 22%"), "2 kick" in player.text) == (1, True)


async def test_the_tape_keeps_the_spotlight_on_whoever_it_starts_from(home):
    async with playing(Table.demo(home, "wojac", seed=1, saved=False)) as player:
        await player.press("n")
        screen = player.screen
        ash = next(token for token in screen.view().board.tokens if token.name == "Ash")
        screen.open(QuestionPrompt(screen, "Ash", "Strike?", [Item("no", list, about=ash.id)]))
        await player.press("t")
        assert ("Tape from Ash" in player.text, screen.spotlight()) == (True, ash)


async def test_enter_has_one_meaning_on_screen_while_something_is_being_read(table):
    async with playing(table) as player:
        await player.press("=")
        assert (player.text.count("enter "), "enter close" in player.text) == (1, True)


async def test_the_arrow_keys_are_spelled_out_in_ascii(table, monkeypatch):
    async with playing(table) as player:
        monkeypatch.setattr("screens.toolkit.keys.sys", Mock(__stdout__=Mock(encoding="ascii")))
        await player.press("X")
        assert "up/down move" in player.text
        await player.press("escape", "R")
        assert "left step back" in player.text


async def test_the_map_says_nothing_of_the_reach_of_someone_who_is_out(home):
    table = Table(home, seed=1)
    GameMaster(table).do("add Ada side=blue at=0,0\nadd Guard x2 side=red at=9,0\nstart")
    GameMaster(table).do("add Cole side=blue at=0,3\nset cole.status yielded")
    async with playing(table) as player:
        await player.press("escape")
        assert "out of reach" in player.text
        await player.click("(C)Cole")
        assert player.screen.spotlight().name == "Cole"
        assert "out of reach" not in player.text


def test_a_long_line_is_broken_between_its_items():
    assert wrap("stab 1.6 m · slice 1.2 m · kick 0.9 m", 32) == [
        "stab 1.6 m · slice 1.2 m ·",
        "kick 0.9 m",
    ]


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


async def test_the_map_lets_a_runaway_go_until_the_chase_is_all_there_is(home):
    table = Table.open(home, "Gate", create=True, seed=1)
    GameMaster(table).do("""
        add Ada side=blue motor=200
        add Bran side=red at=3,0
        add Cole side=red at=90,0 status=fleeing
        start
    """)
    async with playing(table) as player:
        camera, runaway = player.screen.panes.camera, table.fight.fighters[2].at
        assert not camera.shows(runaway)
        await player.command("set bran.status yielded")
        assert camera.shows(runaway)


async def test_help_spells_out_the_columns_and_a_row_shows_a_wound(home):
    table = Table.open(home, "Gate", create=True, seed=1)
    GameMaster(table).do("""
        add Ada side=blue motor=200 at=0,0
        add Bran side=red willpower=900 endurance=900 at=0.6,0
        start
        attack bran punch head
        end
        dice 70 50 50 50
        end
    """)
    async with playing(table, (160, 48)) as player:
        await player.press("escape")
        assert any(re.search("Bran.*light.*head hurt", row) for row in player.text.splitlines()[:7])
        await player.press("tab", "?")
        assert "Opp Opportunities left" in player.text
