"""Commands, each declared once. Parsing, completion, help and the reference all read this."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from tracker.engine.language.arguments import Argument
from tracker.engine.language.words import Word

Function = TypeVar("Function", bound=Callable[..., Any])

ACTOR = "the actor"  # Whoever's turn it is.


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
    open_to: str | None
    usage: str
    wording: str

    @property
    def about(self) -> str:
        """The first paragraph of the function's docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())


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
        open_to: str | None = None,
        wording: str = "",
    ) -> Callable[[Function], Function]:
        """Declare a function, plain or a rule, as a command. Its docstring is its help.

        The name may be two words, as `move to` is. With `in_fight` it needs a fight under way;
        with `aside` it works while a question is open; with `looks` it changes nothing; with
        `secret` it is never repeated on screen beyond its first argument.

        No player may give it unless `open_to` says whose player may: `ACTOR`, or the name of the
        argument that holds those for whom it acts. If that is left out of a line, it is the actor.
        `wording` is how a player would ask for it, where its name and arguments do not say that:
        "grab {target}[ by the {region}]". A part in brackets is left out with its argument.
        """

        def register(function: Function) -> Function:
            usage = " ".join([name, *(argument.usage for argument in arguments)])
            self._by_name[name] = Command(
                name, arguments, function, in_fight, aside, looks, secret, open_to, usage, wording
            )
            return function

        return register

    def __iter__(self) -> Iterator[Command]:
        return iter(self._by_name.values())

    def find(self, words: list[Word]) -> Command | None:
        """The command that a line begins with. A quoted word is never part of its name."""
        typed = [word.raw.casefold() for word in words[:2]]
        return self._by_name.get(" ".join(typed)) or self._by_name.get(typed[0])
