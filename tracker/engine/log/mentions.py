"""Which fighters a line of text names."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_WORD = re.compile(r"\w+|\S")
_INSIDE_A_WORD = re.compile(r"(?<=\w)\w")


class Mention(NamedTuple):
    fighter_id: str
    start: int
    end: int


class Names:
    """Names by their first word, so that reading a line takes no longer in a crowd."""

    def __init__(self, names: Mapping[str, str]) -> None:
        """The names are given by fighter id."""
        self._ids = {name: fighter_id for fighter_id, name in names.items()}
        self._lengths: dict[str, set[int]] = {}
        for name in self._ids:
            if first := _WORD.match(name):
                self._lengths.setdefault(first[0], set()).add(len(name))

    def named_in(self, text: str) -> dict[str, str]:
        """The names that the text holds, by fighter id."""
        return {each.fighter_id: text[each.start : each.end] for each in self._mentions(text)}

    def reworded(self, text: str, names: Mapping[str, str]) -> str:
        """The text, with these fighters going by these names instead."""
        for fighter_id, start, end in reversed(list(self._mentions(text))):
            if fighter_id in names:
                text = text[:start] + names[fighter_id] + text[end:]
        return text

    def _mentions(self, text: str) -> Iterator[Mention]:
        """Whole words, and the longest name: "Gunman" is not Gun, nor "Guard 1" Guard."""
        read_to = 0
        for word in _WORD.finditer(text):
            if word.start() >= read_to and (mention := self._mention_at(text, word)):
                read_to = mention.end
                yield mention

    def _mention_at(self, text: str, word: re.Match[str]) -> Mention | None:
        for length in sorted(self._lengths.get(word[0], ()), reverse=True):
            start, end = word.start(), min(word.start() + length, len(text))
            fighter_id = self._ids.get(text[start:end])
            if fighter_id is not None and not _INSIDE_A_WORD.match(text, end):
                return Mention(fighter_id, start, end)
        return None
