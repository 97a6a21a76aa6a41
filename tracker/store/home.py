"""Where a user's files live."""

import hashlib
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tracker.engine.errors import Refusal
from tracker.engine.language.kinds import read_label
from tracker.engine.text import require_printable
from tracker.store.files.read_write import is_shared, refusing_os_errors

# Windows keeps these names for devices, whatever follows the dot.
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
# In bytes. A file's name may have 255, and a temporary file's is longer than its own.
LONGEST_STEM = 160


@dataclass(frozen=True)
class Home:
    data: Path
    config: Path

    @classmethod
    def locate(cls, chosen: Path | None = None) -> "Home":
        """The chosen folder, or else LUNGE_HOME, or else the usual ones for this platform."""
        if folder := chosen or os.environ.get("LUNGE_HOME"):
            path = expanded(str(folder))
            return cls(path, path)
        return cls(
            platformdirs.user_data_path("lunge", appauthor=False),
            platformdirs.user_config_path("lunge", appauthor=False),
        )

    @property
    def roster(self) -> Path:
        return self.data / "roster.json"

    def folder(self, name: str = "") -> Path:
        """A folder in the data directory, made if it is new."""
        path = self.data / name
        with refusing_os_errors(f"make the folder {path}"):
            _make(path)
        return path

    def encounter_path(self, name: str) -> Path:
        """The file of a named encounter. Only a name that ends in .json is itself a path."""
        if is_path(require_printable(name)):
            return real_path(expanded(name))
        return self.data / "encounters" / f"{_file_stem(name)}.json"

    def place_for_damaged(self, path: Path) -> Path:
        """Where to keep a damaged file: in `damaged/`, or beside itself if that cannot be used."""
        mark = os.urandom(4).hex()
        with suppress(Refusal):
            folder = self.folder("damaged")
            if os.access(folder, os.W_OK | os.X_OK):
                return folder / f"{mark}-{path.name}"
        return path.with_name(f"{path.name}.damaged-{mark}")

    def key_of(self, path: Path) -> str:
        """What the records kept about a file call it. A file from elsewhere is known by place."""
        folder = real_path(path.parent)
        if folder == real_path(self.data / "encounters"):
            return path.stem
        return f"@{_digest(str(folder / path.name))}"


def is_path(name: str) -> bool:
    return name.casefold().endswith(".json")


def is_named_for(path: Path, name: str) -> bool:
    """Whether Lunge gave the file its name, and not a person or a sync tool."""
    stem = unicodedata.normalize("NFC", path.stem).casefold()
    with suppress(Refusal):
        return stem in (_file_stem(name), name.casefold())
    return False


def expanded(typed: str) -> Path:
    """An absolute path. Unlike pathlib's, a `~name` that is nobody's home stays as it is."""
    return Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111


def real_path(path: Path) -> Path:
    """With links followed. Windows may fail to, and then using the path will tell the cause."""
    try:
        return Path(os.path.realpath(path))
    except OSError:
        return path


def _make(folder: Path) -> None:
    """Private whatever the umask, unless the folder that holds it is shared by a group."""
    if folder.is_dir():
        return
    if folder.parent != folder:  # On Windows even the root may be missing, with its drive.
        _make(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o2770 if is_shared(folder.parent) else 0o700)


def _file_stem(name: str) -> str:
    """Different names give different stems, save for letter case, and none is a path."""
    plain = unicodedata.normalize("NFC", read_label(name)).casefold()
    stem = re.sub(r"[^\w -]", lambda mark: "%" + mark[0].encode().hex("%"), plain)
    stem = stem.replace(" ", "+")
    if len(stem.encode()) > LONGEST_STEM:
        return f"{stem[:30]}~{_digest(stem)}"
    return f"{stem}%" if _DEVICE.fullmatch(stem) else stem


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:20]
