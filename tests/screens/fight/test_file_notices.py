"""What the screens say and offer when something has happened to the GM's files."""

import shutil

from screens.fight.screen import FightScreen
from screens.home.screen import HomeScreen
from tests.support.gm import GameMaster
from tests.support.screen import showing
from tracker.table import Table

CONFLICT_COPY = "gate (conflicted copy 2026-03-01).json"


def gate(home):
    gm = GameMaster(Table.open(home, "Gate", create=True))
    gm.do("system janus\nadd Ada\nadd Bran")
    return gm


def notes_on_disk(home):
    return GameMaster(Table.open(home, "Gate", viewing=True)).get("notes")


async def test_an_older_copy_put_back_is_told_of_and_mended(home):
    table = gate(home).table
    old = table.file.path.read_bytes()
    async with showing(home, lambda: FightScreen(table)) as player:
        await player.command("note kept")
        table.file.path.write_bytes(old)
        player.screen.follow()
        assert "gate.json was replaced by an older copy" in player.text
        assert notes_on_disk(home) == ["kept"]


async def test_quitting_before_the_window_has_looked_loses_nothing(home, monkeypatch):
    monkeypatch.setattr(FightScreen, "follow", lambda screen: None)
    table = gate(home).table
    old = table.file.path.read_bytes()
    async with showing(home, lambda: FightScreen(table)) as player:
        await player.command("note kept")
        table.file.path.write_bytes(old)
    assert notes_on_disk(home) == ["kept"]


async def test_a_conflict_copy_is_marked_in_the_list_and_opens(home):
    path = gate(home).table.file.path
    copy = shutil.copy(path, path.with_name(CONFLICT_COPY))
    async with showing(home, HomeScreen) as player:
        assert "Gate (conflicted copy 2026-03-01)" in player.text
        assert player.text.count("a copy, at step 3") == 1
        await player.press("enter")
        assert player.screen.table.file.path == copy
        assert "This is a copy of Gate" in player.text


async def test_a_file_without_a_backup_is_salvaged_from_the_home_screen(home):
    gm = gate(home)
    gm.do("note kept")
    shutil.rmtree(home.data / "backups")
    gm.table.file.path.write_bytes(gm.table.file.path.read_bytes()[:-3])
    async with showing(home, HomeScreen) as player:
        await player.press("enter")
        assert "restore 4 steps" in player.text
        await player.press("enter")
        assert "No step was lost" in player.text
        await player.press("enter")
        assert player.gm.get("notes") == ["kept"]


async def test_a_fight_is_begun_and_joined_though_every_side_file_is_damaged(home):
    for name in ("shares.json", "roster.json", "config.toml", "rules/wojac.toml"):
        (home.folder("rules").parent / name).write_text("{ damaged")
    async with showing(home, HomeScreen) as player:
        await player.press("n", "enter", "enter")
        assert "wojac.toml" in player.text and "the book's rules" in player.text
        await player.press("escape", "A")
        assert "roster.json is damaged" in player.text
        await player.press("enter", "enter")
        assert player.gm.get("combatants")
