"""Commands, each declared once. Parsing, completion, help and the reference all read this."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from tracker.engine.language.arguments import Argument, bind
from tracker.engine.language.words import Word, join_words, split_line, unforced
from tracker.engine.text import unknown

Function = TypeVar("Function", bound=Callable[..., Any])


class Result(NamedTuple):
    """What a command may return: a JSON value, and the lines that show it to a person."""

    value: Any = None
    lines: Sequence[str] = ()


class Command(NamedTuple):
    name: str
    arguments: tuple[Argument, ...]
    function: Callable[..., Any]
    in_fight: bool
    aside: bool
    looks: bool
    secret: bool

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(argument.usage for argument in self.arguments)])

    @property
    def about(self) -> str:
        """The first paragraph of the function's docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    def call(self, scope: Any, words: list[Word]) -> Any:
        """Call the function on a whole line's words."""
        after_name = words[self.name.count(" ") + 1 :]
        return self.function(scope, **bind(self.arguments, after_name, scope, self.usage))


class Commands:
    """A set of commands that act on one kind of thing."""

    def __init__(self) -> None:
        self._by_name: dict[str, Command] = {}

    @classmethod
    def joined(cls, *sets: "Commands") -> "Commands":
        """All of these sets. A later command replaces an earlier one of the same name."""
        joined = cls()
        for commands in sets:
            joined._by_name |= commands._by_name
        return joined

    def declare(
        self,
        name: str,
        *arguments: Argument,
        in_fight: bool = False,
        aside: bool = False,
        looks: bool = False,
        secret: bool = False,
    ) -> Callable[[Function], Function]:
        """Declare a function, plain or a rule, as a command. Its docstring is its help.

        The name may be two words, as `move to` is. With `in_fight` it needs a fight under way;
        with `aside` it works while a question is open; with `looks` it changes nothing; with
        `secret` it is never repeated on screen beyond its first argument.
        """

        def register(function: Function) -> Function:
            self._by_name[name] = Command(name, arguments, function, in_fight, aside, looks, secret)
            return function

        return register

    def __iter__(self) -> Iterator[Command]:
        return iter(self._by_name.values())

    def find(self, words: list[Word]) -> Command | None:
        """The command that a line begins with. A quoted word is never part of its name."""
        typed = [word.raw.casefold() for word in words[:2]]
        return self._by_name.get(" ".join(typed)) or self._by_name.get(typed[0])

    def discreet(self, line: str) -> str:
        """A line that was run, as it may be repeated where players can glimpse it."""
        words = split_line(line)
        start = len(words) - len(unforced(words))
        command = self.find(words[start:]) if words else None
        if command is None or not command.secret:
            return line
        kept = start + command.name.count(" ") + 2
        return join_words(words[:kept]) + (" …" if len(words) > kept else "")

    def require(self, words: list[Word], others: Iterable[Command] = ()) -> Command:
        if command := self.find(words):
            return command
        names = [command.name for command in (*self, *others)]
        begins_a_name = any(name.startswith(f"{words[0].text.casefold()} ") for name in names)
        typed = " ".join(word.text for word in words[: 2 if begins_a_name else 1])
        raise unknown("command", typed, names, "syntax")
