from functools import partial

import pytest

from screens.roster.screen import RosterScreen
from tests.support.screen import showing
from tracker import systems
from tracker.store.home import Home
from tracker.store.importing import import_file
from tracker.store.roster.roster import Roster

PARTY = "Our party\nName;Dexterity;Weapon;Notes\nAda;2;sword;brave\n武蔵;1;katana;\n"


@pytest.fixture
def roster(home):
    return Roster(home)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where the file picker begins."""
    (tmp_path / "work" / "sheets").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


def on_the_roster(home, system="janus"):
    return showing(home, partial(RosterScreen, system))


def own(roster, system="janus"):
    return {entry.name: entry.keys for entry in roster.own(system)}


def row_with(player, text):
    return next(row for row in player.text.splitlines() if text in row)


async def fill(player, title, text):
    await player.click(f"  {title}  ")
    await player.type(text)


async def test_a_new_sheet_is_worked_out_as_it_is_typed(home, roster):
    async with on_the_roster(home) as player:
        await player.press("n")
        await player.paste("Zoë [/] O'Neil")
        await player.press("enter", "y")
        assert "party" in row_with(player, "Side")
        await fill(player, "Dexterity", "2")
        assert row_with(player, "│ attack").split("│")[2].split()[:2] == ["attack", "2"]
        await player.press("ctrl+s")
        assert "party" in row_with(player, "› Zoë [/] O'Neil")
    assert own(roster) == {"Zoë [/] O'Neil": {"player": True, "dexterity": 2}}


async def test_search_ignores_accents(home, roster):
    roster.save("janus", "Łucja", {})
    async with on_the_roster(home) as player:
        await player.type("slucj")
        assert [sheet.entry.name for sheet in player.screen.sheets] == ["Łucja"]


async def test_an_error_shows_at_its_field_and_holds_the_save(home, roster):
    roster.save("janus", "Ada", {})
    async with on_the_roster(home) as player:
        await player.press("n", "ctrl+s")
        assert "It needs a name" in row_with(player, "› Name")
        await player.type("ada")
        assert "Ada is in the roster already" in player.text
        await player.press("m", "down", "y")
        await fill(player, "Strength", "x")
        rows = player.text.splitlines()
        place = rows.index(row_with(player, "› Strength"))
        assert "! must be a whole number" in rows[place] + rows[place + 1]
        await player.press("home", "up", "up", "ctrl+s")
        assert "Not saved yet" in player.text and "› Strength" in player.text
        assert list(own(roster)) == ["Ada"]
        await player.type("9")
        keys = {"player": True, "strength": 9}
        warning = roster.previewer("janus").preview("adam", keys).warnings[0]
        assert warning[:12] in player.text
        await player.press("ctrl+s")
    assert own(roster)["adam"] == keys


async def test_a_stray_escape_loses_nothing(home, roster):
    async with on_the_roster(home) as player:
        await player.type("nAda")
        await player.press("escape", "escape", "escape", "d", "3", "escape")
        assert "Ada" in row_with(player, "› Name")
        await player.press("escape", "enter")
        assert list(own(roster)) == ["Ada"]
        await player.type("eBran")
        await player.press("escape", "!")
        assert player.screen.form is None
    assert list(own(roster)) == ["Ada"]


async def test_editing_a_ready_made_sheet_makes_a_copy_that_hides_it(home, roster):
    shipped = roster.get("janus", "Guard").keys
    async with on_the_roster(home) as player:
        await player.press("x")
        assert "Guard is ready-made" in player.text
        await player.press("enter")
        await fill(player, "Stamina", "1")
        await player.click("  Strength  ")
        await player.press("delete", "ctrl+s")
        kept = {key: value for key, value in shipped.items() if key != "strength"}
        assert own(roster) == {"Guard": {**kept, "stamina": 1}}
        assert "template" in row_with(player, "› Guard")
        await player.press("x")
        assert "ready-made" in row_with(player, "› Guard")


async def test_search_copy_party_delete_and_undo(home, roster):
    async with on_the_roster(home) as player:
        await player.type("sclub")
        assert "Guard" not in player.text
        await player.press("enter", "y", "p")
        copy = own(roster)["Thug 2"]
        assert copy["player"] and copy["weapon"] == "club"
        await player.press("x")
        assert own(roster) == {}
        await player.press("u")
    assert own(roster) == {"Thug 2": copy}


@pytest.mark.parametrize("system", systems.names())
async def test_the_form_keeps_what_a_fight_left_on_a_sheet(home, roster, gm, system):
    gm.do(gm.table.library.demo(system))
    for _ in range(20):
        if not gm.fight.decided or gm.question:
            gm.play_on()
    while gm.question:
        gm.do(f"answer {gm.question.default}")
    gm.do("set *.player on\nparty save")
    before = own(roster, system)
    async with on_the_roster(home, system) as player:
        most_wounded = max(before, key=lambda name: len(str(before[name])))
        player.screen.reload(at=most_wounded)
        await player.press("enter", "end", "ctrl+s")
        assert f"{most_wounded} is saved" in player.text
    assert own(roster, system) == before


async def test_import_walks_to_a_file_and_says_what_it_took(home, roster, folder):
    (folder / "sheets" / "party.csv").write_text(PARTY, encoding="utf-16")
    (folder / "sheets" / "photo.png").touch()
    async with on_the_roster(home) as player:
        await player.press("i")
        await player.type("sheets/")
        assert "party.csv" in player.text and "photo.png" not in player.text
        await player.press("left", "enter", "enter", "enter")
        assert "Ada, 武蔵" in row_with(player, "Added")
        assert "Notes" in row_with(player, "Ignored")
        await player.press("enter")
        assert "party" in row_with(player, "› Ada")
        assert {row[28] for row in player.screen.canvas_widget.canvas.cells[3:20]} == {"│"}
    assert own(roster)["Ada"] == {"dexterity": 2, "weapon": "sword", "player": True}


async def test_import_asks_which_encoding_and_which_column(home, roster, folder):
    (folder / "foes.csv").write_text("Kind,Who,Will\nelf,Jiří,2", encoding="cp1250")
    async with on_the_roster(home) as player:
        await player.press("i", *"foes", "enter", "2")
        assert "Western" in row_with(player, "Jiøí") and "Central" in row_with(player, "Jiří")
        await player.press("down", "enter")
        assert "Jiří" in row_with(player, "Who")
        await player.press("2")
    assert own(roster) == {"Jiří": {"will": 2}}


async def test_half_a_files_name_is_not_called_missing(home, roster, folder):
    (folder / "heroes.csv").write_text("name\nAda")
    async with showing(home, partial(RosterScreen, "janus")) as player:
        await player.press("i", *"hero")
        assert ("› heroes.csv" in player.text, "no such file" in player.text) == (True, False)
        await player.press(*"ine")
        assert "no such file" in player.text


async def test_a_failed_import_names_the_cell_and_can_be_tried_again(home, roster, folder):
    path = folder / "sheets" / "my party.csv"
    path.write_text(PARTY.replace("Ada;2", "Ada;two"), encoding="utf-8")
    async with on_the_roster(home) as player:
        await player.press("i")
        await player.type("nowhere/")
        assert "Could not read" in player.text
        await player.press("escape", "i")
        await player.paste(f"'{path}'")
        await player.press("enter", "2")
        for words in ("Nothing was imported", "row 3", "column b", '"two"'):
            assert words.casefold() in player.text.casefold()
        assert own(roster) == {}
        path.write_text(PARTY, encoding="utf-8")
        await player.press("enter", "enter", "2")
    assert own(roster)["Ada"] == {"dexterity": 2, "weapon": "sword"}


@pytest.mark.parametrize(("key", "file"), [("1", "roster-janus.csv"), ("2", "roster-janus.toml")])
async def test_an_export_reads_back_and_asks_before_replacing(home, roster, folder, key, file):
    roster.save("janus", "Zoë [/] O'Neil", {"xp": "sword:2", "player": True})
    (folder / file).write_text("precious")
    async with on_the_roster(home) as player:
        await player.press("o", key, "enter")
        assert (folder / file).read_text() == "precious"
        await player.press("y")
    elsewhere = Home.locate(folder / "elsewhere")
    import_file(elsewhere, folder / file, "janus")
    assert own(Roster(elsewhere)) == own(roster)


async def test_a_damaged_roster_offers_its_backup(home, roster):
    roster.save("janus", "Ada", {})
    roster.file.path.write_text("{")
    async with on_the_roster(home) as player:
        assert "roster.json is damaged" in player.text
        await player.press("enter", "y")
        assert "› Ada" in player.text
