"""The saved fights, latest first. A header is read only when its row is shown."""

import os
from contextlib import suppress
from pathlib import Path

from tracker.engine.errors import Refusal
from tracker.store.encounters.listing import ListedEncounter, list_encounters, read_listed
from tracker.store.files.read_write import refusing_os_errors
from tracker.store.home import Home


class FightList:
    def __init__(self, folder: Path, files: list[str]) -> None:
        self.folder = folder
        self.files = files
        self._read: dict[str, ListedEncounter] = {}

    @classmethod
    def of(cls, home: Home, search: str = "") -> "FightList":
        folder = home.data / "encounters"
        files = _latest_first(folder)
        if search:
            matches = {each.path.name for each in list_encounters(home, search)}
            files = [file for file in files if file in matches]
        return cls(folder, files)

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, index: int) -> ListedEncounter:
        file = self.files[index]
        if file not in self._read:
            self._read[file] = read_listed(self.folder / file)
        return self._read[file]

    def place_of(self, path: Path) -> int | None:
        return self.files.index(path.name) if path.name in self.files else None

    def note_fault(self, listed: ListedEncounter, fault: Refusal) -> None:
        """Damage past the header comes to light only when the file is opened."""
        self._read[listed.path.name] = listed.with_fault(fault)


def _latest_first(folder: Path) -> list[str]:
    with refusing_os_errors(f"read {folder}"), suppress(FileNotFoundError):
        files = [e for e in os.scandir(folder) if e.name.endswith(".json") and e.name[0] != "."]
        return [file.name for file in sorted(files, key=_last_change, reverse=True)]
    return []


def _last_change(file: os.DirEntry[str]) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:  # Reading its header will say what is wrong with it.
        return 0
