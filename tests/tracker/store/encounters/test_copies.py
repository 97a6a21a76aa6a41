"""Older, diverged and conflict copies, as sync tools leave them."""

import json
import shutil
from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.tracker.store.processes import files_in
from tracker.engine.errors import Refusal
from tracker.store.encounters import encounter_admin
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.encounters.listing import list_encounters
from tracker.store.encounters.revisions import REMEMBERED
from tracker.store.home import Home
from tracker.table import Table

CONFLICT_COPIES = [
    "gate (Ada's conflicted copy 2026-03-01).json",
    "gate.sync-conflict-20260301-201500-ABCDEFG.json",
    "gate 2.json",
    "gate-LAPTOP-7Q2.json",
    "gate (conflicted copy 2026-03-01 201500).json",
    "spare.json",
]


@pytest.fixture
def laptop(gm, tmp_path):
    """Copies Gate, as it is then, to another machine and opens it there."""

    def copy():
        home = Home.locate(tmp_path / "laptop")
        shutil.copy(gm.table.file.path, home.folder("encounters"))
        return GameMaster(Table.open(home, "Gate"))

    return copy


def sync(source, target):
    shutil.copy(source.table.file.path, target.table.file.path)


def notes(*words):
    return "\n".join(f"note {word}" for word in words)


def lines_on_disk(gm):
    """The notes at the end of each branch, by a reading that checks every step."""
    file = Table.open(gm.table.home, str(gm.table.file.path), viewing=True).file
    history = file.load(gm.table.library, thorough=True).history
    return {
        name: history.state_at(tip, 0, {})["state"]["notes"] for name, tip in history.place.branches
    }


def ask(gm):
    gm.do("set *.dice table\nstart")
    gm.do(gm.fight.system.suggest(gm.fight).command)
    assert gm.question


@pytest.mark.parametrize("count", [8, REMEMBERED + 5])
def test_an_older_copy_put_back_takes_no_step(gm, laptop, count):
    old, played = laptop(), [str(number) for number in range(count)]
    gm.do(notes(*played))
    sync(old, gm)
    assert gm.table.run("note on", as_seen=True).refusal is None
    [notice] = gm.table.notices.take()
    assert "an older copy" in notice and f"{count} steps" in notice
    assert lines_on_disk(gm) == {"main": [*played, "on"]}


@pytest.mark.parametrize("theirs", ["x", "xy", "xyz", "ay", "x" * (REMEMBERED + 5)])
def test_a_diverged_copy_becomes_a_branch_without_another_step_being_taken(gm, laptop, theirs):
    other = laptop()
    gm.do(notes(*"ab"))
    other.do(notes(*theirs))
    sync(other, gm)
    gm.table.close()
    assert lines_on_disk(gm) == {"main": ["a", "b"], "other copy": list(theirs)}
    assert 'branch switch "other copy"' in gm.table.notices.take()[0]
    assert gm.get("notes") == ["a", "b"]


def test_a_copy_put_back_while_no_window_is_open_takes_no_step(gm, laptop, reopen):
    other = laptop()
    other.do("note x")
    gm.do(notes(*"abcdefgh"))
    gm.table.close()
    sync(other, gm)
    again = reopen()
    assert "from the last backup: 8 steps" in again.table.notices.take()[0]
    assert again.get("notes") == ["x"]
    assert lines_on_disk(again) == {"main": ["x"], "other copy": list("abcdefgh")}
    assert reopen().table.notices.take() == []


def test_a_backup_that_is_merely_behind_is_not_read_through(gm, reopen, monkeypatch):
    gm.do(notes(*range(40)))
    gm.table.close()
    gm.do(notes(*range(REMEMBERED + 1)))
    loaded, load = [], EncounterFile.load

    def noting(file, *arguments, **options):
        loaded.append(file.path)
        return load(file, *arguments, **options)

    monkeypatch.setattr(EncounterFile, "load", noting)
    assert reopen().table.notices.take() == []
    assert loaded == [gm.table.file.path]


def test_a_copy_that_arrives_during_a_command_is_not_written_over(gm, laptop):
    other = laptop()
    other.do("note x")
    gm.do("note a")
    with pytest.raises(Refusal, match="changed meanwhile"):
        gm.table.change(lambda: sync(other, gm))
    gm.do("note b")
    assert lines_on_disk(gm) == {"main": ["a", "b"], "other copy": ["x"]}


def test_bookmarks_and_open_questions_of_both_copies_are_kept(gm, laptop, reopen):
    gm.do("bookmark add ready")
    other = laptop()
    gm.do("bookmark add set\nnote a\nbookmark add ours")
    other.do("note x\nbookmark add theirs")
    ask(gm)
    ask(other)
    ours, theirs = gm.table.encounter.unfinished, other.table.encounter.unfinished
    sync(other, gm)
    gm.table.follow()
    again = reopen()
    marked = [(each.step, each.comment) for each in again.table.bookmarks()]
    assert marked == [(3, "set / ready"), (4, "ours"), (7, "theirs")]
    assert again.table.encounter.unfinished == ours
    again.do("undo\nbranch switch other copy")
    assert (again.table.encounter.unfinished, again.get("notes")) == (theirs, ["x"])
    again.do("undo\nbranch switch main\nbranch switch other copy")
    assert again.question is None


def test_a_copy_with_the_same_steps_takes_neither_question_nor_bookmark(gm, laptop, reopen):
    gm.do("set *.dice table\nstart\nbookmark add unwanted")
    old = laptop()
    gm.do("bookmark remove 1")
    gm.do(gm.fight.system.suggest(gm.fight).command)
    sync(old, gm)
    gm.table.follow()
    assert reopen().question == gm.question is not None
    assert reopen().table.bookmarks() == []


def test_a_question_since_answered_does_not_come_back(gm, laptop):
    ask(gm)
    old = laptop()
    while gm.question:
        gm.do("answer auto")
    gm.do(notes(*"a" * REMEMBERED))
    sync(old, gm)
    assert (gm.get("branches"), gm.question, gm.table.extras) == (1, None, {})


def test_copies_with_different_first_steps_keep_their_checkpoints(gm, laptop):
    gm.do("goto 0")
    path = gm.table.file.path
    content = json.loads(path.read_bytes())
    content["steps"], content["current"]["1"]["place"] = {}, [0, 0, [["main", 0]], []]
    gm.do("goto 3")
    other = laptop()
    other.table.file.path.write_text(json.dumps(content))
    shutil.rmtree(other.table.home.data / "backups")
    other = GameMaster(Table.open(other.table.home, "Gate"))
    other.do("system wem3\n" + notes(*range(101)))
    sync(other, gm)
    gm.do("branch switch other copy")
    assert lines_on_disk(gm) == {"main": [], "other copy": [str(each) for each in range(101)]}


def test_two_windows_merge_once_and_still_follow_each_others_undo(gm, laptop, reopen):
    other = laptop()
    other.do("note x")
    gm.do("note a")
    second = reopen()
    sync(other, gm)
    assert gm.table.follow() and second.table.follow()
    assert (len(gm.table.notices.take()), second.table.notices.take()) == (1, [])
    second.do("undo")
    assert (gm.get("notes"), gm.table.notices.take()) == ([], [])
    assert lines_on_disk(gm) == {"main": ["a"], "other copy": ["x"]}


@pytest.mark.parametrize("seed", range(8))
def test_machines_that_sync_at_random_lose_nothing_and_come_to_rest(gm, laptop, seed):
    random, machines, played = Random(seed), [gm, laptop()], set()
    for number in range(40):
        one, other = random.sample(machines, 2)
        if (luck := random.random()) < 0.3:
            sync(one, other)
        elif luck < 0.45 and one.get("notes"):
            one.do("undo")
        else:
            one.do(f"note {number}")
            played.add(tuple(one.get("notes")))
    for one, other in (machines, machines[::-1], machines):
        one.table.follow()
        sync(one, other)
    before = files_in(other.table.home.data)
    other.table.follow()
    assert files_in(other.table.home.data) == before
    for each in machines:
        lines = lines_on_disk(each).values()
        assert {tuple(line[: end + 1]) for line in lines for end in range(len(line))} == played
        assert len(each.table.encounter.history.encoded) == 3 + len(played)


def test_a_restore_in_another_window_takes_nothing_from_this_one(home, gm, reopen):
    gm.do(notes(*"abc"))
    gm.table.file.path.write_bytes(b"")
    encounter_admin.restore_encounter(home, "Gate")
    restored = reopen()
    restored.do("note x")
    theirs = restored.get("notes")
    gm.do("note d")
    assert lines_on_disk(gm) == {"main": list("abcd"), "other copy": theirs}


@pytest.mark.parametrize("name", CONFLICT_COPIES)
def test_a_file_deleted_beside_its_conflict_copy_is_made_again(gm, laptop, name):
    other, path = laptop(), gm.table.file.path
    other.do("note x")
    gm.do("note a")
    copy = shutil.copy(other.table.file.path, path.with_name(name))
    path.unlink()
    gm.table.follow()
    assert name in gm.table.notices.take()[0]
    assert (gm.table.file.path, lines_on_disk(gm)) == (path, {"main": ["a"], "other copy": ["x"]})
    assert copy.read_bytes() == other.table.file.path.read_bytes()


def test_a_conflict_copy_is_found_beside_a_file_outside_the_home(gm, tmp_path):
    path = tmp_path / "gate.json"
    gm.do(f'save as "{path}"')
    shutil.copy(path, tmp_path / CONFLICT_COPIES[0])
    gm.do("note a")
    path.unlink()
    gm.do("note b")
    assert (gm.table.file.path, lines_on_disk(gm)) == (path, {"main": ["a", "b"]})


def test_a_window_on_a_conflict_copy_that_is_deleted_goes_on_in_the_original(gm, reopen):
    copy = shutil.copy(gm.table.file.path, gm.table.file.path.with_name(CONFLICT_COPIES[0]))
    window = reopen(str(copy))
    window.do("note x")
    gm.do("note a")
    copy.unlink()
    window.do("note y")
    assert lines_on_disk(gm) == {"main": ["x", "y"], "other copy": ["a"]}


def test_conflict_copies_are_told_apart_and_each_opens(home, gm, reopen):
    for name in CONFLICT_COPIES:
        gm.do(f'note "{name}"')
        shutil.copy(gm.table.file.path, gm.table.file.path.with_name(name))
    copies = [each.path for each in list_encounters(home) if each.is_copy]
    assert sorted(path.name for path in copies) == sorted(CONFLICT_COPIES)
    for path in copies:
        window = reopen(str(path))
        assert window.get("notes")[-1] == path.name
        assert "a copy of Gate" in window.table.notices.take()[0]
    assert reopen().table.file.path.name == "gate.json"
