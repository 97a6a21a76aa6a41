"""Lunge among other people's packages. `.ci/check-install` tries the real wheel and sdist."""

import os
import subprocess
import sys

import pytest

from tests.support.packaging import ROOT, copy_as_the_wheel_does


def python(*words, path, script=""):
    """The folders on its path come before any other Lunge that is installed."""
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    command = [sys.executable, "-P", *words]
    return subprocess.run(command, input=script, env=variables, capture_output=True, text=True)


@pytest.mark.parametrize("is_installed", [False, True], ids=["checkout", "wheel"])
def test_another_package_named_data_is_neither_used_nor_hidden(tmp_path, is_installed):
    ours, theirs = tmp_path / "ours" if is_installed else ROOT, tmp_path / "theirs"
    if is_installed:
        copy_as_the_wheel_does(ours)
    (theirs / "data").mkdir(parents=True)
    (theirs / "data/__init__.py").write_text("print('theirs')")

    script = "system wojac\nadd Guard\nget combatants"
    ran = python("-m", "lunge", "run", "--json", path=[theirs, ours], script=script)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert '"value": ["Guard"]' in ran.stdout
    assert python("-c", "import data", path=[ours, theirs]).stdout == "theirs\n"


@pytest.mark.parametrize("module", ["lunge", "screens"])
def test_python_runs_it_as_a_module_and_gives_its_status(module):
    ran = python("-m", module, "export", "Nowhere", path=[ROOT])
    assert ran.returncode == 1
    assert ran.stderr.startswith('lunge: Unknown encounter "Nowhere"')
