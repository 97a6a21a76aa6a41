"""Running part of a test in another process: to be killed, hobbled, or someone else."""

import multiprocessing
import os
import traceback

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals or Unix modes")
IS_ROOT = os.name == "posix" and os.geteuid() == 0
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can act as two users")
NOBODY = 65534


def forked(work, *arguments):
    """Forking, unlike starting Python again, takes a millisecond."""
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    return process


def result_of(work):
    """What a function returns in a process of its own."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def report():
        try:
            sender.send((work(), None))
        except BaseException:
            sender.send((None, traceback.format_exc()))

    process = forked(report)
    sender.close()
    result, failure = receiver.recv()
    process.join()
    assert failure is None, failure
    return result


def become(user=NOBODY, group=NOBODY):
    """Give up root, whom no permission stops."""
    if IS_ROOT:
        os.setgroups([group])
        os.setgid(user)
        os.setuid(user)


def files_in(folder):
    """Every file with its content and time, to show that nothing was written."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}
