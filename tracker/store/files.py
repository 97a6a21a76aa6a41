"""Writing files so that a crash leaves either the old one or the new, and only to their owner."""

import os
import stat
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.engine.errors import Refusal

LOCK_TIMEOUT_SECONDS = 10
REPLACE_TRIES = 20


def file_mode(folder: Path) -> int:
    """Private, unless the folder is set up to be shared by a group."""
    shared = stat.S_ISGID | stat.S_IWGRP
    return 0o660 if folder.stat().st_mode & shared == shared else 0o600


@contextmanager
def refusing_os_errors(action: str) -> Iterator[None]:
    """Turn a failure of the disk into a refusal: 'Could not save x.json: No space left'."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not {action}: {error.strerror or error}", "storage") from None


def write_atomically(path: Path, chunks: Iterable[bytes], mode: int | None = None) -> None:
    """The file is whole and on the disk when this returns, or else it is as it was."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    temporary = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            temporary.chmod(file_mode(path.parent) if mode is None else mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def _replace(source: Path, target: Path) -> None:
    # Windows will not replace a file while someone is reading it.
    for _ in range(REPLACE_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.025)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    """Make the new name last through a power cut. Windows and some network disks cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the file's lock. Never do so while idle: a dropped SSH login can linger for hours."""
    with refusing_os_errors(f"save {path.name}"):
        lock = FileLock(path.with_name(f".{path.name}.lock"), mode=file_mode(path.parent))
        try:
            lock.acquire(timeout=LOCK_TIMEOUT_SECONDS, poll_interval=0.005)
        except Timeout:
            raise Refusal(f"Another program is holding {path.name}", "storage") from None
    try:
        yield
    finally:
        lock.release()
