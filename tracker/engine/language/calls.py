"""Resolving a line: which command it gives, to what, and whether it is forced."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import bind
from tracker.engine.language.commands import Command, Commands
from tracker.engine.language.words import Word, join_words, split_line
from tracker.engine.text import unknown

Scope = Literal["table", "encounter", "fight"]  # What a command acts on.
Vocabularies = Iterable[tuple[Scope, Commands]]


class Call(NamedTuple):
    """A line whose command has been found. `words` are all of it, as typed."""

    command: Command
    words: list[Word]
    scope: Scope
    forced: bool
    arguments: list[Word]  # The words after the command's name.

    @property
    def line(self) -> str:
        return join_words(self.words)

    @property
    def discreet(self) -> str:
        """The line, as it may be repeated where players can glimpse it."""
        if self.command.secret and len(self.arguments) > 1:
            return f"{join_words(self.words[: 1 - len(self.arguments)])} …"
        return self.line

    def run(self, subject: Any) -> Any:
        """Hand the command's function the table, encounter or fight, and its arguments."""
        command = self.command
        if not command.arguments and not self.arguments:
            return command.function(subject)
        values = bind(command.arguments, self.arguments, subject, command.usage)
        for argument in command.arguments:
            if run_for_each := argument.kind.run_for_each:
                return run_for_each(subject, command, values, argument.name)
        return command.function(subject, **values)


def find_call(words: list[Word], vocabularies: Vocabularies) -> Call | None:
    """The first vocabulary that has the command wins, and the later ones are never fetched."""
    meant = _unforced(words)
    for scope, commands in vocabularies:
        if command := commands.find(meant):
            arguments = meant[len(command.name.split()) :]
            return Call(command, words, scope, forced=meant != words, arguments=arguments)
    return None


@lru_cache(maxsize=1024)
def fight_call(line: str, vocabulary: Commands) -> Call:
    """For a line that is not typed: a recorded one, or the autopilot's."""
    words = split_line(line)
    if call := find_call(words, [("fight", vocabulary)]):
        return call
    raise unknown_command(words, vocabulary)


def discreet(line: str, vocabulary: Commands) -> str:
    """`Call.discreet` of a recorded line, which may give no command of this game."""
    words = split_line(line)
    call = find_call(words, [("fight", vocabulary)]) if words else None
    return call.discreet if call else line


def unknown_command(words: list[Word], commands: Iterable[Command]) -> Refusal:
    meant, names = _unforced(words), [command.name for command in commands]
    begins_a_name = any(name.startswith(f"{meant[0].text.casefold()} ") for name in names)
    typed = " ".join(word.text for word in meant[: 2 if begins_a_name else 1])
    return unknown("command", typed, names, "syntax")


def _unforced(words: list[Word]) -> list[Word]:
    return words[1:] if len(words) > 1 and words[0].raw.casefold() == "force" else words
