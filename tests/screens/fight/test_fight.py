"""The fight screen, in the simplest game. Keys are pressed, and the state is what is checked."""

import pytest

from screens.fight.hints import HINTS
from screens.fight.screen import FightScreen
from screens.toolkit.drawing.cells import width_of
from tests.support.games import WITH_AN_AUTOPILOT
from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.engine.errors import Refusal
from tracker.store.files.tinydb_storage import AtomicStorage
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table.open(home, "Bridge", create=True, seed=1)
    GameMaster(table).do("""
        system janus
        add Ada side=blue player=yes quickness=2
        add Thug x5 side=red
        start
    """)
    return table


async def test_next_turn_undo_redo_and_the_suggestion_are_one_key_each(table):
    async with playing(table) as player:
        await player.press("space")
        assert player.gm.get("turn") != "Ada"
        await player.press("u")
        assert player.gm.get("turn") == "Ada"
        await player.press("U", "u")
        player.gm.do("dice 5 5 2 3")
        await player.press("enter")
        assert sum(player.gm.get("*.wounds").values()) > 0


async def test_a_condition_with_a_duration_is_typed_and_ended_from_the_same_list(table):
    async with playing(table) as player:
        await player.press("c", "enter")
        await player.type("dazzled 2r secret")
        await player.press("enter")
        assert player.gm.get("ada.conditions") == ["dazzled"]
        assert "dazzled (secret)" in player.text
        await player.press("v")
        assert "dazzled" not in player.text
        await player.press("v", "c", "enter", "enter")
        assert player.gm.get("ada.conditions") == []


async def test_a_value_is_changed_in_place_and_a_bad_one_stays_to_be_mended(table):
    async with playing(table) as player:
        await player.press("e", *"dext", "enter", *"x2", "enter")
        assert 'must be a whole number, not "x2"' in player.text
        await player.press("home", "delete", "enter")
        assert player.gm.get("ada.dexterity") == 2


async def test_the_sheet_is_listed_in_words_and_found_by_its_keys(table):
    async with playing(table) as player:
        await player.press("e", *"weapon_b")
        assert "› weapon bonus" in player.text
        await player.press("enter", "3", "enter")
        assert (player.gm.get("ada.weapon_bonus"), "› weapon bonus" in player.text) == (3, True)


async def test_a_house_rule_is_changed_from_its_list(table):
    key = next(
        key for key, value in GameMaster(table).do("numbers").value.items() if value is False
    )
    async with playing(table) as player:
        await player.press("H")
        await player.paste(key)
        await player.press("enter")
        assert player.gm.do("numbers").value[key] is True


async def test_the_house_rules_are_walked_table_by_table(home):
    async with playing(Table.demo(home, "wojac", seed=1, saved=False)) as player:
        await player.press("H")
        assert ("dice › low" in player.text, "_" in player.text) == (False, False)
        await player.click("dice…")
        await player.press("enter", "1", "1", "enter")
        assert player.gm.do("numbers").value["dice.low"] == 11
        assert "House rules › dice" in player.text
        await player.press("backspace")
        assert "› dice…" in player.text


async def test_the_command_line_completes_and_recalls(table):
    async with playing(table) as player:
        await player.press(":", *"cond", "tab", "a", "tab", *"cursed", "enter")
        assert player.gm.get("ada.conditions") == ["cursed"]
        await player.press(":", "up", "ctrl+w", *"blessed", "enter")
        assert player.gm.get("ada.conditions") == ["cursed", "blessed"]


async def test_pasted_text_is_never_taken_for_keys(table):
    async with playing(table) as player:
        step = player.gm.get("step")
        await player.paste("u u u")
        assert player.gm.get("step") == step
        assert ": u u u" in player.text


async def test_rolls_from_the_table_need_no_enter_and_one_from_habit_does_no_harm(table):
    GameMaster(table).do("set *.dice table\nattack thug1")
    async with playing(table) as player:
        await player.press("9", "9")
        assert "cannot show 9" in player.text
        await player.press("5", "4", "enter", "2")
        await player.press("backspace", "backspace")
        assert player.gm.question.who == "Ada"
        await player.press("5", "4", "2", "2", "enter")
        assert (player.gm.question, player.gm.get("thug1.wounds")) == (None, 2)


async def test_a_log_line_opens_to_its_sum(table):
    GameMaster(table).do("dice 5 5 2 3\nattack thug1")
    async with playing(table, (120, 40)) as player:
        await player.press("=")
        assert "Its chance of hitting was 44%" in player.text
        assert "(book)" in player.text


async def test_going_on_shows_a_digest_that_costs_no_key_and_is_undone_in_one(table):
    async with playing(table) as player:
        before = repr(table.fight.state)
        await player.press("g")
        assert "What happened" in player.text
        await player.press("u")
        assert repr(table.fight.state) == before


async def test_reopening_starts_with_a_recap(table, home):
    GameMaster(table).do("set thug2.wounds 4\nnote The rope is frayed")
    async with playing(Table.open(home, "Bridge")) as player:
        recap = player.text.partition("Where things stand")[2]
        assert "Thug 2:" in recap
        assert "The rope is frayed" in recap


async def test_it_is_clear_when_the_fight_is_over_and_who_won(table):
    async with playing(table) as player:
        await player.command("set thug*.status yielded")
        assert "■ Victory to blue  Left standing: Ada" in player.text
        assert (player.text.count("Victory"), "▶(A)Ada" in player.text) == (1, False)


async def test_a_key_on_a_screen_that_is_out_of_date_is_refused(table, home, monkeypatch):
    monkeypatch.setattr(FightScreen, "follow", lambda _: None)
    async with playing(table) as player:
        other = GameMaster(Table.open(home, "Bridge"))
        other.do("end")
        await player.press("space")
        assert "Another window" in player.text
        assert player.gm.get("turn") == other.get("turn")
        assert "SAVE FAILED" not in player.text


async def test_it_follows_another_window(table, home):
    async with playing(table) as player:
        GameMaster(Table.open(home, "Bridge")).do("note from next door")
        player.screen.follow()
        assert "from next door" in player.text


async def test_a_failed_save_is_shown_and_changes_nothing(table, monkeypatch):
    def full(*_):
        raise Refusal("Could not save: No space left on device", "storage")

    async with playing(table) as player:
        with monkeypatch.context() as patch:
            patch.setattr(AtomicStorage, "write_with", full)
            await player.press("space")
        assert "No space left" in player.text
        assert "LAST SAVE FAILED" in player.text
        assert player.gm.get("turn") == "Ada"
        await player.press("space")
        assert "SAVE FAILED" not in player.text


async def test_an_error_in_a_rule_leaves_the_app_running(table, monkeypatch, home):
    async with playing(table) as player:
        with monkeypatch.context() as patch:
            patch.setattr(type(table.fight.system), "end_turn", None)
            with pytest.raises(AssertionError, match="TypeError"):
                await player.press("space")
        assert player.gm.get("turn") == "Ada"
        await player.press("space")
        assert player.gm.get("turn") != "Ada"


async def test_names_stay_text_and_columns_stay_aligned(table):
    GameMaster(table).do('add "[/] [b]x" side=blue\nadd 武蔵武蔵武蔵武蔵 side=red\nadd Zoë')
    async with playing(table, (100, 30)) as player:
        await player.press("n", *"[@click=quit]", "enter")
        assert "[/] [b]x" in player.text
        assert "Note: [@click=quit]" in player.text
        assert {width_of(row) for row in player.text.splitlines()} == {100}


async def test_wide_characters_are_sent_whole_wherever_they_fall(table):
    async with playing(table) as player:
        for note in ("武" * 30, "x" + "武" * 30):
            await player.command(f"note {note}")
            await player.pilot.pause()
            sent = [strip.text for strip in player.screen._compositor.render_strips()]
            assert sent == player.text.splitlines()


async def test_thirty_fighters_scroll_with_the_turn_and_any_size_will_do(table):
    GameMaster(table).do("add Goblin x24 side=red\nadvance 1")
    async with playing(table) as player:
        for _ in range(25):
            await player.press("space")
        assert f"▶ {player.gm.get('turn')} to act" in player.text
        assert any(row.startswith("▶[") for row in player.text.splitlines())
        for size in ((81, 25), (119, 60), (120, 36), (250, 70), (40, 10), (80, 24)):
            await player.pilot.resize_terminal(*size)
            await player.press("tab")
            assert ("at least 80x24" in player.text) == (size == (40, 10))


async def test_any_pane_fills_the_screen(table):
    titles = ["Timeline", "Combatants", "Map", "Ada", "Log"]
    async with playing(table) as player:
        await player.press("z")
        for title in titles:
            assert player.text.splitlines()[2].startswith(f"╭─ {title} ─")
            assert player.text.count("─ Timeline ─") == (title == "Timeline")
            await player.press("tab")


async def test_the_mouse_picks_fighters_choices_and_keys(table):
    async with playing(table) as player:
        await player.click("[3]Thug 3")
        assert "─ Thug 3 ─" in player.text
        player.gm.do("dice 5 5 2 3")
        await player.click("a attack")
        await player.click("Thug 4  ")
        assert player.gm.get("thug4.wounds") == 2


async def test_the_palette_finds_keys_and_commands(table):
    async with playing(table) as player:
        await player.press("/", *"rolld", "enter", *"3d6", "enter")
        assert "The GM rolls 3d6" in player.text
        await player.press("/", *":advance", "enter", "2", "enter")
        assert player.gm.get("round") == 3


async def test_the_hints_come_once(table, home):
    async with playing(table) as player:
        await player.press("space")
        assert "Hint: g ends a player's turn" in player.text
        assert f"▶ {table.fight.active.name} to act" in player.text
        await player.press(*["space"] * len(HINTS))
    async with playing(table) as player:
        await player.press("space")
        assert "Hint" not in player.text


@pytest.mark.parametrize("system", WITH_AN_AUTOPILOT)
async def test_every_demo_is_played_to_its_end_with_enter_and_g(home, system):
    table = Table.demo(home, system, seed=1, saved=False)
    async with playing(table) as player:
        ids = [key.id for key in player.screen.keymap()]
        keys = [each for key in player.screen.keymap() for each in key.keys]
        assert (len(set(ids)), len(set(keys))) == (len(ids), len(keys))
        for title in ("Timeline", "Combatants", "Map"):
            assert f"─ {title} ─" in player.text
        while "enter wrap up" not in player.text:
            assert player.pressed < 500
            # Straight to the screen, since painting every frame of a whole fight is slow.
            for _ in range(5):
                if not table.fight.decided or table.question:
                    decider = table.fight.system.decider(table.fight)
                    waits = table.question or decider is None or decider.player
                    player.screen.press("enter" if waits else "g")
            await player.press("f20")
