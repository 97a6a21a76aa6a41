"""Kills, rival writers, failing disks and failing rules."""

import errno
import os
import stat
import time
from itertools import count
from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.tracker.store.processes import NOBODY, become, forked, needs_root, posix_only, result_of
from tracker.engine.errors import Refusal
from tracker.store.encounters import encounter_admin
from tracker.store.encounters.listing import list_encounters
from tracker.store.error_reports import report
from tracker.store.files import read_write, tinydb_storage
from tracker.store.home import Home
from tracker.store.roster.roster import Roster
from tracker.table import Table


@posix_only
def test_no_acknowledged_step_is_lost_in_100_kills(home, gm, reopen):
    def write_for_ever(life, pipe):
        window = reopen()
        for number in count():
            window.do(f"set ada.side {life}-{number}")
            os.write(pipe, f"{life}-{number}\n".encode())

    random, acknowledged = Random(1), set()
    for life in range(100):
        reading, writing = os.pipe()
        writer = forked(write_for_ever, life, writing)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            first = pipe.readline()
            time.sleep(random.uniform(0, 0.004))
            writer.kill()
            writer.join()
            acknowledged |= set((first + pipe.read()).split())
        assert first
        history = reopen(viewing=True).table.encounter.history
        assert history.depth >= len(acknowledged) + 3
    saved = {step.command.split()[-1] for _, step in history.back_from(history.place.head)}
    assert acknowledged <= saved
    reopen()
    assert sorted(path.name for path in (home.data / "encounters").iterdir()) == [
        ".gate.json.lock",
        "gate.json",
    ]


def together(work):
    writers = [forked(work, writer) for writer in "abcd"]
    for writer in writers:
        writer.join()
    assert [writer.exitcode for writer in writers] == [0] * 4


@posix_only
def test_four_writers_make_one_encounter_and_lose_no_step(reopen):
    def write(writer):
        window = reopen("Race", create=True)
        for number in range(25):
            window.do(f"note {writer}{number}")

    together(write)
    notes = reopen("Race").get("notes")
    for writer in "abcd":
        assert [note for note in notes if writer in note] == [f"{writer}{n}" for n in range(25)]


@posix_only
def test_four_writers_lose_no_roster_entry(home):
    def write(writer):
        roster = Roster(home)
        for number in range(15):
            roster.save("janus", f"{writer}{number}", {})

    together(write)
    assert len({entry.name for entry in Roster(home).own()}) == 60


def test_a_key_from_a_stale_window_is_refused_but_a_script_goes_on(gm, reopen):
    gm.do("start")
    other = reopen()
    other.do("end")
    assert "Another window" in gm.table.run("end", as_seen=True).refusal.message
    assert gm.fight.state == other.fight.state
    assert gm.table.run("end", as_seen=True).refusal is None
    other.do("note last")
    assert other.get("step") == 7
    assert gm.table.follow() and not gm.table.follow()


def test_a_lock_that_is_never_let_go_is_a_refusal(gm, monkeypatch):
    monkeypatch.setattr(read_write, "LOCK_TIMEOUT_SECONDS", 0.01)
    with read_write.locked(gm.table.file.path):
        assert "holding" in gm.refused("start").message
    gm.do("start")


def test_a_full_disk_refuses_the_step_and_play_goes_on_once_there_is_room(gm, reopen, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = gm.table.file.path.read_bytes()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", no_room)
        for command in ("start", "undo", "bookmark add here", "party save"):
            assert "No space left" in gm.refused(command).message
    assert (gm.table.file.path.read_bytes(), gm.table.bookmarks()) == (before, [])
    assert not list(gm.table.home.data.rglob(f"*{read_write.TEMPORARY}"))
    gm.do("note room again")
    assert reopen().get("notes") == ["room again"]


@posix_only
def test_a_write_that_the_kernel_cuts_short_leaves_the_file_whole(gm, reopen):
    def write_within_a_quota():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        return reopen().refused("start").code

    assert result_of(write_within_a_quota) == "storage"
    assert reopen().get("step") == 3


@posix_only
def test_a_read_only_folder_can_be_looked_at_and_says_why_it_cannot_be_played(public_folder):
    home = Home.locate(public_folder / "home")
    name = Table.demo(home, "janus").name
    for path in public_folder.rglob("*"):
        path.chmod(0o555 if path.is_dir() else 0o444)

    def visit():
        become()
        assert [each.fault for each in list_encounters(home)] == [""]
        gm = GameMaster(Table.open(home, name))
        return gm.get("phase"), gm.refused("note hello").message

    phase, message = result_of(visit)
    assert phase == "fighting"
    assert message.startswith("Could not save") and "Permission denied" in message


def make_every_kind_of_file(home):
    gm = GameMaster(Table.demo(home, "janus"))
    gm.do(f'party save\nshare "{home.data.parent / "feed"}"\nnote hello')
    encounter_admin.delete_encounter(home, encounter_admin.copy_encounter(home, gm.table.name))
    report(home, "testing", ValueError())
    return gm.table.name


def modes_in(folder):
    return {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in folder.rglob("*")}


@posix_only
@pytest.mark.parametrize("umask", [0o000, 0o022, 0o277])
def test_files_are_private_and_the_feed_is_not_whatever_the_umask(home, umask):
    before = os.umask(umask)
    try:
        make_every_kind_of_file(home)
    finally:
        os.umask(before)
    assert stat.S_IMODE(home.data.stat().st_mode) == 0o700
    assert modes_in(home.data) == {(True, 0o700), (False, 0o600)}
    assert stat.S_IMODE((home.data.parent / "feed").stat().st_mode) == 0o644


@posix_only
def test_a_setgid_folder_is_shared_with_its_group_and_nobody_else(home):
    home.data.mkdir()
    home.data.chmod(0o2775)
    make_every_kind_of_file(home)
    assert modes_in(home.data) == {(True, 0o2770), (False, 0o660)}


@needs_root
def test_two_users_of_one_group_take_each_others_locks_and_a_third_is_shut_out(public_folder):
    group, home = NOBODY - 10, Home.locate(public_folder / "home")
    make_every_kind_of_file(Home.locate(public_folder / "first"))  # All the imports, as root.
    home.data.mkdir()
    os.chown(home.data, 0, group)
    home.data.chmod(0o2775)

    def play(user, group, script):
        become(user, group)
        os.umask(0o077)
        try:
            gm = GameMaster(Table.open(home, "Gate", create=True))
        except Refusal as refusal:
            return refusal.message
        gm.do(f"{script}\nparty save")
        return gm.get("combatants"), [entry.name for entry in Roster(home).own()]

    result_of(lambda: play(NOBODY - 1, group, "system janus\nadd Ada player=on"))
    both = ["Ada", "Bran"]
    assert result_of(lambda: play(NOBODY - 2, group, "add Bran player=on")) == (both, both)
    assert "Permission denied" in result_of(lambda: play(NOBODY, NOBODY, "add Cole"))


def test_an_error_in_a_rule_leaves_the_fight_as_it_was_and_writes_a_report(
    home, gm, reopen, monkeypatch
):
    def faulty(fight):
        fight.fighters[0].wounds = 3
        return 1 / 0

    gm.do("start")
    before = gm.table.file.path.read_bytes()
    with monkeypatch.context() as rules:
        rules.setattr(gm.fight.system, "end_turn", faulty)
        refusal = gm.table.run("end").refusal
    [written] = (home.data / "reports").iterdir()
    assert refusal.code == "internal" and str(written) in refusal.message
    assert "ZeroDivisionError" in written.read_text(encoding="utf-8")
    assert (gm.get("ada.wounds"), gm.table.file.path.read_bytes()) == (0, before)
    gm.do("end")


def test_a_file_never_grows_past_what_can_be_opened(gm, reopen, monkeypatch):
    monkeypatch.setattr(tinydb_storage, "LARGEST_MEGABYTES", 1)
    replies = (gm.attempt("note " + "x" * 9000) for _ in range(100))
    assert "limit of 1 MB" in next(each.refusal for each in replies if each.refusal).message
    assert reopen().fight.state == gm.fight.state
    with gm.table.file.path.open("ab") as file:
        file.write(b" " * read_write.MEGABYTE)
    with pytest.raises(Refusal, match="larger than the limit"):
        reopen()


def test_a_file_of_several_megabytes_is_written_whole(tmp_path):
    random = Random(1)
    sizes = (10, 2 * read_write.MEGABYTE + 1, 0, read_write.MEGABYTE, 7)
    chunks = [random.randbytes(size) for size in sizes]
    read_write.write_atomically(tmp_path / "long", chunks)
    assert (tmp_path / "long").read_bytes() == b"".join(chunks)


@posix_only
def test_a_pipe_among_the_encounters_hangs_nothing(home, gm):
    os.mkfifo(home.data / "encounters" / "pipe.json")
    assert "not an ordinary file" in list_encounters(home)[-1].fault
