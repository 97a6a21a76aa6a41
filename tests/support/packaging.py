"""Our files as an installer would lay them out, without the time that building a wheel takes."""

import shutil
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def copy_as_the_wheel_does(packages, copy=shutil.copy2):
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    for name in wheel["only-include"]:
        source, target = ROOT / name, packages / wheel["sources"].get(name, name)
        if source.is_dir():
            shutil.copytree(source, target, copy_function=copy)
        else:
            copy(source, target)
