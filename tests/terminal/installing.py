"""A copy of Python and Lunge that any user can run: the originals may be in a private folder."""

import compileall
import shlex
import shutil
import stat
import sys
import sysconfig
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.packaging import PROJECT, copy_as_the_wheel_does
from tests.terminal.emulator import LUNGE

_UNNEEDED = shutil.ignore_patterns(
    "site-packages", "test", "tests", "config-*", "ensurepip", "idlelib", "*.opt-?.pyc"
)


def install_lunge(folder):
    """Gives the path of the `lunge` command."""
    python, packages = folder / "python", folder / "packages"
    interpreter = _copy_python(python)
    copy_as_the_wheel_does(packages, _copy)
    # The users cannot write here, so otherwise each start would compile it all again.
    compileall.compile_dir(packages, quiet=1)
    for installed in _needed(PROJECT["project"]["dependencies"]):
        for file in installed.files:
            if ".." not in file.parts and file.locate().exists():
                _copy(file.locate(), packages / file)
    settings = {"PYTHONHOME": python, "PYTHONPATH": packages, "LD_LIBRARY_PATH": python / "lib"}
    words = ["env", *(f"{name}={path}" for name, path in settings.items()), str(interpreter)]
    command = folder / "lunge"
    command.write_text(f'#!/bin/sh\nexec {shlex.join([*words, *LUNGE[1:]])} "$@"\n')
    for path in [command, folder, *filter(Path.is_dir, folder.rglob("*"))]:
        path.chmod(0o755)
    return command


def _copy_python(target):
    prefix, library = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    shutil.copytree(
        library, target / library.relative_to(prefix), ignore=_UNNEEDED, copy_function=_copy
    )
    for shared in filter(Path.is_file, prefix.glob("lib/*.so.*")):
        _copy(shared, target / "lib" / shared.name)
    return _copy(Path(sys.executable), target / "bin/python")


def _needed(requirements):
    """The installed distributions that these need, directly or through one another."""
    found, waiting = {}, list(requirements)
    while waiting:
        requirement = Requirement(waiting.pop())
        applies = requirement.marker is None or requirement.marker.evaluate({"extra": ""})
        name = canonicalize_name(requirement.name)
        if applies and name not in found:
            found[name] = distribution(name)
            waiting += found[name].requires or []
    return found.values()


def _copy(source, target):
    """A file that is open to all is linked, which is far quicker. Only a true copy is opened up."""
    source, target = Path(source).resolve(), Path(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    mode = source.stat().st_mode
    if mode & stat.S_IROTH and (mode & stat.S_IXOTH or not mode & stat.S_IXUSR):
        with suppress(OSError):
            target.hardlink_to(source)
            return target
    shutil.copy2(source, target)
    target.chmod(0o755)
    return target
