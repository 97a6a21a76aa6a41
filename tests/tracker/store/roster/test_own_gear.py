"""The GM's own gear: kept for later fights, and going wherever its owner goes."""

import json

import pytest

from tests.support.gm import GameMaster
from tracker.engine.errors import Refusal
from tracker.store.home import Home
from tracker.store.importing import import_file
from tracker.store.roster.export import FORMATS, write_roster
from tracker.store.roster.own_gear import forget_gear
from tracker.store.roster.roster import Roster
from tracker.table import Table


def fight(home, script="", system="wojac"):
    gm = GameMaster(Table(home, seed=1))
    gm.do(f"system {system}\n{script}")
    return gm


def with_katana(home, owner, length):
    script = f"gear katana like=sword length={length}\nadd {owner} player=yes wields=katana"
    return fight(home, f"{script}\nparty save")


def lengths(home):
    return {piece.name: piece.row.length for piece in Roster(home).library.own_gear("wojac")}


def exported(home, path):
    write_roster(Roster(home), Roster(home).own(), path)
    return path


@pytest.fixture
def away(tmp_path):
    return Home.locate(tmp_path / "away")


def test_own_gear_is_kept_for_later_fights_but_a_change_to_the_books_is_not(home):
    told = fight(home, "gear katana like=sword length=40").do("gear sword length=50").lines
    assert "this fight only" in told[0]
    weapons = fight(home).fight.rules.weapons
    assert (weapons["katana"].length, weapons["sword"].length) == (40, 36)


def test_an_unknown_name_is_told_how_to_be_made(home):
    gm = fight(home)
    assert gm.refused("add Ada carries=potion").message == (
        'Unknown item "potion"; to make it: gear potion'
    )
    assert gm.refused("add Ada wields=katana").message.endswith("gear katana like=sword")
    assert 'did you mean "sword"?' in gm.refused("add Ada wields=swrod").message
    assert gm.refused("add Ada wields=mail").message.endswith("it belongs in armour")
    fight(home, "gear katana like=sword length=40")
    assert gm.refused("add Ada wields=katana").message.endswith("this fight: gear katana")
    gm.do("gear katana\nadd Ada wields=katana")
    assert gm.fight.rules.weapons["katana"].length == 40


@pytest.mark.parametrize("form", FORMATS)
def test_gear_goes_with_its_owner_to_an_empty_home(home, away, tmp_path, form):
    games = {
        "wojac": "wields",
        "wojac-countdown": "wields",
        "gezo": "weapons",
        "mud-d100": "weapons",
    }
    for system, key in games.items():
        script = f"""gear "Zoë's pike" like=spear
            gear potion weight=0.2
            add Ada player=yes {key}="Zoë's pike" carries=potion
            party save"""
        fight(home, script, system)
    path = exported(home, tmp_path / f"party.{form}")
    assert import_file(away, path).warnings == []
    assert Roster(away).own() == Roster(home).own()
    for system in games:
        assert fight(away, "party add", system).fight.rules == fight(home, "", system).fight.rules
    again = import_file(away, path)
    assert (again.gear, again.updated, again.warnings) == ([], [], [])


def test_gear_from_house_rules_is_exported_too(home, away, tmp_path):
    (home.folder("rules") / "wojac.toml").write_text("[items.lamp]\nweight = 2")
    Roster(home).save("wojac", "Ada", {"carries": "lamp, rope"})
    path = exported(home, tmp_path / "party.json")
    assert list(json.loads(path.read_text())[0]["own_gear"]) == ["lamp"]
    assert import_file(away, path).gear == ["lamp"]


def test_an_encounter_opens_where_its_gear_was_never_made(home, away, tmp_path):
    with_katana(home, "Ada", 40).table.save_as(str(tmp_path / "duel.json"))
    gm = GameMaster(Table.open(away, str(tmp_path / "duel.json")))
    gm.do("party save")
    assert lengths(away) == {"katana": 40}


def test_an_imported_namesake_is_numbered_and_both_keep_their_figures(home, away, tmp_path):
    with_katana(home, "Ada", 40)
    with_katana(away, "Bo", 30)
    path = exported(home, tmp_path / "party.toml")
    for _ in range(2):
        [warning] = import_file(away, path).warnings
        assert "named katana 2 (length 40 in; the other has length 30 in)" in warning
        assert lengths(away) == {"katana": 30, "katana 2": 40}
    assert fight(away, "party add").get("*.wields") == {"Bo": ["katana"], "Ada": ["katana 2"]}


def test_an_import_updates_the_gear_of_its_own_sheets_and_no_other(home, tmp_path):
    path = tmp_path / "party.toml"
    sheet = '[Ada]\nwields = "katana"\nown_gear.katana = {{ like = "sword", length = {} }}\n'
    for length in (40, 44):
        path.write_text(sheet.format(length) + '[Bo]\nwields = "katana"')
        imported = import_file(home, path)
    assert "the other has length 40 in" in imported.warnings[0]
    assert lengths(home) == {"katana": 44}
    for name in ("Ada", "Bo"):
        Roster(home).delete("wojac", name)
    path.write_text(sheet.format(30))
    import_file(home, path)
    assert lengths(home) == {"katana": 44, "katana 2": 30}


def test_a_faulty_definition_imports_nothing(home, tmp_path):
    path = tmp_path / "party.toml"
    path.write_text('[Ada]\nown_gear = { lamp = {}, katana = { like = "sword", length = "long" } }')
    with pytest.raises(Refusal, match='"katana": length must be a number'):
        import_file(home, path)
    assert not home.roster.exists()


def test_a_fight_made_earlier_takes_the_rosters_figures_unless_its_own_are_in_use(home):
    with_katana(home, "Ada", 40)
    unused, used = fight(home), fight(home, "add Orc wields=katana")
    fight(home, "gear katana length=44")
    assert "the other has length 40 in" in unused.do("party add").log[0].text
    assert unused.fight.rules.weapons["katana"].length == 44
    assert "named katana 2" in used.do("party add").log[0].text
    assert used.get("*.now.reach") == {"Orc": 1.7272, "Ada": 1.8288}


def test_saving_the_party_changes_nobody_elses_gear(home):
    old = with_katana(home, "Ada", 40)
    with_katana(home, "Bo", 30)
    assert "named katana 2" in old.do("party save").lines[-1]
    assert fight(home, "party add").get("*.now.reach") == {"Ada": 1.7272, "Bo": 1.4732}


def test_a_definition_that_displaces_another_says_what_that_had(home):
    stale = fight(home)
    fight(home, "gear katana like=sword length=40")
    assert "one with length 40 in" in stale.do("gear katana like=sword length=30").lines[0]


def test_gear_is_deleted_only_when_no_sheet_has_it(home):
    with_katana(home, "Ada", 40)
    with pytest.raises(Refusal, match="still with Ada"):
        forget_gear(home, "wojac", "katana")
    Roster(home).delete("wojac", "Ada")
    assert "katana" not in fight(home, "gear off katana").fight.rules.weapons
    assert "gear" not in json.loads(home.roster.read_text())


def test_numbering_never_makes_two_of_a_sheets_things_into_one(home, away, tmp_path):
    script = """gear katana like=sword length={}
        gear "katana 2" like=sword length={}
        add {} player=yes wields=katana carries="katana 2"
        party save"""
    fight(home, script.format(40, 44, "Ada"))
    fight(away, script.format(30, 40, "Bo"))
    import_file(away, exported(home, tmp_path / "party.json"))
    keys = Roster(away).get("wojac", "Ada").keys
    assert [lengths(away)[name] for name in keys["wields"] + keys["carries"]] == [40, 44]


def test_saving_the_party_says_that_a_change_to_the_books_gear_stays_behind(home):
    gm = fight(home, "gear sword length=50\nadd Ada player=yes wields=sword")
    assert "usual length 36 in, and not this fight's length 50 in" in gm.do("party save").lines[-1]


def test_gear_that_a_damaged_roster_withholds_is_told_of(home):
    home.folder()
    home.roster.write_text("{,}", encoding="utf-8")
    table = Table(home)
    assert table.run("system wojac").refusal is None
    [notice] = table.notices.take()
    assert "gear is left out" in notice and "roster.json is damaged" in notice
