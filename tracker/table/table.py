"""The one object that the screens talk to: the engine's command loop, plus saving."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tracker.engine.amend_remarks import Remark
from tracker.engine.commands.encounter import ENCOUNTER_COMMANDS, run_call
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.calls import Call, Scope, find_call, unknown_command
from tracker.engine.language.commands import Command, Commands
from tracker.engine.language.completion import Completion, complete
from tracker.engine.language.words import Word, split_line
from tracker.engine.log.entries import Entry
from tracker.engine.progress import allow_stop, describe
from tracker.engine.views.choices_by_viewer import players_completion
from tracker.engine.views.viewer import GM, Viewer
from tracker.store.encounters.listing import existing_file, unused_name
from tracker.store.error_reports import report
from tracker.store.home import Home
from tracker.table.commands import TABLE_COMMANDS
from tracker.table.own_gear import GEAR_COMMANDS, change_gear
from tracker.table.saved_encounter import MOVED_ON, SavedEncounter


class Reply(NamedTuple):
    """The answer to a command. With a refusal, nothing has changed."""

    value: Any = None
    log: Sequence[Entry] = ()
    lines: Sequence[str] = ()
    remarks: Sequence[Remark] = ()
    refusal: Refusal | None = None


class Table(SavedEncounter):
    """An open encounter, and the commands that act on it."""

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

    def run(self, line: str, as_seen: bool = False) -> Reply:
        """Run a command and save it. This raises nothing but `Stopped`.

        With `as_seen` the command was meant for the state last shown, and is refused if another
        window has moved on. Otherwise it is applied to the latest state.
        """
        return self.reply_to(line, partial(self._run, line, as_seen))

    def run_together(self, lines: Sequence[str], seen: Encounter) -> Reply:
        """Run commands of the encounter as one change, all or none, and give the last one's reply.

        They were meant for `seen`, and are refused if the table has caught up with another window.
        """

        def work() -> Outcome:
            if self.encounter is not seen:
                raise Refusal(MOVED_ON, "storage")
            outcomes = [run_call(seen, self.resolve(split_line(line))) for line in lines]
            return outcomes[-1]

        return self.reply_to("; ".join(lines), partial(self.change, work))

    def resolve(self, words: list[Word]) -> Call:
        """What a line asks for, or a refusal. This runs nothing."""
        return self._checked(words, find_call(words, self.vocabularies()))

    def _checked(self, words: list[Word], call: Call | None) -> Call:
        if call is None:
            raise unknown_command(words, self.commands())
        if call.forced and (call.scope != "fight" or call.command.looks):
            name = call.command.name
            raise Refusal(f"No rule of the game forbids {name}; leave force out", "syntax")
        return call

    def reply_to(self, line: str, work: Callable[[], Outcome]) -> Reply:
        """What comes of the work, with any error as a refusal. `line` heads an error's report."""
        try:
            with self.library.despite_the_roster(self.notices.add_once):
                return Reply(*work())
        except Refusal as refusal:
            return Reply(refusal=refusal)
        except Exception as error:
            return Reply(refusal=Refusal(report(self.home, line, error), "internal"))

    def _run(self, line: str, as_seen: bool) -> Outcome:
        if not (words := split_line(line)):
            return Outcome()
        allow_stop()
        found = find_call(words, self.vocabularies())
        # Another window may have chosen another game, which has other commands.
        if (found is None or found.command.looks) and not as_seen and self.follow():
            found = find_call(words, self.vocabularies())
        call, seen = self._checked(words, found), self.encounter
        describe(f"Running {call.command.name}")
        if call.scope == "table":  # These save whatever they change.
            outcome: Outcome = call.run(self)
            return outcome
        if call.command.looks:
            return run_call(seen, call)

        def work() -> Outcome:
            return run_call(self.encounter, call if self.encounter is seen else self.resolve(words))

        if call.command.name in GEAR_COMMANDS:
            return change_gear(self, partial(self.change, work, as_seen))
        outcome = self.change(work, as_seen)
        if call.command.name in ("party add", "party from"):
            self.seats.follow_party(call.arguments[0].text if call.arguments else None)
        return outcome

    def vocabularies(self) -> Iterator[tuple[Scope, Commands]]:
        """The fight's is last, so that `save as` works even if it cannot be loaded."""
        yield "table", TABLE_COMMANDS
        yield "encounter", ENCOUNTER_COMMANDS
        yield "fight", self.fight.system.vocabulary

    def commands(self) -> list[Command]:
        return [command for commands, _ in self._scopes() for command in commands]

    def complete(self, line: str, viewer: Viewer = GM) -> Completion:
        if not viewer.gm:
            return players_completion(self.fight, line, viewer)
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
