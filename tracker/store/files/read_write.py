"""Writing files so that a crash leaves either the old one or the new, and only to their owner."""

import errno
import glob
import os
import stat
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import BaseFileLock, FileLock, Timeout

from tracker.engine.errors import Refusal
from tracker.engine.progress import point_of_no_return, reach

if sys.platform != "win32":
    import fcntl

LOCK_TIMEOUT_SECONDS = 10
LOCK_TRY_SECONDS = 0.05
FREE_AFTER_SECONDS = 0.03
REPLACE_TRIES = 20
TEMPORARY = ".lunge-tmp"
SPARE_LOCK = ".spare.lock"
MEGABYTE = 1 << 20
# How a file system, such as a network disk's, says that it has no F_FULLFSYNC.
UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY, errno.ENOSYS)


def is_shared(folder: Path) -> bool:
    """Whether the folder is set up for a Unix group: setgid, and writable by the group."""
    shared = stat.S_ISGID | stat.S_IWGRP
    return folder.stat().st_mode & shared == shared


def file_mode(folder: Path) -> int:
    return 0o660 if is_shared(folder) else 0o600


@contextmanager
def refusing_os_errors(action: str) -> Iterator[None]:
    """Turn a failure of the disk into a refusal: 'Could not save x.json: No space left'."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not {action}: {error.strerror or error}", "storage") from None


def open_ordinary(path: Path, follow_links: bool = True) -> BinaryIO:
    """Open a file to read. A pipe or a device, which might never end, is an error."""
    extra = getattr(os, "O_NONBLOCK", 0) | (0 if follow_links else getattr(os, "O_NOFOLLOW", 0))
    try:
        file = open(path, "rb", opener=lambda name, flags: os.open(name, flags | extra))  # noqa: SIM115
    except PermissionError:
        if os.path.isdir(path):  # noqa: PTH112 (unlike pathlib's, it never raises)
            # Windows gives a folder the same error as a forbidden file.
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR)) from None
        raise
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    return file


def read_file(path: Path, megabytes: int) -> bytes:
    """The whole file, unless it is larger than the limit."""
    with refusing_os_errors(f"read {path.name or path}"), open_ordinary(path) as file:
        if os.fstat(file.fileno()).st_size > megabytes * MEGABYTE:
            raise Refusal(f"{path.name} is larger than the limit of {megabytes} MB", "storage")
        return file.read()


def write_atomically(
    path: Path, chunks: Iterable[bytes], mode: int | None = None, precious: bool = True
) -> None:
    """The file is whole and on the disk when this returns, or else it is as it was.

    Unless it is `precious`, a power cut may still bring the old one back, which saves a sync.
    """
    mode = file_mode(path.parent) if mode is None else mode
    point_of_no_return()
    temporary, file = _new_temporary(path)
    try:
        with file:
            if sys.platform != "win32":
                os.fchmod(file.fileno(), mode)
            _write(file, chunks)
            if precious:
                _sync(file.fileno())
            else:
                os.fsync(file.fileno())
        with _freed_later(path):
            replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if precious:
        _sync_folder(path.parent)


def _new_temporary(path: Path) -> tuple[Path, BinaryIO]:
    """Not by `tempfile`: on Windows it takes a forbidden folder for a taken name, and tries on."""
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}{TEMPORARY}")
    return temporary, open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


def _write(file: BinaryIO, chunks: Iterable[bytes]) -> None:
    """The disk starts on each megabyte while the next is copied, which shortens the final wait."""
    for chunk in chunks:
        for start in range(0, len(chunk), MEGABYTE):
            written = file.write(memoryview(chunk)[start : start + MEGABYTE])
            if sys.platform == "linux" and written == MEGABYTE:
                # Linux takes this advice by beginning to write the pages out.
                with suppress(OSError):
                    at = file.tell() - MEGABYTE
                    os.posix_fadvise(file.fileno(), at, MEGABYTE, os.POSIX_FADV_DONTNEED)
    file.flush()


def _sync(descriptor: int) -> None:
    """On macOS, fsync only hands the bytes to the drive, whose cache a power cut empties."""
    if sys.platform == "darwin":
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
    os.fsync(descriptor)


@contextmanager
def _freed_later(path: Path) -> Iterator[None]:
    """Freeing a large file's blocks takes as long as writing them, and nobody need wait for it.

    They are freed when the last descriptor closes. Windows cannot replace a file that is open.
    """
    descriptor = None
    with suppress(OSError):
        if sys.platform != "win32" and path.lstat().st_size > MEGABYTE:
            descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        yield
    finally:
        if descriptor is not None:
            closing = threading.Timer(FREE_AFTER_SECONDS, os.close, [descriptor])
            closing.daemon = True
            closing.start()


def sweep(path: Path) -> None:
    """Remove what killed writers of this file left behind. The caller holds its lock."""
    with suppress(OSError):
        for leftover in path.parent.glob(f".{glob.escape(path.name)}.????????{TEMPORARY}"):
            leftover.unlink()


def replace(source: Path, target: Path) -> None:
    """Rename a file. Windows will not while someone is reading it, so there we try again."""
    point_of_no_return()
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
            _sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the file's lock. Never do so while idle: a dropped SSH login can linger for hours."""
    with refusing_os_errors(f"save {path.name}"):
        lock = FileLock(_lock_of(path), mode=file_mode(path.parent))
        deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
        while not _acquire(lock):
            if time.monotonic() >= deadline:
                raise Refusal(f"Another program is holding {path.name}", "storage")
            reach("waiting for another window")
    try:
        reach("")
        yield
    finally:
        lock.release()


def lock_fault(path: Path) -> str:
    """What to tell the GM, if the file's usual lock cannot be used."""
    if (lock := _lock_of(path)).name.endswith(SPARE_LOCK):
        return f"{path.with_name(f'.{path.name}.lock')} cannot be used, so the lock is {lock.name}"
    return ""


def _lock_of(path: Path) -> Path:
    """Something may be in the usual lock's way. Every window then turns to the same spare one."""
    usual = path.with_name(f".{path.name}.lock")
    try:
        is_ordinary = stat.S_ISREG(usual.lstat().st_mode)
    except OSError:
        return usual
    if is_ordinary and os.access(usual, os.R_OK | os.W_OK):
        return usual
    return path.with_name(f".{path.name}{SPARE_LOCK}")


def _acquire(lock: BaseFileLock) -> bool:
    """Try for a moment only, so that the wait can be stopped."""
    try:
        lock.acquire(timeout=LOCK_TRY_SECONDS, poll_interval=0.005)
    except Timeout:
        return False
    return True
