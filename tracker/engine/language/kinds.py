"""The kinds of word that a command takes: how each is read, and what to offer for it."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.language.words import Word, quote
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.engine.text import exactly, pick, shorten

_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")


class Kind(NamedTuple):
    """Its functions are first handed what the command acts on, which is usually the fight."""

    read: Callable[[Any, Word], Any]
    offer: Callable[[Any], Iterable[str]] = lambda _: ()
    # For a word that stands for several things, this runs the command once for each of them.
    run_for_each: Callable[..., Any] | None = None


def read_number(text: str, least: float = -limits.NUMBER, most: float = limits.NUMBER) -> float:
    if not _NUMBER.fullmatch(text):
        raise Refusal(f'"{shorten(text)}" is not a number', "value")
    if not least <= float(text) <= most:
        span = f"{figure(least)} to {figure(most)}"
        raise Refusal(f"{shorten(text)} is outside the range {span}", "value")
    return float(text)


def read_point(text: str) -> Point:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or not all(map(_NUMBER.fullmatch, parts)):
        raise Refusal(f'"{shorten(text)}" is not a position such as 2.5,-1', "value")
    return Point(*(read_number(part, -limits.COORDINATE, limits.COORDINATE) for part in parts))


def _read_position(_: Any, word: Word) -> Point:
    """Where either may stand, quotes tell a fighter named "3,4" from the position."""
    if word.raw != word.text:
        raise Refusal(f"Write a position without quotes, not as {shorten(word.raw)}", "value")
    return read_point(word.text)


def read_label(text: str) -> str:
    """A name or label, with its spaces tidied."""
    label = " ".join(text.split())
    if not 0 < len(label) <= limits.NAME_LENGTH:
        raise Refusal(f"A name must have 1 to {limits.NAME_LENGTH} characters", "value")
    return label


def number(least: float = -limits.NUMBER, most: float = limits.NUMBER) -> Kind:
    return Kind(lambda _, word: read_number(word.text, least, most))


def whole(least: int = 0, most: int = limits.NUMBER) -> Kind:
    def read(_: Any, word: Word) -> int:
        value = read_number(word.text, least, most)
        if not value.is_integer():
            raise Refusal(f"{shorten(word.text)} is not a whole number", "value")
        return int(value)

    return Kind(read)


def one_of(what: str, words: Iterable[str] | Callable[[Any], Iterable[str]]) -> Kind:
    """One of the game's own words, in full. They may depend on the fight."""

    def known(scope: Any) -> Iterable[str]:
        return words(scope) if callable(words) else words

    return Kind(lambda scope, word: exactly(what, word.text, known(scope), "value"), known)


def named(what: str, names: Callable[[Any], Iterable[str]]) -> Kind:
    """The name of a thing, which may be shortened as a fighter's may."""
    return Kind(
        lambda scope, word: pick(what, word.text, names(scope)),
        lambda scope: map(quote, names(scope)),
    )


TEXT = Kind(lambda _, word: word.text)
WORD = Kind(lambda _, word: word)
LABEL = Kind(lambda _, word: read_label(word.text))
POINT = Kind(_read_position)
