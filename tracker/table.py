"""The one object that the screens talk to: the engine's command loop, plus saving."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from tracker.engine.completion import Completion, complete
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.commands import Command, Commands
from tracker.engine.language.words import Word, split_line
from tracker.engine.log import Entry
from tracker.engine.loop import ENCOUNTER_COMMANDS, run_words
from tracker.engine.questions import Question
from tracker.engine.text import unknown
from tracker.store.encounter_file import EncounterFile
from tracker.store.encounters import list_encounters, unused_name
from tracker.store.files import locked
from tracker.store.home import Home
from tracker.store.library import FileLibrary
from tracker.store.reports import report

# The commands that reach outside the encounter. Each is handed the table, and returns an Outcome.
TABLE_COMMANDS = Commands()


class Reply(NamedTuple):
    """The answer to a command. With a refusal, nothing has changed."""

    value: Any = None
    log: Sequence[Entry] = ()
    lines: Sequence[str] = ()
    refusal: Refusal | None = None


class Table:
    """An open encounter. Without a file, nothing is saved."""

    def __init__(
        self, home: Home, file: EncounterFile | None = None, seed: int | None = None
    ) -> None:
        self.home = home
        self.file = file
        self.library = FileLibrary()
        self.encounter = Encounter(self.library, random=Random(seed))

    @classmethod
    def open(cls, home: Home, name: str, create: bool = False, seed: int | None = None) -> "Table":
        """A new encounter's file is written with its first step."""
        path = home.encounter_path(name)
        is_path = name.casefold().endswith(".json")
        file = EncounterFile(path, path.stem if is_path else " ".join(name.split()))
        table = cls(home, file, seed)
        if path.exists():
            table.encounter = file.load(table.library, table.encounter.random)
        elif create and not is_path:
            home.folder("encounters")
        elif not create:
            raise unknown("encounter", name, (each.header.name for each in list_encounters(home)))
        return table

    @classmethod
    def demo(cls, home: Home, system: str, seed: int | None = None, saved: bool = True) -> "Table":
        """A fresh copy of a system's sample fight, already started."""
        table = cls(home, seed=seed)
        rules = table.library.system(system)
        for line in table.library.demo(rules.name).splitlines():
            if refusal := table.run(line).refusal:
                raise refusal
        if saved:
            table.save_as(unused_name(home, f"{rules.title} demo"))
        return table

    def save_as(self, name: str) -> None:
        """Give an unsaved encounter a file."""
        self.home.folder("encounters")
        file = EncounterFile(self.home.encounter_path(name), name)
        with locked(file.path):
            if file.path.exists():
                raise Refusal(f"There is already an encounter named {name}", "name")
            file.save(self.encounter)
        self.file = file

    @property
    def name(self) -> str:
        return self.file.header.name if self.file else "Unsaved"

    @property
    def fight(self) -> AnyFight:
        return self.encounter.fight

    @property
    def question(self) -> Question | None:
        return self.encounter.question

    def follow(self) -> bool:
        """Catch up with whatever another window has saved. True if there was anything."""
        if self.file is None or not self.file.changed():
            return False
        self.encounter = self.file.load(self.library, self.encounter.random)
        return True

    def run(self, line: str, as_seen: bool = False) -> Reply:
        """Run a command and save it. This raises nothing.

        With `as_seen` the command was meant for the state last shown, and is refused if another
        window has moved on. Otherwise it is applied to the latest state.
        """
        try:
            words = split_line(line)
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

        command = self._find(words)
        if command is None or command.looks:
            if not as_seen:
                self.follow()
            if (command := self._find(words)) is None or command.looks:
                return work()
        return self.change(work, as_seen)

    def change(self, work: Callable[[], Outcome], as_seen: bool = False) -> Outcome:
        """Do something to the encounter and save it, or else raise and leave it as it was."""
        if self.file is None:
            return work()
        with locked(self.file.path):
            if self.follow() and as_seen:
                raise Refusal("Another window moved the fight on; look again first", "storage")
            before, extras = self.encounter.memento(), dict(self.file.extras)
            try:
                outcome = work()
                self.file.save(self.encounter)
            except BaseException:
                self.encounter.restore(before)
                self.file.extras = extras
                raise
        return outcome

    def _find(self, words: list[Word]) -> Command | None:
        outer = TABLE_COMMANDS.find(words) or ENCOUNTER_COMMANDS.find(words)
        return outer or self.fight.system.vocabulary.find(words)

    def commands(self) -> list[Command]:
        return [command for commands, _ in self._scopes() for command in commands]

    def complete(self, line: str) -> Completion:
        return complete(line, self._scopes())

    def _scopes(self) -> list[tuple[Commands, Any]]:
        return [
            (self.fight.system.vocabulary, self.fight),
            (ENCOUNTER_COMMANDS, self.encounter),
            (TABLE_COMMANDS, self),
        ]
