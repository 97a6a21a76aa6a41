"""What Windows does differently, with mocks. `.ci/check-wine` runs Windows' own Python."""

import ctypes
import errno
import io
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from screens.cli import list_and_restore, main
from screens.toolkit import terminal
from tracker.engine.errors import Refusal
from tracker.store.files.read_write import read_file
from tracker.table import Table


@pytest.fixture
def windows(monkeypatch):
    """Only this module is deceived: the standard library must go on knowing where it is."""
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))


@pytest.mark.parametrize("is_console", [True, False], ids=["console", "NUL"])
def test_a_device_is_a_terminal_only_if_it_is_a_console(windows, monkeypatch, is_console):
    kernel = SimpleNamespace(GetConsoleMode=Mock(return_value=int(is_console)))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle={1: 44}.get))
    device = SimpleNamespace(isatty=lambda: True, fileno=lambda: 1)
    assert terminal.is_terminal(device) == is_console
    assert kernel.GetConsoleMode.call_args.args[0].value == 44
    assert not terminal.is_terminal(io.StringIO())


@pytest.mark.parametrize(
    ("error", "is_reported"),
    [
        (OSError(errno.EINVAL, "Invalid argument"), False),
        (OSError(errno.EINVAL, "Invalid argument", "what?.json"), True),
    ],
    ids=["pipe", "file"],
)
def test_a_closed_pipe_is_no_error_to_report(windows, monkeypatch, capfd, error, is_reported):
    monkeypatch.setattr(list_and_restore, "list_encounters", Mock(side_effect=error))
    assert main(["list"]) == 1
    assert ("hit an error" in capfd.readouterr().err) == is_reported


@pytest.mark.parametrize("call", ["list", "demo"], ids=["on the last flush", "while printing"])
def test_a_real_closed_pipe_ends_a_call_quietly(monkeypatch, call):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, "-m", "lunge", call]
        ran = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (1, b"")


def test_a_home_on_a_missing_drive_is_refused(home, monkeypatch):
    missing = FileNotFoundError(errno.ENOENT, "Path not found")
    with monkeypatch.context() as drive:
        drive.setattr(Path, "is_dir", Mock(return_value=False))
        drive.setattr(Path, "mkdir", Mock(side_effect=missing))
        with pytest.raises(Refusal, match=r"Could not make the folder .*: Path not found"):
            home.folder("encounters")


def test_a_path_whose_links_cannot_be_followed_is_taken_as_typed(home, monkeypatch, tmp_path):
    with monkeypatch.context() as disk:
        disk.setattr(os.path, "realpath", Mock(side_effect=OSError(errno.EBADF, "Invalid handle")))
        table = Table.open(home, str(tmp_path / "gate.json"), create=True)
        assert table.run("system janus").refusal is None
    assert Table.open(home, str(tmp_path / "gate.json")).fight.system.name == "janus"


@pytest.mark.parametrize(("name", "cause"), [("folder", "Is a directory"), ("file", "denied")])
def test_a_folder_is_not_called_a_forbidden_file(monkeypatch, tmp_path, name, cause):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with monkeypatch.context() as disk:
        disk.setattr(os, "open", Mock(side_effect=PermissionError(errno.EACCES, "Access denied")))
        with pytest.raises(Refusal, match=cause):
            read_file(tmp_path / name, megabytes=1)
