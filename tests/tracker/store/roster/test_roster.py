import csv
import io

import pytest
from tinydb import TinyDB

from tests.support.gm import GameMaster
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import KEPT_IN_ROSTER, read_sheet
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.home import Home
from tracker.store.importing import import_file
from tracker.store.roster.export import as_csv, as_toml
from tracker.store.roster.roster import Roster
from tracker.table import Table


def names(entries):
    return [entry.name for entry in entries]


def test_typed_text_is_kept_as_values_and_can_be_added(roster, gm):
    roster.save("janus", " Cole  Black ", {"strength": "2", "virtues": "Hero, dumb"})
    assert roster.get("janus", "coleblack").keys == {"strength": 2, "virtues": ["hero", "dumb"]}
    gm.do("add Cole from=cole")
    assert gm.get("cole.strength") == 2


def test_an_entry_is_edited_copied_renamed_and_deleted(roster):
    roster.save("janus", "Cole", {"strength": 1})
    roster.save("janus", "Cole", {"will": 2}, replacing="Cole")
    assert roster.copy("janus", "Cole").name == "Cole 2"
    roster.rename("janus", "cole", "Dara")
    assert [(each.name, each.keys) for each in roster.own()] == [
        ("Dara", {"will": 2}),
        ("Cole 2", {"will": 2}),
    ]
    assert roster.delete("janus", "Dara").keys == {"will": 2}
    assert names(roster.own()) == ["Cole 2"]


def test_no_entry_is_written_over_by_accident(roster):
    roster.save("janus", "Cole", {"strength": 1})
    roster.save("janus", "Dara", {})
    for clash in (
        lambda: roster.save("janus", "COLE", {}),
        lambda: roster.save("janus", "Cole", {}, replacing="Dara"),
        lambda: roster.rename("janus", "Dara", "cole"),
        lambda: roster.copy("janus", "Dara", "Cole"),
    ):
        with pytest.raises(Refusal, match="already"):
            clash()
    assert roster.get("janus", "Cole").keys == {"strength": 1}


def test_ones_own_entry_hides_a_ready_made_one_but_not_from_the_demo(home, roster):
    before = Table.demo(home, "janus", seed=1, saved=False).fight.state
    roster.save("janus", "guard", {"strength": 3})
    assert "Guard" not in names(roster.ready_made("janus"))
    assert roster.library.sheets("janus")["guard"] == {"strength": 3}
    assert Table.demo(home, "janus", seed=1, saved=False).fight.state == before
    roster.delete("janus", "Guard")
    with pytest.raises(Refusal, match="ready-made"):
        roster.delete("janus", "Guard")


def test_search_looks_at_names_and_gear(roster):
    roster.save("janus", "Cole", {"weapon": "axe"})
    roster.save("janus", "Dara", {"weapon": "spear"})
    assert names(roster.own(search="AXE")) == ["Cole"]
    assert names(roster.own(search="dar spe")) == ["Dara"]
    assert roster.own("wem3") == []


def test_a_preview_has_an_error_for_each_field_and_still_shows_the_rest(roster):
    keys = {"strength": "big", "will": "9", "wounds": "1", "side": "a\x1bb", "strenth": "1"}
    preview = roster.previewer("janus").preview("", {**keys, "player": "on", "armour": ""})
    assert set(preview.errors) == {"name", "strength", "side", "strenth"}
    assert "whole number" in preview.errors["strength"]
    assert preview.keys == {"player": True, "will": 9, "wounds": 1}
    assert preview.derived["penalty"] == -1
    assert preview.warnings and preview.lines
    with pytest.raises(Refusal):
        roster.save("janus", "Cole", keys)
    assert not roster.file.path.exists()


def test_stock_tinydb_reads_the_roster_and_we_read_what_it_writes(roster):
    roster.save("janus", "Zoë", {"strength": 1})
    with TinyDB(roster.file.path, encoding="utf-8", indent=2) as stock:
        assert stock.table("header").all() == [{"format": 2}]
        assert stock.table("fighters").all()[0]["name"] == "Zoë"
        stock.table("fighters").insert({"system": "janus", "name": "Cole", "keys": {}})
        stock.table("mine").insert({"kept": True})
    roster.save("janus", "Dara", {})
    assert names(roster.own()) == ["Zoë", "Cole", "Dara"]
    with TinyDB(roster.file.path, encoding="utf-8") as stock:
        assert stock.table("mine").all() == [{"kept": True}]


@pytest.mark.parametrize("content", [b"", b"{}", b'{"header": {"1": {"form'])
def test_a_damaged_roster_is_never_written_over_and_can_be_restored(roster, gm, content):
    roster.save("janus", "Cole", {})
    roster.file.path.write_bytes(content)
    with pytest.raises(Damaged, match="lunge restore --roster"):
        roster.save("janus", "Dara", {})
    assert gm.refused("party save").code == "storage"
    assert "damaged" in gm.table.complete("add Cole ").hint
    assert roster.file.path.read_bytes() == content
    roster.file.backups.restore()
    assert names(roster.own()) == ["Cole"]


def test_a_newer_roster_is_refused_untouched(home, roster):
    content = b'{"header": {"1": {"format": 3}}}'
    (home.folder() / "roster.json").write_bytes(content)
    for attempt in (lambda: roster.save("janus", "Cole", {}), roster.file.backups.restore):
        with pytest.raises(Refusal, match="newer format 3"):
            attempt()
    assert roster.file.path.read_bytes() == content


def test_the_party_carries_on_but_for_the_dead_and_what_cannot_last(gm, reopen):
    gm.do("""
        add Cole player=on weapon=axe
        add Dara player=on
        add Edda player=on
        start
        set ada.wounds 2
        condition ada muddy
        condition ada dazzled for=2r
        condition ada cursed secret
        set cole.status yielded
        set dara.status dead
        set edda.status unconscious
    """)
    reply = gm.do("party save")
    assert reply.value == ["Ada", "Cole", "Dara", "Edda"]
    assert "dazzled and cursed" in "".join(reply.lines)
    later = reopen("Cellar", create=True)
    later.do("system janus\nparty add")
    assert later.get("*.status") == {"Ada": "active", "Cole": "active", "Edda": "unconscious"}
    assert (later.get("ada.wounds"), later.get("ada.conditions")) == (2, ["muddy"])
    assert later.get("cole.weapon") == "axe"
    assert "already here" in later.refused("party add").message
    later.do("undo")
    assert later.get("combatants") == []


def test_there_must_be_a_party(gm):
    assert "no player characters" in gm.refused("party add").message
    gm.do("set ada.player off")
    assert "Nobody" in gm.refused("party save").message


def round_trip(roster, tmp_path, export):
    path = tmp_path / f"out.{export.__name__.removeprefix('as_')}"
    path.write_bytes(export(roster.own()).encode())
    elsewhere = Home.locate(tmp_path / export.__name__)
    import_file(elsewhere, path, roster.own()[0].system)
    return Roster(elsewhere).own()


@pytest.mark.parametrize("system", systems.names())
def test_a_wounded_party_survives_saving_exporting_and_the_next_fight(
    home, roster, tmp_path, system
):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    for _ in range(150):
        if gm.question or not gm.fight.decided:
            gm.play_on()
    if gm.question:
        gm.do("undo")
    gm.do("set *.player on\nparty save")
    for export in (as_csv, as_toml):
        assert round_trip(roster, tmp_path, export) == roster.own()
    later = GameMaster(Table(home))
    later.do(f"system {system}\nparty add")
    before = {each.name: read_sheet(each, KEPT_IN_ROSTER) for each in gm.fight.fighters}
    assert later.fight.fighters
    for fighter in later.fight.fighters:
        assert read_sheet(fighter, ["sheet"]).items() <= before[fighter.name].items()
        assert read_sheet(fighter).get("wounds") == before[fighter.name].get("wounds")


AWKWARD = [
    "=SUM(A1)", "+1", "-2+3", "@home", "'=x", "-", "n/a", "Total", "Name", "# 1", "#REF!", '""',
    'Say "hi"; twice, now', "007", "1,5", "[x]", "武蔵", "The Third: a name of very many words",
]  # fmt: skip


@pytest.mark.parametrize("export", [as_csv, as_toml])
def test_awkward_text_comes_back_unchanged(roster, tmp_path, export):
    for text in AWKWARD:
        roster.save("janus", text, {"side": text, "strength": -1, "rested": 1.234})
    roster.save("wem3", "Total", {})
    assert round_trip(roster, tmp_path, export) == roster.own()


def test_an_exported_cell_is_never_a_formula(roster):
    for text in AWKWARD:
        roster.save("janus", text, {"side": text, "conditions": [text], "strength": -1})
    cells = {cell for row in csv.reader(io.StringIO(as_csv(roster.own()))) for cell in row}
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-1"}
