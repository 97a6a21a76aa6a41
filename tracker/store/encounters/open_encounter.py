"""One window's encounter, kept in step with its file whatever else writes there."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from random import Random

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import Snapshot
from tracker.engine.progress import point_of_no_return, uninterrupted
from tracker.store.encounters.catch_up import Latest, latest, with_last_backup
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.encounters.listing import backups_of, existing_file, with_way_out
from tracker.store.files.read_write import locked, sweep
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.games.library import FileLibrary
from tracker.store.home import Home
from tracker.store.notices import Notices

# Besides those from opening and closing. A young fight has one whenever its steps have doubled.
SAVES_BETWEEN_BACKUPS = 100


def _saved_fight(home: Home, name: str) -> Snapshot:
    """Not a method, since the library that holds it is sent to a simulation's processes."""
    return existing_file(home, name).load(FileLibrary(home)).history.state


class OpenEncounter:
    def __init__(self, home: Home, file: EncounterFile | None, seed: int | None) -> None:
        self.home = home
        self.file = file
        self.library = FileLibrary(home, partial(_saved_fight, home))
        self.encounter = Encounter(self.library, random=Random(seed))
        self.notices = Notices()
        self._saves_until_backup = 0
        self._has_saved_since_backup = False
        self._rescued_revision = ""

    def close(self) -> None:
        """Leave the file and a backup holding every step that this window does."""
        try:
            self.follow()
            if self._has_saved_since_backup:
                with self._latest():
                    self._back_up()
        except Refusal as fault:
            self.notices.add(fault.message)

    def follow(self) -> bool:
        """Catch up with whatever another window has saved. True if there was anything.

        It is refused if the file has been damaged or deleted, and what is shown stays as it was.
        """
        # Otherwise the file could count as read while the encounter is still the old one.
        with uninterrupted():
            return self._catch_up()

    def _catch_up(self) -> bool:
        if (found := self._look()) is None:
            return False
        if found.notice:
            with self._latest():  # A merge is saved, so it is made again under the lock.
                return True
        self.file, self.encounter = found.file, found.encounter
        return True

    def _look(self) -> Latest | None:
        if (file := self.file) is None:
            return None
        try:
            return latest(self.home, file, self.encounter) if file.changed() else None
        except Refusal as fault:
            # The window may hold the only whole copy, and be closed before anything is done.
            if self._rescued_revision != file.header.revision and self.encounter.history.encoded:
                self._rescued_revision = file.header.revision
                self._keep_backup(file, file.content(self.encounter))
            if isinstance(fault, Damaged):
                raise with_way_out(self.home, file, fault) from None
            raise

    @contextmanager
    def _latest(self) -> Iterator[bool]:
        """Hold the lock and catch up, saying whether another window has moved the fight on."""
        if self.file is None:
            yield False
            return
        path = self.file.path
        while True:
            with locked(path):
                found = self._look()
                now_at = found.file.path if found else self.file.path
                # If it was renamed meanwhile, this is the wrong lock.
                if now_at == path:
                    if found:
                        self._adopt(found)
                    yield found is not None and not found.notice
                    return
            path = now_at

    def _adopt(self, found: Latest) -> None:
        file, encounter, notice = found
        if notice:
            point_of_no_return()
            if file.storage.exists():
                self._keep_backup(file)
            file.save(encounter)
            self._keep_backup(file)
            self.notices.add(notice)
        with uninterrupted():
            self.file, self.encounter = file, encounter

    def _save(self) -> None:
        if self.file is None:
            return
        # A sync tool takes no lock, and a command may have run for long.
        if self.file.changed():
            raise Refusal(f"{self.file.path.name} changed meanwhile; try again", "storage")
        point_of_no_return()
        self.file.save(self.encounter)
        self._saves_until_backup -= 1
        self._has_saved_since_backup = True

    # Backups

    def _recover_from_backup(self, file: EncounterFile) -> None:
        with suppress(Refusal):  # A bad backup stops nothing.
            if found := with_last_backup(self.home, file, self.encounter):
                self._adopt(found)

    def _back_up_if_due(self) -> None:
        if self._saves_until_backup <= 0:
            self._back_up()

    def _back_up(self) -> None:
        """The caller holds the lock."""
        if self.file is None:
            return
        steps = len(self.encounter.history.encoded)
        self._saves_until_backup = min(SAVES_BETWEEN_BACKUPS, steps)
        self._has_saved_since_backup = False
        sweep(self.file.path)
        if steps:
            self._keep_backup(self.file)

    def _keep_backup(self, file: EncounterFile, content: bytes | None = None) -> None:
        try:
            backups_of(self.home, file.path).keep(content)
        except Refusal as fault:
            self.notices.add_once(f"No backup is being kept. {fault.message}")
