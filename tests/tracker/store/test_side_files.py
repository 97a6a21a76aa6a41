"""No file but the encounter's own can stop a fight, and `save as` is all or nothing."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from tests.support.gm import GameMaster
from tests.tracker.store.processes import NOBODY, become, posix_only, result_of
from tracker.store.encounters import encounter_admin
from tracker.store.files import read_write
from tracker.store.home import Home
from tracker.store.sharing.feed import read_feed
from tracker.table import Table

# Each with whether playing needs it, and so must say what is wrong with it.
SIDE_FILES = {
    "shares.json": True,
    "roster.json": True,
    ".shares.json.lock": False,
    ".roster.json.lock": False,
    "encounters/.gate.json.lock": False,
    "encounters/.gate.json.0123abcd.lunge-tmp": False,
    "backups/gate/999999.json": False,
    "config.toml": False,
    "rules/janus.toml": False,
    "hints-shown": False,
}
SIDE_FOLDERS = ["backups", "backups/gate", "reports", "damaged", "trash", "rules"]
PRECIOUS = b"\xff{ precious"


def spoil(path, how):
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    if how == "a folder":
        path.mkdir()
        (path / "inside").write_bytes(PRECIOUS)
    else:
        path.write_bytes(b"" if how == "empty" else PRECIOUS)


def play(home):
    """Gives what the GM was told."""
    gm = GameMaster(Table.open(home, "Gate"))
    ready_made = next(iter(gm.table.library.ready_made("janus")))
    gm.do(f'add Cole from="{ready_made}"\nstart\nend\nundo\nshare "{home.data / "feed"}"\nnote on')
    assert len(read_feed(home.data / "feed").board.tokens) == 3
    assert GameMaster(Table.open(home, "Gate", viewing=True)).get("notes") == ["on"]
    return " ".join(gm.table.notices.take())


@pytest.mark.parametrize("how", ["empty", "damaged", "a folder"])
@pytest.mark.parametrize("name", [*SIDE_FILES, *SIDE_FOLDERS])
def test_a_spoiled_side_file_stops_no_fight_and_is_not_destroyed(home, gm, name, how):
    spoil(home.data / name, how)
    told = play(home)
    if SIDE_FILES.get(name) or (name.startswith("backups") and name in SIDE_FOLDERS):
        assert name.partition("/")[0] in told or (name in SIDE_FOLDERS and how == "a folder")
    if how != "empty" and not name.endswith((".lock", read_write.TEMPORARY)):
        assert PRECIOUS in [path.read_bytes() for path in home.data.rglob("*") if path.is_file()]


@posix_only
@pytest.mark.parametrize("name", [*SIDE_FILES, *SIDE_FOLDERS])
def test_a_forbidden_side_file_stops_no_fight(public_folder, name):
    for folder in ("first", "home"):
        home = Home.locate(public_folder / folder)
        GameMaster(Table.open(home, "Gate", create=True)).do("system janus\nadd Ada\nadd Bran")
    play(Home.locate(public_folder / "first"))  # All the imports, before root is given up.
    spoil(home.data / name, "a folder" if name in SIDE_FOLDERS else "damaged")
    for path in [home.data, *home.data.rglob("*")] if os.geteuid() == 0 else []:
        os.chown(path, NOBODY, NOBODY)
    (home.data / name).chmod(0)

    def visit():
        become()
        return play(home)

    told = result_of(visit)
    if SIDE_FILES.get(name) or name in ("backups", "backups/gate", "encounters/.gate.json.lock"):
        assert "Permission denied" in told or "cannot be used" in told


def test_windows_still_take_turns_when_the_lock_is_a_folder(home, gm, monkeypatch):
    spoil(home.data / "encounters" / ".gate.json.lock", "a folder")
    monkeypatch.setattr(read_write, "LOCK_TIMEOUT_SECONDS", 0.01)
    with read_write.locked(gm.table.file.path):
        assert "holding" in gm.refused("start").message


def test_the_feed_goes_on_when_the_shares_are_damaged_in_mid_fight(home, gm):
    gm.do(f'share "{home.data / "feed"}"')
    (home.data / "shares.json").write_bytes(b"")
    gm.do("add Cole\nadd Dara")
    assert len(read_feed(home.data / "feed").board.tokens) == 4
    [notice] = gm.table.notices.take()
    assert "shares.json is damaged" in notice
    assert encounter_admin.rename_encounter(home, "Gate", "Door") == "Door"


def test_shares_of_a_newer_format_are_left_alone(home, gm, reopen):
    (home.data / "shares.json").write_bytes(newer := b'{"header": {"1": {"format": 3}}}')
    window = reopen()
    window.do("start")
    assert "newer format" in window.table.notices.take()[0]
    assert (home.data / "shares.json").read_bytes() == newer


def test_a_file_is_restored_though_the_folder_for_damaged_ones_is_not_one(home, gm):
    spoil(home.data / "damaged", "empty")
    gm.table.file.path.write_bytes(PRECIOUS)
    kept = encounter_admin.restore_encounter(home, "Gate").rpartition("kept as ")[2]
    assert Path(kept).read_bytes() == PRECIOUS


def fill(monkeypatch, folder):
    """The disk that holds this folder has no room for another file."""
    replace = read_write.replace

    def no_room(source, target):
        if target.is_relative_to(folder):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(read_write, "replace", no_room)


def test_save_as_leads_off_a_full_disk_with_the_feed(home, gm, reopen, tmp_path, monkeypatch):
    feed, elsewhere = tmp_path / "feed", tmp_path / "gate.json"
    gm.do(f'share "{feed}"')
    with monkeypatch.context() as disk:
        fill(disk, home.data)
        gm.refused("add Cole")
        gm.do(f'save as "{elsewhere}"\nadd Cole')
        assert (gm.table.file.path, len(read_feed(feed).board.tokens)) == (elsewhere, 3)
        assert "only this window keeps up the feed" in " ".join(gm.table.notices.take())
    gm.do("note room again")
    assert (reopen(str(elsewhere)).table.feed, reopen().table.feed) == (feed, None)


def test_a_save_as_that_fails_changes_nothing(home, gm, reopen, tmp_path, monkeypatch):
    feed, full = tmp_path / "feed", tmp_path / "full"
    full.mkdir()
    gm.do(f'share "{feed}"')
    fill(monkeypatch, full)
    for name in (full / "gate.json", tmp_path / "missing" / "gate.json", "Gate"):
        gm.refused(f'save as "{name}"')
    gm.do("add Cole")
    assert (len(reopen().get("combatants")), len(read_feed(feed).board.tokens)) == (3, 3)
    assert not list(full.glob("*.json"))
