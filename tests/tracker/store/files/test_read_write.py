"""Writing one file, on platforms other than the one that runs the tests."""

import errno
import os
import stat
from types import SimpleNamespace

import pytest

from tests.tracker.store.processes import posix_only
from tracker.store.files import read_write

F_FULLFSYNC = 51  # In macOS's sys/fcntl.h.


@pytest.fixture
def mac(monkeypatch):
    """Records each sync as (how, of what). With an `error`, the disk refuses full ones."""
    disk = SimpleNamespace(syncs=[], error=None)

    def kind(descriptor):
        return "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"

    def fcntl(descriptor, request):
        assert request == F_FULLFSYNC
        if disk.error:
            raise OSError(disk.error, os.strerror(disk.error))
        disk.syncs.append(("full", kind(descriptor)))

    monkeypatch.setattr(read_write, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(read_write, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC))
    monkeypatch.setattr(os, "fsync", lambda each: disk.syncs.append(("plain", kind(each))))
    return disk


@posix_only
@pytest.mark.parametrize(
    ("error", "how"), [(None, "full"), (errno.ENOTSUP, "plain"), (errno.EINVAL, "plain")]
)
def test_macos_empties_the_drives_cache_where_it_can(tmp_path, mac, error, how):
    mac.error = error
    read_write.write_atomically(tmp_path / "gate", [b"new"])
    assert mac.syncs == [(how, "file"), (how, "folder")]
    assert (tmp_path / "gate").read_bytes() == b"new"


@posix_only
def test_a_full_sync_that_fails_is_not_taken_for_a_save(tmp_path, mac):
    (tmp_path / "gate").write_bytes(b"old")
    mac.error = errno.EIO
    with pytest.raises(OSError, match=os.strerror(errno.EIO)):
        read_write.write_atomically(tmp_path / "gate", [b"new"])
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_forbidden_folder_is_tried_once_on_windows(tmp_path, monkeypatch):
    tries = []

    def forbidden(name, *_):
        tries.append(name)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as windows, pytest.raises(PermissionError):
        windows.setattr(os, "open", forbidden)
        windows.setattr("tempfile._os", SimpleNamespace(**{**vars(os), "name": "nt"}))
        read_write.write_atomically(tmp_path / "gate", [b"new"])
