"""Small helpers for words that people type and read."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from anyascii import anyascii

from tracker.engine.errors import Code, Refusal

# Control characters, lone surrogates, line separators and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_ACCENT = re.compile("[\u0300-\u036f]")
_OTHER_LATIN = re.compile("[\u00df-\u024f]")  # Letters such as ø and æ, which do not decompose.
_JOINER = re.compile(r"(?<=[^\W\d])[-_](?=[^\W\d])")


def printable(text: str) -> str:
    """The text with anything that could steer a terminal replaced."""
    return _UNPRINTABLE.sub("\ufffd", text)


def require_printable(text: str) -> str:
    if found := _UNPRINTABLE.search(text):
        raise Refusal(f"Text cannot hold the control character U+{ord(found[0]):04X}", "syntax")
    return text


def fold(text: str) -> str:
    """The form in which names are compared: no letter case and no spaces."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def unaccented(text: str) -> str:
    """As `fold`, and as a keyboard without accents would type it: 'Zoë' and 'Łukasz' in ASCII."""
    if text.isascii():
        return fold(text)
    letters = _ACCENT.sub("", unicodedata.normalize("NFD", fold(text)))
    return _OTHER_LATIN.sub(lambda letter: anyascii(letter[0]), letters)


def unpunctuated(text: str) -> str:
    """As `unaccented`, and without what joins words: "Free Runner" and `free-runner` agree."""
    return _JOINER.sub("", unaccented(text))


def spelled_as(word: str, known: Iterable[str]) -> str | None:
    """The one known word that this is, however it is capitalised, accented or joined."""
    names = list(known)
    for form in (fold, unaccented, unpunctuated):
        alike = [name for name in names if form(name) == form(word)]
        if len(alike) == 1 or (alike and form is fold):
            return alike[0]
    return None


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it is taken."""
    folded = set(map(fold, taken))
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if fold(each) not in folded)


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def listing(words: Iterable[str], last: str = "and") -> str:
    """'a, b and c'."""
    items = list(words)
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def names_or(names: Sequence[str], instead: str, most: int = 3) -> str:
    """A listing of the names, or other words if there are too many to read."""
    return listing(names) if len(names) <= most else instead


def counted(number: int, one: str, many: str = "") -> str:
    """'1 die', '2 dice'."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def unknown(what: str, word: str, known: Iterable[str], code: Code = "name") -> Refusal:
    """The refusal for a word we do not know, with the nearest one that we do."""
    by_fold = {fold(name): name for name in known}
    message = f'Unknown {what} "{shorten(word)}"'
    if near := difflib.get_close_matches(fold(word), by_fold, n=1, cutoff=0.5):
        message += f'; did you mean "{by_fold[near[0]]}"?'
    elif 0 < len(by_fold) <= 12:
        message += f"; choose {listing(by_fold.values(), 'or')}"
    return Refusal(message, code)


def pick(what: str, word: str, known: Iterable[str], code: Code = "name") -> str:
    """The known name that the word means: an exact one, or else the only one it begins.

    Accents and hyphens are passed over only when nothing fits with them.
    """
    names = list(known)
    if word in names:
        return word
    matches = _meant(word, names, fold) or _meant(word, names, unaccented)
    matches = matches or _meant(word, names, unpunctuated)
    if not matches:
        raise unknown(what, word, names, code)
    if len(matches) > 1:
        shown = matches if len(matches) <= 6 else [*matches[:5], f"{len(matches) - 5} others"]
        raise Refusal(f'"{word}" could mean {listing(shown, "or")}', code)
    return matches[0]


def _meant(word: str, names: list[str], form: Callable[[str], str]) -> list[str]:
    wanted = form(word)
    same = [name for name in names if form(name) == wanted]
    if same or not wanted:
        return same
    return [name for name in names if form(name).startswith(wanted)]


def exactly(what: str, word: str, known: Iterable[str], code: Code = "name") -> str:
    """The known word, in any letter case, with or without its accents and hyphens.

    Commands and keys are never shortened: adding one later would break a script that did so.
    """
    names = list(known)
    if word in names:
        return word
    if (found := spelled_as(word, names)) is not None:
        return found
    raise unknown(what, word, names, code)
