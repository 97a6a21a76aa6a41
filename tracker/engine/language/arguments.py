"""A command's arguments: declaring them, and matching a line's words to them."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.language.kinds import WORD, Kind, one_of
from tracker.engine.language.words import Word
from tracker.engine.text import exactly, shorten

Form = Literal["required", "optional", "flag", "many", "keyword", "pairs"]
_KEYED: tuple[Form, ...] = ("keyword", "pairs")


class Argument(NamedTuple):
    """The command's function takes it under this name, with a default if it may be absent."""

    name: str
    kind: Kind
    form: Form
    shown: str
    is_ruling: bool = False

    @property
    def usage(self) -> str:
        return self.shown if self.form in ("required", "many") else f"[{self.shown}]"

    @property
    def key(self) -> str:
        """A keyword as it is typed: `for_` is `for`."""
        return self.name.rstrip("_")


def required(name: str, kind: Kind, shown: str = "") -> Argument:
    return Argument(name, kind, "required", shown or name.upper())


def optional(name: str, kind: Kind, shown: str = "") -> Argument:
    """A word that is passed over if it is not of this kind."""
    return Argument(name, kind, "optional", shown or name.upper())


def flag(name: str) -> Argument:
    """A word that is True by being there."""
    return Argument(name, one_of("word", [name]), "flag", name)


def many(name: str, kind: Kind = WORD, shown: str = "") -> Argument:
    """All the remaining words, one at least, as a list."""
    return Argument(name, kind, "many", shown or f"{name.upper()}...")


def keyword(name: str, kind: Kind, shown: str = "N") -> Argument:
    """`name=VALUE`, anywhere in the line."""
    return Argument(name, kind, "keyword", f"{name.rstrip('_')}={shown}")


def pairs(name: str, keys: Kind) -> Argument:
    """Any other `KEY=VALUE` words, as a dict of texts."""
    return Argument(name, keys, "pairs", "KEY=VALUE...")


def ruling(argument: Argument) -> Argument:
    """One that only the GM may give, in a command that is open to players."""
    return argument._replace(is_ruling=True)


def bind(
    arguments: Sequence[Argument], words: list[Word], scope: Any, usage: str
) -> dict[str, Any]:
    """The value of each argument that the words give."""
    keyed_words = [word for word in words if word.has("=")]
    if not (keyed_words and (keyed := [each for each in arguments if each.form in _KEYED])):
        return _bind_placed(arguments, words, scope, usage)
    placed_words = [word for word in words if not word.has("=")]
    values = _bind_placed(arguments, placed_words, scope, usage)
    return values | _bind_keyed(keyed, keyed_words, scope)


def _bind_placed(
    arguments: Sequence[Argument], words: list[Word], scope: Any, usage: str
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    misfits: list[Refusal] = []
    for argument in arguments:
        if argument.form in _KEYED:
            continue
        if not words:
            if argument.form in ("required", "many"):
                raise Refusal(f"{argument.shown} is missing: {usage}", "syntax")
            continue
        if argument.form == "many":
            values[argument.name] = [argument.kind.read(scope, word) for word in words]
            return values
        try:
            value = argument.kind.read(scope, words[0])
        except Refusal as refusal:
            if argument.form == "required":
                raise
            misfits.append(refusal)
            continue
        values[argument.name] = True if argument.form == "flag" else value
        words, misfits = words[1:], []
    if words and misfits:
        # Of the things that the word might have been, name the one that it came nearest to.
        raise next((each for each in misfits if "did you mean" in each.message), misfits[0])
    if words:
        raise Refusal(f'Unexpected "{shorten(words[0].text)}": {usage}', "syntax")
    return values


def _bind_keyed(arguments: list[Argument], words: list[Word], scope: Any) -> dict[str, Any]:
    keywords = {argument.key: argument for argument in arguments if argument.form == "keyword"}
    others = next((argument for argument in arguments if argument.form == "pairs"), None)
    values: dict[str, Any] = {}
    for word in words:
        key, value = word.split("=", 1)
        if others is None or key.text.casefold() in keywords:
            argument = keywords[exactly("key", key.text, keywords)]
            into, name, read = values, argument.name, argument.kind.read(scope, value)
        else:
            into = values.setdefault(others.name, {})
            name, read = others.kind.read(scope, key), value.text
        if name in into:
            raise Refusal(f"{key.text} is given twice", "syntax")
        into[name] = read
    return values


def offers(arguments: Sequence[Argument], words: list[Word], scope: Any) -> list[str]:
    """The words that could come after these."""
    found: list[str] = []
    position = sum(not word.has("=") for word in words)
    placed = [argument for argument in arguments if argument.form not in _KEYED]
    for index, argument in enumerate(placed):
        if index >= position or argument.form == "many":
            found += argument.kind.offer(scope)
            if argument.form == "required":
                return found
    for argument in arguments:
        if argument.form == "keyword":
            values = list(argument.kind.offer(scope))
            found += [f"{argument.key}={value}" for value in values or [""]]
        elif argument.form == "pairs":
            found += [f"{key}=" for key in argument.kind.offer(scope)]
    return found
