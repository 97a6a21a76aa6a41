"""Files that are numbered in the order of their making, since a clock can be wrong."""

import re
from contextlib import suppress
from pathlib import Path

_SERIAL = re.compile(r"[0-9]{1,12}(?=[.@])")


def serial_of(path: Path) -> int:
    """A file without a number counts as older than any with one."""
    found = _SERIAL.match(path.name)
    return int(found[0]) if found else 0


def latest_first(folder: Path) -> list[Path]:
    with suppress(OSError):
        paths = folder.glob("[!.]*.json")
        return sorted(paths, key=lambda path: (serial_of(path), path.name), reverse=True)
    return []


def next_serial(folder: Path) -> str:
    return f"{max(map(serial_of, folder.iterdir()), default=0) + 1:06}"
