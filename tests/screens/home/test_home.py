import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from screens.fight.screen import FightScreen
from screens.home.banner_and_rows import ago
from screens.home.screen import HomeScreen
from screens.replay.screen import ReplayScreen
from screens.roster.screen import RosterScreen
from tests.support.gm import GameMaster
from tests.support.screen import showing
from tracker import systems
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.encounters.listing import list_encounters
from tracker.table import Table

DUEL = "system janus\nadd Ada player=yes\nadd Bran\nstart\nend"


def saved(home, name, script=DUEL, hours_ago=0):
    table = Table.open(home, name, create=True, seed=1)
    GameMaster(table).do(script)
    moment = datetime.now().timestamp() - hours_ago * 3600
    os.utime(table.file.path, (moment, moment))
    return table


def names(home):
    return sorted(each.header.name for each in list_encounters(home))


async def test_with_nothing_saved_enter_plays_the_demo(home):
    async with showing(home, HomeScreen) as player:
        assert "No fights yet" in player.text
        await player.press("x")
        assert "No fight is saved yet" in player.text
        await player.press("enter")
        assert player.gm.fight.system.name == systems.names()[0]
        assert player.gm.fight.state.phase == "fighting"
        name = player.screen.table.name
        await player.press("q")
        assert f"enter resume {name}" in player.text


async def test_enter_resumes_the_latest_and_the_list_follows_play(home):
    saved(home, "Bridge", hours_ago=2)
    saved(home, "Cellar", hours_ago=1)
    async with showing(home, HomeScreen) as player:
        await player.press("enter")
        assert player.screen.table.name == "Cellar"
        await player.press("q", "down", "enter")
        assert player.screen.table.name == "Bridge"
        await player.press("space", "q")
        assert player.text.index("Bridge") < player.text.index("Cellar")
        assert "Round 2" in player.text
        assert "enter resume Bridge" in player.text


async def test_a_new_fight_asks_for_a_free_name_and_then_the_rules(home):
    saved(home, "Bridge")
    async with showing(home, HomeScreen) as player:
        for name, cause in [("bridge", "already an encounter"), ("/x.json", "cannot end in .json")]:
            await player.press("n")
            await player.paste(name)
            await player.press("enter")
            assert cause in player.text
            await player.press("escape")
        await player.press("n")
        await player.paste("Ford")
        await player.press("enter")
        assert systems.load("wem3").about[:30] in player.text
        assert names(home) == ["Bridge"]
        await player.click("WEM3")
        assert (player.screen.table.name, player.gm.fight.system.name) == ("Ford", "wem3")
    assert names(home) == ["Bridge", "Ford"]


async def test_any_demo_the_replay_and_the_roster_are_a_key_away(home):
    path = saved(home, "Bridge").file.path
    before = path.read_bytes()
    async with showing(home, HomeScreen) as player:
        await player.press("r")
        assert isinstance(player.screen, ReplayScreen)
        await player.press("q", "c")
        assert isinstance(player.screen, RosterScreen)
        assert player.screen.system == "janus"
        await player.press("escape", "d", str(systems.names().index("wem3") + 1))
        assert player.screen.table.name == "WEM3 demo"
    assert path.read_bytes() == before


async def test_rename_copy_delete_and_bring_back(home):
    saved(home, "Bridge")
    async with showing(home, HomeScreen) as player:
        await player.press("e")
        await player.paste("Ford")
        await player.press("enter", "y")
        assert names(home) == ["Ford", "Ford 2"]
        await player.press("x")
        assert names(home) == ["Ford"]
        assert "Ford 2 is in the trash" in player.text
        await player.press("t", "enter")
        assert names(home) == ["Ford", "Ford 2"]
        await player.press("t")
        assert "The trash is empty" in player.text


async def test_running_again_opens_a_copy_from_before_the_start(home):
    path = saved(home, "Bridge").file.path
    before = path.read_bytes()
    async with showing(home, HomeScreen) as player:
        await player.press("a")
        assert player.screen.table.name == "Bridge 2"
        assert player.gm.fight.state.phase == "setup"
        assert player.gm.get("combatants") == ["Ada", "Bran"]
    assert path.read_bytes() == before


async def test_search_finds_a_fight_by_its_fighters(home):
    saved(home, "Bridge", "system janus\nadd Troll", hours_ago=1)
    saved(home, "Cellar")
    async with showing(home, HomeScreen) as player:
        await player.type("strol")
        assert "Bridge" in player.text and "Cellar" not in player.text
        await player.type("zz")
        assert "Nothing matches" in player.text
        await player.press("backspace", "backspace", "enter", "escape")
        assert "Cellar" in player.text
        assert "enter go on setting up Bridge" in player.text


async def test_search_ignores_accents(home):
    saved(home, "Château")
    saved(home, "Cellar")
    async with showing(home, HomeScreen) as player:
        await player.type("schat")
        assert "Château" in player.text and "Cellar" not in player.text


@pytest.mark.parametrize("keeps_header", [False, True])
async def test_a_damaged_file_shows_its_cause_and_offers_its_backup(home, keeps_header):
    saved(home, "Cellar", hours_ago=1)
    path = saved(home, "Bridge").file.path
    Table.open(home, "Bridge")  # Each opening keeps a backup.
    whole = path.read_bytes()
    path.write_bytes(whole[:-40] if keeps_header else b"")
    async with showing(home, HomeScreen) as player:
        assert "Cellar" in player.text
        await player.press("enter")
        assert ("it is not JSON" if keeps_header else "it is empty") in player.text
        assert "restore the backup of" in player.text
        await player.press("enter")
        assert path.read_bytes() == whole
        await player.press("enter")
        assert player.gm.get("combatants") == ["Ada", "Bran"]


async def test_files_that_cannot_be_opened_stop_nothing(home):
    folder = saved(home, "Cellar", hours_ago=1).file.path.parent
    (folder / "folder.json").mkdir()
    (folder / "notes.json").write_text("\x1b[2J")
    os.utime(folder / "folder.json", (0, 0))
    async with showing(home, HomeScreen) as player:
        assert player.text.count("cannot be opened") == 2
        await player.press("enter")
        assert "has no good backup" in player.text
        await player.press("2", "enter")
        assert player.screen.table.name == "Cellar"
    assert not (folder / "notes.json").exists()


async def test_the_mouse_picks_opens_and_presses(home):
    saved(home, "Bridge", hours_ago=1)
    saved(home, "Cellar")
    async with showing(home, HomeScreen) as player:
        await player.click("Bridge")
        await player.click("copy")
        assert names(home) == ["Bridge", "Bridge 2", "Cellar"]
        await player.click("Cellar")
        await player.click("› Cellar")
        assert isinstance(player.screen, FightScreen)
        assert player.screen.table.name == "Cellar"


async def test_names_stay_text_and_keep_the_frame_straight(home):
    saved(home, "Zoë [/] O'Neil", hours_ago=1)
    saved(home, "武蔵" * 20, 'system janus\nadd 武蔵\nadd "[bold]x"')
    async with showing(home, HomeScreen) as player:
        assert "Zoë [/] O'Neil" in player.text and "武蔵, [bold]x" in player.text
        assert {row[-1] for row in player.screen.canvas_widget.canvas.cells[6:20]} == {"│"}


async def test_only_the_headers_on_screen_are_read(home, monkeypatch):
    path = saved(home, "Bridge").file.path
    for number in range(500):
        path.with_stem(f"copy{number}").write_bytes(path.read_bytes())
    read, read_header = [], EncounterFile.read_header
    monkeypatch.setattr(
        EncounterFile, "read_header", lambda file: read.append(file.path) or read_header(file)
    )
    async with showing(home, HomeScreen) as player:
        assert "1 of 501" in player.text
        assert len(read) == player.text.count("janus · Round 1")
        await player.press("end")
        assert "501 of 501" in player.text


def test_it_imports_no_rule_system_and_no_other_screen(home):
    saved(home, "Bridge")
    program = """
import asyncio, sys
from screens.app import LungeApp
from screens.cli.arguments import Home
from screens.home.screen import HomeScreen

async def look():
    async with LungeApp(Home.locate(), HomeScreen).run_test() as pilot:
        await pilot.pause()
        print(pilot.app.screen.canvas_widget.canvas.text(), *sys.modules)

asyncio.run(look())
"""
    command = [sys.executable, "-X", "utf8", "-c", program]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "resume Bridge" in shown
    for heavy in ("tracker.systems.", "screens.fight", "screens.roster", "screens.replay"):
        assert heavy not in shown


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(5, "just now"), (61, "1 minute ago"), (7300, "2 hours ago"), (270_000, "3 days ago")],
)
def test_times_are_told_roughly(seconds, words):
    assert ago(datetime.now(UTC) - timedelta(seconds=seconds)) == words
