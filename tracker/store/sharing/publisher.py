"""Keeping the players' feed up with one window's fight."""

from collections.abc import Callable
from pathlib import Path

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.error_reports import report
from tracker.store.home import Home
from tracker.store.sharing.shares import Shares


class Publisher:
    """While shares.json cannot be read or written, it goes on with the feed that it knows."""

    def __init__(self, home: Home, notify: Callable[[str], None]) -> None:
        self.home = home
        self.shares = Shares(home)
        self.notify = notify
        # Why the feed is behind, for as long as it is. It never fails a step.
        self.warning = ""
        self._feed: Path | None = None
        self._is_recorded = True

    def feed(self, file: EncounterFile | None) -> Path | None:
        if file and self._is_recorded:
            try:
                self._feed = self.shares.feed_of(file)
            except Refusal as fault:
                self.notify(f"{fault.message}. Sharing again mends it")
        return self._feed

    def share(
        self, file: EncounterFile | None, feed: Path | None, encounter: Encounter, name: str
    ) -> None:
        if feed:
            _write(feed, encounter, name)
        if file:
            self._record(file, feed)
        self._feed, self._is_recorded, self.warning = feed, True, ""

    def hand_over(self, old: EncounterFile | None) -> None:
        """The fight is going on in a new file, which takes the feed at the next publishing."""
        self._is_recorded = self.feed(old) is None

    def publish(self, file: EncounterFile | None, encounter: Encounter, name: str) -> None:
        """Done under the encounter's lock, so that an older view never lands on a newer."""
        try:
            if file and not self._is_recorded:
                self._record_late(file)
            if feed := self.feed(file):
                _write(feed, encounter, name)
            self.warning = ""
        except Refusal as fault:
            self.warning = f"The players' view is behind: {fault.message}"
        except Exception as error:
            upshot = "the players' view is behind"
            self.warning = self.warning or report(self.home, "Writing the feed", error, upshot)

    def repair_shares(self) -> None:
        if repaired := self.shares.repair():
            self.notify(repaired)

    def _record(self, file: EncounterFile, feed: Path | None) -> None:
        self.repair_shares()
        self.shares.set(file, feed)

    def _record_late(self, file: EncounterFile) -> None:
        try:
            self._record(file, self._feed)
            self._is_recorded = True
        except Refusal as fault:
            self.notify(f"{fault.message}. Until it can be, only this window keeps up the feed")


def _write(feed: Path, encounter: Encounter, name: str) -> None:
    from tracker.store.sharing.feed import make_feed, write_feed

    write_feed(feed, make_feed(encounter, name))
