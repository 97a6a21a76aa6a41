"""Which encounter is shared to which feed.

This is kept apart from the encounters, so that neither an undo nor a file received from someone
else can send a feed anywhere.
"""

from pathlib import Path

from tracker.engine.state import Model
from tracker.store.database import Database
from tracker.store.encounter_file import EncounterFile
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

    def move(self, old: Path, new: Path) -> None:
        key = self.home.key_of(old)
        if any(share.encounter == key for share in self.database.read()):
            with self.database.editing() as shares:
                for share in shares:
                    if share.encounter == key:
                        share.encounter = self.home.key_of(new)
