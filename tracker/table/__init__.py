"""The one object that the screens talk to: the engine's command loop, plus saving."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine.actions.questions import Question
from tracker.engine.commands.encounter import ENCOUNTER_COMMANDS, run_words
from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.commands import Command, Commands
from tracker.engine.language.completion import Completion, complete
from tracker.engine.language.words import Word, split_line
from tracker.engine.log.entries import Entry
from tracker.engine.progress import allow_stop, describe
from tracker.store.encounters.bookmarks import Bookmark, read_bookmarks, write_bookmark
from tracker.store.encounters.branch_questions import resume_question
from tracker.store.encounters.encounter_admin import create_encounter
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.encounters.listing import (
    existing_file,
    file_named,
    is_beside_its_original,
    unused_name,
)
from tracker.store.encounters.open_encounter import OpenEncounter
from tracker.store.error_reports import report
from tracker.store.files.read_write import lock_fault, sweep
from tracker.store.files.tinydb_storage import Tables
from tracker.store.home import Home
from tracker.store.sharing.publisher import Publisher
from tracker.table.commands import TABLE_COMMANDS

__all__ = ["TABLE_COMMANDS", "Reply", "Table"]


class Reply(NamedTuple):
    """The answer to a command. With a refusal, nothing has changed."""

    value: Any = None
    log: Sequence[Entry] = ()
    lines: Sequence[str] = ()
    refusal: Refusal | None = None


class Table(OpenEncounter):
    """An open encounter. Without a file, nothing is saved."""

    def __init__(
        self, home: Home, file: EncounterFile | None = None, seed: int | None = None
    ) -> None:
        super().__init__(home, file, seed)
        self._publisher = Publisher(home, self.notices.add_once)
        # What to tell a GM who may have meant an existing fight, if opening made a new one.
        self.creation_notice = ""
        self._unsaved_extras: Tables = {}

    @classmethod
    def open(
        cls,
        home: Home,
        name: str,
        create: bool = False,
        seed: int | None = None,
        viewing: bool = False,
    ) -> "Table":
        """Opening keeps a backup and refreshes the feed. With `viewing` it writes nothing."""
        table = cls(home, seed=seed)
        try:
            table.file = existing_file(home, name)
        except Refusal:
            if not create:
                raise
            table._create(name)
        table._catch_up()
        if table.file and not viewing:
            # A read-only folder does not stop anyone from looking; the first change will say so.
            with suppress(Refusal), table._latest():
                table._prepare_for_play(table.file)
        return table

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

    @classmethod
    def demo(cls, home: Home, system: str, seed: int | None = None, saved: bool = True) -> "Table":
        """A fresh copy of a system's sample fight, already started."""
        table = cls(home, seed=seed)
        rules = table.library.system(system)
        # The script was written for the shipped rules and fighters, whatever the GM has made since.
        table.library.home = None
        for line in table.library.demo(rules.name).splitlines():
            if refusal := table.run(line).refusal:
                raise refusal
        table.library.home = home
        if saved:
            table.save_as(unused_name(home, f"{rules.title} demo"))
        return table

    def choose_system(self, name: str) -> None:
        """Begin a fight for a GM who is waiting: faulty house rules are told of, and left out."""
        if fault := self.library.fault_in_rules(name):
            way_out = "This fight has the book's rules; mend the file, and refresh brings yours in"
            self.notices.add(f"{fault}. {way_out}")
            self.library.home = None
        try:
            if refusal := self.run(f"system {name}").refusal:
                raise refusal
        finally:
            self.library.home = self.home

    def save_as(self, name: str) -> None:
        """Go on in a new file. The old one, if there is one, stays as it is."""
        file = create_encounter(self.home, name, self.encounter, self.extras)
        # Nothing from here on can fail, so a refusal means that nothing has changed.
        self._publisher.hand_over(self.file)
        self.file = file
        with suppress(Refusal), self._latest():
            self._back_up()
            self._publish()

    @property
    def name(self) -> str:
        return self.file.header.name if self.file else "Unsaved"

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

    # Commands

    def run(self, line: str, as_seen: bool = False) -> Reply:
        """Run a command and save it. This raises nothing but `Stopped`.

        With `as_seen` the command was meant for the state last shown, and is refused if another
        window has moved on. Otherwise it is applied to the latest state.
        """
        try:
            words = split_line(line)
            with self.library.despite_the_roster(self.notices.add_once):
                return Reply(*self._run(words, as_seen)) if words else Reply()
        except Refusal as refusal:
            return Reply(refusal=refusal)
        except Exception as error:
            return Reply(refusal=Refusal(report(self.home, line, error), "internal"))

    def _run(self, words: list[Word], as_seen: bool) -> Outcome:
        def work() -> Outcome:
            if command := TABLE_COMMANDS.find(words):
                outcome: Outcome = command.call(self, words)
                return outcome
            return run_words(self.encounter, words, TABLE_COMMANDS)

        allow_stop()
        if command := self._find(words):
            describe(f"Running {command.name}")
        if command is None or command.looks:
            if not as_seen:
                self.follow()
            if (command := self._find(words)) is None or command.looks:
                return work()
        # The table's own commands save whatever they change.
        return work() if TABLE_COMMANDS.find(words) else self.change(work, as_seen)

    def change(self, work: Callable[[], Outcome], as_seen: bool = False) -> Outcome:
        """Do something to the encounter and save it, or else raise and leave it as it was."""
        with self._latest() as moved:
            if moved and as_seen:
                raise Refusal("Another window moved the fight on; look again first", "storage")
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

    def _find(self, words: list[Word]) -> Command | None:
        outer = TABLE_COMMANDS.find(words) or ENCOUNTER_COMMANDS.find(words)
        return outer or self.fight.system.vocabulary.find(words)

    def commands(self) -> list[Command]:
        return [command for commands, _ in self._scopes() for command in commands]

    def complete(self, line: str) -> Completion:
        try:
            return complete(line, self._scopes())
        except Refusal as fault:  # The roster may be damaged.
            return Completion(line, [], fault.message)

    def _scopes(self) -> list[tuple[Commands, Any]]:
        return [
            (self.fight.system.vocabulary, self.fight),
            (ENCOUNTER_COMMANDS, self.encounter),
            (TABLE_COMMANDS, self),
        ]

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
