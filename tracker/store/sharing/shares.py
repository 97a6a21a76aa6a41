"""Which encounter is shared to which feed.

This is kept apart from the encounters, so that neither an undo nor a file received from someone
else can send a feed anywhere.
"""

import os
from contextlib import suppress
from pathlib import Path

from tracker.engine.errors import Refusal
from tracker.engine.state import Model
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.files.database import Database
from tracker.store.files.read_write import locked, replace
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.home import Home


class Share(Model):
    encounter: str  # Where its file is.
    id: str  # So that another encounter, put in its place, is not shared unasked.
    feed: str


class Shares:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.database = Database(home.data / "shares.json", "shares", Share)

    def feed_of(self, file: EncounterFile) -> Path | None:
        for share in self.database.read():
            if share.id == file.header.id and share.encounter == self.home.key_of(file.path):
                return Path(share.feed)
        return None

    def set(self, file: EncounterFile, feed: Path | None) -> None:
        """A feed shows one encounter, so the last to be shared to it takes it over."""
        key = self.home.key_of(file.path)
        self.home.folder()
        with self.database.editing() as shares:
            shares[:] = [
                each for each in shares if each.encounter != key and each.feed != str(feed)
            ]
            if feed:
                shares.append(Share(encounter=key, id=file.header.id, feed=str(feed)))

    def repair(self) -> str:
        """If the file will never be read, set it aside and say so. One of a newer format stays."""
        path = self.database.path
        with suppress(OSError, Refusal):
            if self._lasting_fault():
                with locked(path):
                    if fault := self._lasting_fault():  # Another window may have been first.
                        aside = self.home.place_for_damaged(path)
                        replace(path, aside)
                        return f"{fault}. It is kept as {aside}, and fights must be shared afresh"
        return ""

    def _lasting_fault(self) -> str:
        path = self.database.path
        try:
            self.database.read()
        except Refusal as fault:
            if isinstance(fault, Damaged) or not (path.is_file() and os.access(path, os.R_OK)):
                return fault.message
        return ""

    def move(self, old: Path, new: Path) -> None:
        key = self.home.key_of(old)
        if any(share.encounter == key for share in self.database.read()):
            with self.database.editing() as shares:
                for share in shares:
                    if share.encounter == key:
                        share.encounter = self.home.key_of(new)
