"""An open encounter whose every change is saved and published. It knows of no command."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.engine.actions.questions import Question
from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.store.encounters.bookmarks import Bookmark, read_bookmarks, write_bookmark
from tracker.store.encounters.branch_questions import resume_question
from tracker.store.encounters.encounter_admin import create_encounter
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.encounters.listing import file_named, is_beside_its_original
from tracker.store.encounters.open_encounter import OpenEncounter
from tracker.store.files.read_write import lock_fault, sweep
from tracker.store.files.tinydb_storage import Tables
from tracker.store.home import Home
from tracker.store.sharing.publisher import Publisher
from tracker.table.seats import Seats

MOVED_ON = "Another window moved the fight on; look again first"


class SavedEncounter(OpenEncounter):
    """Without a file, nothing is saved."""

    def __init__(
        self, home: Home, file: EncounterFile | None = None, seed: int | None = None
    ) -> None:
        super().__init__(home, file, seed)
        self._publisher = Publisher(home, self.notices.add_once)
        self.seats = Seats(self)
        # What to tell a GM who may have meant an existing fight, if opening made a new one.
        self.creation_notice = ""
        self._unsaved_extras: Tables = {}

    def _prepare_for_play(self, file: EncounterFile) -> None:
        if is_beside_its_original(self.home, file):
            self.notices.add(f"This is a copy of {self.name}, in the file {file.path.name}")
        self.notices.add_once(lock_fault(file.path))
        self._recover_from_backup(file)
        self._back_up()
        self._publisher.repair_shares()
        self._publish()
        if feed := self.feed:
            sweep(feed)

    def _create(self, name: str) -> None:
        try:
            self.save_as(name)
        except Refusal:
            # Another program may have just made it.
            self.file = file_named(self.home, name)
            if not self.file.storage.exists():
                raise
        else:
            path = self.home.encounter_path(name)
            self.creation_notice = f'Made a new fight, "{self.name}", in {path}'

    def save_as(self, name: str) -> None:
        """Go on in a new file. The old one, if there is one, stays as it is."""
        file = create_encounter(self.home, name, self.encounter, self.extras)
        # Nothing from here on can fail, so a refusal means that nothing has changed.
        self._publisher.hand_over(self.file)
        seating, left = None, self.file.header.id if self.file else ""
        with suppress(Refusal):
            seating = self.seats.read()
        self.file = file
        with suppress(Refusal):
            if seating:
                self.seats.bring(seating, left)
        with suppress(Refusal), self._latest():
            self._back_up()
            self._publish()

    @property
    def name(self) -> str:
        return self.file.header.name if self.file else "Unsaved"

    @property
    def address(self) -> str:
        """What finds this encounter's file: its name, if that will do, or else its path."""
        if self.file is None:
            raise Refusal("This fight is not saved; save as NAME gives it a file", "storage")
        is_where_named = file_named(self.home, self.name).path == self.file.path
        return self.name if is_where_named else str(self.file.path)

    @property
    def fight(self) -> AnyFight:
        return self.encounter.fight

    @property
    def question(self) -> Question | None:
        return self.encounter.question

    @property
    def extras(self) -> Tables:
        """The tables outside history. Within `change`, replace one whole to have it saved."""
        return self.file.extras if self.file else self._unsaved_extras

    def change(self, work: Callable[[], Outcome], as_seen: bool = False) -> Outcome:
        """Do something to the encounter and save it, or else raise and leave it as it was."""
        with self._latest() as moved:
            if moved and as_seen:
                raise Refusal(MOVED_ON, "storage")
            before, extras = self.encounter.memento(), dict(self.extras)
            try:
                outcome = work()
                resume_question(self.encounter, self.extras, before)
                self._save()
            except BaseException:
                self.encounter.restore(before)
                self.extras.clear()
                self.extras.update(extras)
                raise
            self._back_up_if_due()
            warned = self.warning
            self._publish()
        if self.warning and self.warning != warned:
            return outcome._replace(lines=[*outcome.lines, self.warning])
        return outcome

    # Bookmarks

    def bookmarks(self) -> list[Bookmark]:
        return read_bookmarks(self.extras, self.encounter.history)

    def set_bookmark(self, step_id: int, comment: str | None) -> None:
        """Bookmark a step, or change its comment. None removes the bookmark."""

        def work() -> Outcome:
            write_bookmark(self.extras, self.encounter.history, step_id, comment)
            return Outcome()

        self.change(work)

    # The players' feed

    @property
    def feed(self) -> Path | None:
        return self._publisher.feed(self.file)

    @property
    def warning(self) -> str:
        """Why the feed is behind, for as long as it is."""
        return self._publisher.warning

    def share(self, feed: Path | None) -> None:
        """Keep the players' view in this file from now on, or with None, stop."""
        with self._latest():
            self._publisher.share(self.file, feed, self.encounter, self.name)

    def _publish(self) -> None:
        self._publisher.publish(self.file, self.encounter, self.name)
