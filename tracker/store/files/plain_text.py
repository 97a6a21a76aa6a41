"""Reading text, TOML and JSON as editors and spreadsheets really save them."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.text import require_printable, shorten
from tracker.store.files.encodings import MULTIBYTE, WESTERN, decoded_as

DEEPEST = 20
TOO_DEEP = f"It is nested more than {DEEPEST} deep"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What is copied from a chat or a manual comes between these.
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
# tomllib takes time by the square of a key's parts, so a long key is refused before it is parsed.
_LONG_KEY = re.compile(rf"""(?:^|[{{,])[ \t\[]*+(?:[\w"' -]++\.){{{DEEPEST}}}""", re.MULTILINE)


def wide_encoding(start: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a file with this start is in, if it is in one."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # With no mark, Latin letters give UTF-16 away: every other byte is zero.
    even, odd = start[0:200:2], start[1:200:2]
    if odd.count(0) * 2 > len(odd):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) * 2 > len(even) else None


def decode_line(line: bytes, otherwise: str = WESTERN) -> str:
    """UTF-8, or else the other. Files that were pasted together hold lines of both."""
    with suppress(UnicodeDecodeError):
        return line.decode()
    return line.decode(otherwise, errors="replace")


def tidied(text: str) -> str:
    """The text without the unseen marks that editors and pasting leave in it."""
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u200e\u200f\u2060\x1a]", "", text))


def decode(content: bytes, encoding: str | None = None, guess: str | None = None) -> str:
    """`encoding` is the user's word, and a `guess` is only for what is not Unicode."""
    if encoding:
        text = decoded_as(content, encoding)
    elif guess in MULTIBYTE:
        text = content.decode(guess, errors="replace")  # A short line may pass for UTF-8.
    elif encoding := wide_encoding(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            raise Refusal(f"It begins as {encoding.upper()} text, but is not", "value") from None
    else:
        text = "".join(decode_line(line, guess or WESTERN) for line in content.splitlines(True))
    if "\0" in text.rstrip("\0"):
        raise Refusal("It is not a text file", "value")
    text = tidied(re.sub(r"\r{1,2}\n|\r", "\n", text.rstrip("\0")))
    return _FENCE.sub("", text)


def read_toml(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise Refusal(TOO_DEEP, "value")
    try:
        # No-break spaces come with text that was copied from a web page.
        document = tomllib.loads(text.replace("\xa0", " "))
    except RecursionError:
        raise Refusal(TOO_DEEP, "value") from None
    except ValueError as error:
        raise Refusal(f"It is not TOML: {error}{_quoted_line(text, error)}", "syntax") from None
    require_shallow(document)
    return document


def _quoted_line(text: str, error: ValueError) -> str:
    """The line at fault, which shows the key, and what to do about the commonest slips."""
    if not (found := re.search(r"at line (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip()
    hint = ""
    if re.search("[“”‘’]", line):
        hint = '; use plain " quotes'
    elif re.search(r"=\s*-?\d+,\d+$", line):
        hint = "; write decimals with a point"
    elif re.search(r"=\s*[^\W\d]", line):
        hint = "; put words in quotes, and write switches as true or false"
    return f": {shorten(line)}{hint}"


def require_shallow(value: Any, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth >= DEEPEST:
            raise Refusal(TOO_DEEP, "value")
        for inner in value.values() if isinstance(value, dict) else value:
            require_shallow(inner, depth + 1)


def require_tame(value: Any) -> None:
    """Refuse control characters and vast numbers anywhere in plain data, naming the key."""
    require_shallow(value)
    for path, leaf in _leaves(value, ()):
        try:
            for text in (*path, leaf) if isinstance(leaf, str) else path:
                require_printable(text)
            if isinstance(leaf, int | float) and not abs(leaf) <= limits.NUMBER:
                raise Refusal(f"A number must be finite, and within {limits.NUMBER:,} of 0")
        except Refusal as fault:
            where = f"{'.'.join(path)}: " if path else ""
            raise Refusal(where + fault.message, "value") from None


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict | list) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, (*path, str(key)))
    else:
        yield path, value
