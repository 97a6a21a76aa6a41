"""Splitting a line into words, and writing a name so that it reads back as itself."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.text import require_printable

_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+|"')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_PLAIN = re.compile(r"[^\W\d][\w'-]*")


class Word(NamedTuple):
    """A word as typed, its quotes still on: inside them, no character has a meaning."""

    raw: str

    @property
    def text(self) -> str:
        if '"' not in self.raw:
            return self.raw
        if self.raw.count('"') == 2:
            return self.raw.replace('"', "")
        return _QUOTED.sub(lambda quoted: quoted[1].replace('""', '"'), self.raw)

    def split(self, mark: str, most: int = -1) -> list["Word"]:
        """The parts between marks that stand outside quotes."""
        if '"' not in self.raw:
            return [Word(part) for part in self.raw.split(mark, most)]
        parts: list[Word] = []
        start, quoted = 0, False
        for index, character in enumerate(self.raw):
            if character == '"':
                quoted = not quoted
            elif character == mark and not quoted and len(parts) != most:
                parts.append(Word(self.raw[start:index]))
                start = index + 1
        return [*parts, Word(self.raw[start:])]

    def has(self, mark: str) -> bool:
        return mark in self.raw and ('"' not in self.raw or len(self.split(mark, 1)) > 1)


def split_line(line: str) -> list[Word]:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"A command can be at most {limits.LINE_LENGTH:,} characters long", "syntax")
    words = []
    for raw in _WORD.findall(line):
        if raw.startswith("#"):
            break
        if raw == '"':
            raise Refusal('A quote is never closed; write "" inside quotes for the mark', "syntax")
        words.append(Word(require_printable(raw)))
    return words


def join_words(words: list[Word]) -> str:
    return " ".join(word.raw for word in words)


@lru_cache(maxsize=1024)  # The autopilot names the same few fighters in every command.
def quote(text: str) -> str:
    """The text as one literal word of a command."""
    if _PLAIN.fullmatch(text):
        return text
    doubled = text.replace('"', '""')
    return f'"{doubled}"'
