"""Keeping many encounters, and getting one back."""

import json
import sys

import pytest
from tinydb import TinyDB

from tests.tracker.store.processes import files_in
from tracker.engine.errors import Refusal
from tracker.store.encounters import backups, encounter_admin, formats
from tracker.store.encounters.listing import backups_of, list_encounters
from tracker.store.files.tinydb_storage import Damaged
from tracker.table import Table


def listed(home, search=""):
    return [each.header.name for each in list_encounters(home, search)]


def test_a_new_encounter_is_on_disk_at_once(home, reopen):
    reopen("The  Old Mill", create=True)
    assert listed(home) == ["The Old Mill"]
    assert reopen("the old mill").table.name == "The Old Mill"


def test_search_and_a_bad_file_among_good_ones(home, gm, reopen):
    reopen("Cellar", create=True).do("system wem3")
    (home.data / "encounters" / "old+mill.json").write_bytes(b"")
    assert listed(home) == ["Cellar", "Gate", "old mill"]
    assert "empty" in list_encounters(home)[-1].fault
    assert listed(home, "WEM") == ["Cellar"]
    assert listed(home, "bran gat") == ["Gate"]


def test_a_copy_goes_its_own_way(home, gm, reopen):
    gm.do("bookmark add here")
    copy = reopen(encounter_admin.copy_encounter(home, "Gate"))
    copy.do("undo")
    assert (copy.table.name, copy.table.bookmarks()) == ("Gate 2", gm.table.bookmarks())
    assert gm.get("combatants") == ["Ada", "Bran"]
    with pytest.raises(Refusal, match="already"):
        encounter_admin.copy_encounter(home, "Gate", "gate 2")


def test_a_prepared_encounter_is_run_many_times(home, gm, reopen):
    gm.do("undo\nadd Cole")
    prepared = gm.fight.state
    gm.do("start\nset cole.wounds 3")
    for name in ("Gate 2", "Gate 3"):
        assert encounter_admin.copy_as_prepared(home, "Gate") == name
        again = reopen(name)
        assert again.fight.state == prepared
        assert again.get("branches") == 1
        again.table.file.load(again.table.library, thorough=True)
        again.do("undo\nredo\nstart")
    assert gm.get("cole.wounds") == 3


def test_an_open_window_and_the_backups_follow_a_renaming(home, gm, reopen):
    reopen()
    encounter_admin.rename_encounter(home, "Gate", "North Gate")
    gm.do("note still here")
    assert (listed(home), gm.table.name) == (["North Gate"], "North Gate")
    assert reopen("North Gate", viewing=True).get("notes") == ["still here"]
    assert backups_of(home, gm.table.file.path).last_good()
    encounter_admin.rename_encounter(home, "north gate", "NORTH GATE")
    assert listed(home) == ["NORTH GATE"]


def test_renaming_never_replaces_another(home, gm, reopen):
    reopen("Cellar", create=True)
    with pytest.raises(Refusal, match="already"):
        encounter_admin.rename_encounter(home, "Gate", "cellar")
    assert listed(home) == ["Cellar", "Gate"]


def test_a_deleted_encounter_comes_back_even_if_its_name_is_taken(home, gm, reopen):
    binned = encounter_admin.delete_encounter(home, "Gate")
    assert listed(home) == []
    assert [each.path for each in encounter_admin.list_deleted(home)] == [binned]
    reopen(create=True)
    assert encounter_admin.undelete_encounter(home, binned) == "Gate 2"
    assert reopen("Gate 2").get("combatants") == ["Ada", "Bran"]
    assert (sorted(listed(home)), encounter_admin.list_deleted(home)) == (["Gate", "Gate 2"], [])


def test_a_window_on_a_deleted_file_says_so_and_can_save_elsewhere(home, gm, reopen):
    encounter_admin.delete_encounter(home, "Gate")
    assert "save as" in gm.refused("start").message
    assert listed(home) == []
    reopen(create=True).do("system wem3")
    assert "save as" in gm.refused("note not for the new Gate").message
    gm.do("save as Gate again\nstart")
    assert reopen("Gate again").get("phase") == "fighting"


def test_viewing_and_listing_write_nothing(home, gm, reopen):
    gm.do(f'share "{home.data / "feed"}"')
    (home.data / "feed").unlink()
    before = files_in(home.data)
    reopen(viewing=True).do("get round\nbranch\nbookmark")
    list_encounters(home)
    assert files_in(home.data) == before


def test_backups_come_from_openings_and_long_play_and_are_thinned(home, gm, reopen, monkeypatch):
    kept = backups_of(home, gm.table.file.path).latest_first
    before = len(kept())
    monkeypatch.setattr("tracker.store.encounters.open_encounter.SAVES_BETWEEN_BACKUPS", 3)
    reopen()
    window = reopen()
    assert len(kept()) == before + 1
    for _ in range(4):
        window.do("note on")
    assert len(kept()) == before + 2
    monkeypatch.setattr(backups, "KEPT", 2)
    reopen()
    assert len(kept()) == 2
    assert kept()[0].read_bytes() == gm.table.file.path.read_bytes()


DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "someone else's": lambda content: b'{"_default": {"1": {"a": 1}}}',
    "an early step garbled": lambda content: content.replace(b'"command":"add Ada', b"???"),
    "an early step astray": lambda content: content.replace(b'"parent":1,', b'"parent":0,'),
    "a bad state": lambda content: content.replace(b'"phase":"setup","round":0', b'"round":[]', 1),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_never_written_over_and_its_backup_is_offered(home, gm, reopen, damage):
    reopen()
    path = gm.table.file.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(Damaged, match='lunge restore "Gate" brings back'):
        reopen(create=True)
    assert gm.refused("note from a window that was open").code == "storage"
    assert path.read_bytes() == damaged
    assert "kept as" in encounter_admin.restore_encounter(home, "Gate")
    assert [each.read_bytes() for each in (home.data / "damaged").iterdir()] == [damaged]
    assert gm.get("combatants") == reopen().get("combatants") == ["Ada", "Bran"]


def test_restoring_passes_over_a_bad_backup_and_leaves_a_good_file_alone(home, gm, reopen):
    reopen().do("note later")
    reopen()
    with pytest.raises(Refusal, match="not damaged"):
        encounter_admin.restore_encounter(home, "Gate")
    backups_of(home, gm.table.file.path).latest_first()[0].write_bytes(b"{")
    gm.table.file.path.unlink()
    encounter_admin.restore_encounter(home, "Gate")
    assert (reopen().get("combatants"), reopen().get("notes")) == (["Ada", "Bran"], [])


def test_a_newer_format_is_refused_untouched(home, gm, reopen):
    reopen()
    path = gm.table.file.path
    path.write_bytes(newer := path.read_bytes().replace(b'"format":2', b'"format":3,"new":0'))
    for attempt in (reopen, lambda: encounter_admin.restore_encounter(home, "Gate")):
        with pytest.raises(Refusal, match="newer format 3; update"):
            attempt()
    assert "newer" in gm.refused("start").message
    assert path.read_bytes() == newer


def test_an_older_format_is_migrated_with_its_branches_and_open_question(gm, reopen, monkeypatch):
    gm.do("note one\nnote two\nundo\nnote three\nset *.dice table\nstart")
    gm.do(gm.fight.system.suggest(gm.fight).command)
    assert gm.question

    def shout(state):
        notes = [note.upper() for note in state["state"]["notes"]]
        return {**state, "state": {**state["state"], "notes": notes}}

    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, shout])
    old = gm.table.file.path.read_bytes()
    again = reopen()
    assert gm.table.file.path.read_bytes() == old
    assert (again.get("notes"), again.question) == (["ONE", "THREE"], gm.question)
    again.do("answer auto\nundo\nbranch switch main\nnote quiet")
    assert again.table.file.read_header().format == 3
    assert reopen().get("notes") == ["ONE", "TWO", "quiet"]
    again.do("goto 4")
    assert again.get("notes") == ["ONE"]


@pytest.mark.parametrize("layout", [{}, {"indent": 2, "sort_keys": True}])
def test_stock_tinydb_opens_the_file_and_we_open_what_it_rewrites(gm, reopen, layout):
    gm.do("note Zoë\nbookmark add here" + "\nnote more" * 8)
    with TinyDB(gm.table.file.path, encoding="utf-8", **layout) as stock:
        assert stock.table("steps").get(doc_id=4)["command"] == "note Zoë"
        assert stock.table("header").get(doc_id=1)["name"] == "Gate"
        stock.table("loot").insert({"gold": 3})
    gm.do("goto 4")
    assert reopen().get("notes") == ["Zoë"]
    assert json.loads(gm.table.file.path.read_bytes())["loot"] == {"1": {"gold": 3}}


def test_bookmarks_outlast_undo_and_reopening(gm, reopen):
    gm.do("bookmark add both are here\nundo\nadd Cole\nbookmark add first try\nbookmark add Cole")
    assert gm.get("step") == 3
    assert reopen().do("bookmark").value == [
        {"step": 3, "id": 3, "comment": "both are here"},
        {"step": 3, "id": 4, "comment": "Cole"},
    ]
    gm.do("bookmark remove 1")
    assert [each.step for each in reopen().table.bookmarks()] == [4]
    assert "1 bookmark" in gm.refused("bookmark remove 2").message


NAMES = ["../out", "..", ".", "/etc/passwd", "..\\out", "C:\\out", "CON", "a/b", "~", "a.json.bak",
         "😀" * 60, "😀" * 59 + "😁", "武" * 60, ".a", "ˮ", "a b", "a+b", "*"]  # fmt: skip


def test_no_name_leads_outside_the_data_directory_or_to_anothers_file(home, tmp_path):
    for name in NAMES:
        assert Table.open(home, name, create=True).file.path.parent == home.data / "encounters"
    assert sorted(listed(home)) == sorted(NAMES)
    assert list(tmp_path.iterdir()) == [home.data]
    for name in ("", "a\x00b", "a\x00.json", "x" * 61):
        with pytest.raises(Refusal):
            Table.open(home, name, create=True)


def test_a_file_elsewhere_is_opened_by_its_path(home, tmp_path, reopen):
    path = str(tmp_path / "gift.json")
    reopen(path, create=True).do("system janus\nadd Ada")
    assert reopen(path).get("combatants") == ["Ada"]
    assert listed(home) == []
    cause = "not found|cannot find" if sys.platform == "win32" else "No such file"
    with pytest.raises(Refusal, match=cause):
        reopen(str(tmp_path / "missing" / "gift.json"), create=True)
