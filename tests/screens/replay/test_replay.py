import re

import pytest

from screens.fight.screen import FightScreen
from screens.replay.screen import FOR_THE_PLAYERS, ReplayScreen, replay_of
from screens.toolkit.keys import Keys
from tests.support.gm import GameMaster
from tests.support.screen import playing, showing
from tracker import systems
from tracker.analysis.export import ExportSource, export_to
from tracker.engine.errors import Refusal
from tracker.table import Table


@pytest.fixture
def gm(home):
    """Ada strikes first and wounds Bran in step 5, he misses in 7, and round 2 opens."""
    gm = GameMaster(Table.open(home, "Bridge", create=True, seed=1))
    gm.do("""
        system janus
        add Ada side=blue player=on quickness=3
        add Bran side=red
        start
        dice 6 5 3 3
        attack Bran
        note the [/] rope frays
        dice 2 3 5 5
        attack Ada
        end
        end
    """)
    return gm


def replaying(gm, size=(80, 24)):
    return showing(gm.table.home, replay_of(gm.table.home, gm.table.name), size)


def files_in(home):
    return {path: path.read_bytes() for path in home.data.rglob("*") if path.is_file()}


async def test_looking_around_moves_the_cursor_and_writes_nothing(gm, home):
    before = files_in(home)
    async with replaying(gm) as player:
        visited = [player.screen.cursor.position]
        for keys in ["k", "right", "u u u right", "left", "end", "g r 2 enter", "f r o p e enter"]:
            await player.press(*keys.split())
            visited.append(player.screen.cursor.position)
        assert visited == [4, 5, 6, 7, 4, 9, 7, 6]
        assert "Note: the [/] rope frays" in player.text
        await player.click("■")
        assert player.screen.cursor.position == 5
        await player.press("b", "escape", "a", "escape", "o", "n", "?", "escape", "E", "q")
    assert files_in(home) == before


async def test_it_plays_to_the_end_and_stops(gm):
    async with replaying(gm) as player:
        screen = player.screen
        await player.press("<", "<", "space")
        assert (screen.speed, screen.is_playing) == (0.5, True)
        for _ in range(5):
            screen.tick()
        assert (screen.cursor.position, screen.is_playing) == (9, False)
        await player.press("space", "space")
        assert (screen.cursor.position, screen.is_playing) == (4, False)


async def test_bookmarks_are_saved_and_kept_from_players(gm):
    async with replaying(gm) as player:
        await player.press("right", "right", "m")
        await player.paste("[b]turning point")
        await player.press("enter", "end", "M", "enter")
        assert "◆ [b]turning point" in player.text
        gm.table.follow()
        assert [(each.step, each.comment) for each in gm.table.bookmarks()] == [
            (6, "[b]turning point")
        ]
        assert gm.get("step") == 9
        await player.press("v", "M")
        assert "turning" not in player.text
        assert "rope" not in player.text
        await player.press("v", "m", "2")
        assert player.screen.table.bookmarks() == []


async def test_the_players_view_never_names_someone_hidden(gm):
    gm.do("add Lurker side=red\nset Lurker.hidden on")
    async with replaying(gm) as player:
        await player.press("end")
        assert "Lurker joins" in player.text
        await player.press("v")
        assert "Lurker" not in player.text


async def test_a_new_key_is_closed_to_players_until_it_is_allowed(gm, monkeypatch):
    keys, pressed = Keys(ReplayScreen.KEYS), []
    keys.on("spoiler", "Y")(pressed.append)
    monkeypatch.setattr(ReplayScreen, "KEYS", keys)
    async with replaying(gm) as player:
        await player.press("Y", "v", "Y")
        assert len(pressed) == 1
        assert "spoiler" not in {key.id for key in player.screen.keymap()}
    assert FOR_THE_PLAYERS - {key.id for key in keys} == set()


async def test_taking_over_starts_a_branch_that_can_be_named_and_compared(gm):
    async with replaying(gm) as player:
        await player.press("o", "y")
        assert isinstance(player.screen, FightScreen)
        await player.press("space")
        assert (gm.get("step"), gm.get("branches"), gm.get("bran.wounds")) == (5, 2, 0)
        await player.press("R", "b", "up", "n")
        await player.paste("as played")
        await player.press("enter", "c")
        assert "They part after step 4" in player.text
        assert [(each["name"], each["current"]) for each in gm.do("branch").value] == [
            ("as played", False),
            ("branch 2", True),
        ]
        await player.press("enter", "enter", "end", "o", "y")
        assert len(player.app.screen_stack) == 1
        assert (gm.get("step"), gm.do("branch").value[0]["current"]) == (9, True)


async def test_taking_over_is_refused_if_another_window_has_moved_on(gm):
    async with replaying(gm) as player:
        gm.do("end")
        await player.press("o", "y")
        assert "Another window" in player.text
        assert (gm.get("step"), player.screen.cursor.recording.last) == (10, 10)


async def test_a_die_is_amended_from_its_line_in_the_log(gm):
    wounds = gm.get("bran.wounds")
    async with replaying(gm) as player:
        await player.press("right", "right", "shift+tab", "up", "a", "2")
        await player.paste("9 9")
        await player.press("enter")
        assert "A d6 cannot show 9" in player.text
        await player.press("ctrl+u")
        await player.paste("2 3")
        await player.press("enter")
        assert "4 of 4 later steps applied again" in player.text
        assert (gm.get("branches"), gm.get("step"), gm.get("bran.wounds")) == (2, 9, 0)
    gm.do("branch switch main")
    assert gm.get("bran.wounds") == wounds > 0


async def test_exporting_asks_before_it_replaces_a_file(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "bridge-players.md"
    file.write_text("mine")
    async with playing(gm.table) as player:
        await player.press("escape", "O", "2", "1", "enter")
        assert file.read_text() == "mine"
        await player.press("y")
        assert "Wrote" in player.text
    assert file.read_text(encoding="utf-8").startswith("# Bridge")
    assert "rope" not in file.read_text(encoding="utf-8")


async def test_a_players_export_replays_with_no_way_to_the_gms_side(gm, home, tmp_path):
    export_to(tmp_path / "x.json", ExportSource("Bridge", gm.table.encounter, players=True), "json")
    async with showing(home, replay_of(home, str(tmp_path / "x.json"))) as player:
        await player.press("end", "v", "o", "a")
        assert (player.screen.cursor.position, player.screen.mode) == (4, None)
        assert "Round 3" in player.text
        assert "Bran" in player.text


@pytest.mark.parametrize(("key", "notes"), [("y", ["the rope frays"]), ("n", []), ("u", [])])
async def test_an_amendment_that_asks_something_new_offers_the_later_steps(home, key, notes):
    gm = GameMaster(Table.open(home, "Gate", create=True, seed=1))
    gm.do("""
        system janus
        add Ada side=blue quickness=3 dice=table
        add Bran side=red
        start
        end
        note the rope frays
    """)
    async with replaying(gm) as player:
        await player.press("right", "a", "enter")
        await player.paste("attack Bran")
        await player.press("enter")
        await player.pilot.pause()
        assert player.screen.table.question.throw
        while key != "u" and player.screen.table.question:
            await player.press("a" if player.screen.table.question.throw else "enter")
        await player.press(key)
        assert player.screen.table.fight.state.notes == notes
        assert player.screen.later_steps is None


async def test_the_report(gm):
    async with playing(gm.table) as player:
        await player.press("escape", "E")
        await player.press("down")
        ada, bran = player.screen.report.fighters
        assert (ada.hits, bran.hits, player.screen.chosen) == (1, 0, bran)
        assert "Wounds · Bran" in player.text
        await player.press("right")
        assert "Fatigue" not in player.text  # Nobody's changed.
        await player.press("escape")
        assert isinstance(player.screen, FightScreen)


async def test_a_report_that_fails_says_why(gm, monkeypatch):
    def refuse(_):
        raise Refusal("Step 3 is damaged")

    monkeypatch.setattr("screens.report.screen.report_on", refuse)
    async with playing(gm.table) as player:
        await player.press("escape", "E")
        assert "Step 3 is damaged" in player.text


async def test_the_replay_opens_on_the_line_that_is_picked_in_the_log(gm):
    gm.do("undo\nundo\nundo\nundo\nnote the other rope frays\nend")
    async with playing(gm.table) as player:
        await player.press("escape", "shift+tab", "z")
        await player.click("rope frays")
        await player.press("escape", "R")
        assert player.screen.cursor.position == 6


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_a_comparison_tells_numbered_copies_apart(gm, size):
    gm.do('add "Spearman of the Ninth Legion" x2 side=red\nend\nundo\nnote otherwise')
    async with replaying(gm, size) as player:
        await player.press("b", "c", "end")
        assert len(re.findall(r"│ Spearman of the[^│]*?[12] ", player.text)) == 2


async def test_a_comparison_has_whole_labels_on_a_small_screen(home):
    gm = GameMaster(Table.open(home, "Ford", create=True, seed=1))
    gm.do("system wojac\nadd Ada side=blue motor=90\nadd Bran side=red at=20,0\nstart")
    gm.do("move 1,0\nundo\nmove 2,0")
    async with replaying(gm, (80, 24)) as player:
        await player.press("b", "c")
        assert re.search(r"│   Movement points +± ", player.text)


async def test_a_simulation_is_cancelled_and_run_again(gm, home):
    async with playing(gm.table) as player:
        before = gm.table.file.path.read_bytes()
        await player.press("escape", "S", "escape")
        assert "Stopped after" in player.text
        await player.press("n", "3", "enter")
        await player.app.workers.wait_for_complete()
        player.screen.catch_up()
        assert "Played 3 fights" in player.text
        assert list(player.screen.simulation.forecast.wins) == ["blue", "red"]
        assert gm.table.file.path.read_bytes() == before


@pytest.mark.parametrize("system", systems.names())
async def test_every_system_replays_and_reports(home, system):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    for _ in range(8):
        gm.play_on()
    async with showing(home, lambda: ReplayScreen(gm.table), (160, 48)) as player:
        await player.press("home", "end", "v", "v", "E")
        assert all(fighter.name in player.text for fighter in gm.fight.fighters)
