"""Where a user's files live."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tracker.engine.language.kinds import read_label
from tracker.engine.text import require_printable
from tracker.store.files import refusing_os_errors

# Windows keeps these names for devices, whatever follows the dot.
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


@dataclass(frozen=True)
class Home:
    data: Path
    config: Path

    @classmethod
    def locate(cls, chosen: Path | None = None) -> "Home":
        """The chosen folder, or else LUNGE_HOME, or else the usual ones for this platform."""
        if folder := chosen or os.environ.get("LUNGE_HOME"):
            path = Path(folder).expanduser().absolute()
            return cls(path, path)
        return cls(
            platformdirs.user_data_path("lunge", appauthor=False),
            platformdirs.user_config_path("lunge", appauthor=False),
        )

    def folder(self, name: str = "") -> Path:
        """A folder in the data directory, made if it is new."""
        path = self.data / name
        with refusing_os_errors(f"make the folder {path}"):
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.is_dir():
                path.mkdir(mode=0o700, exist_ok=True)
                # It is shared with a group if, and only if, the data directory is.
                path.chmod(self.data.stat().st_mode & 0o2770)
        return path

    def encounter_path(self, name: str) -> Path:
        """The file of a named encounter. Only a name that ends in .json is itself a path."""
        if name.casefold().endswith(".json"):
            return Path(name).expanduser().resolve()
        return self.data / "encounters" / f"{_file_stem(name)}.json"


def _file_stem(name: str) -> str:
    """Different names give different stems, save for letter case, and none is a path."""
    plain = unicodedata.normalize("NFC", read_label(require_printable(name))).casefold()
    stem = re.sub(r"[^\w -]", lambda mark: f"%{ord(mark[0]):02x}", plain).replace(" ", "+")
    return f"{stem}%" if _DEVICE.fullmatch(stem) else stem
