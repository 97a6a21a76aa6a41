"""A command with blanks in it, which the screen shows as a small form."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote

NONE = "none"
SWITCH = ("on", "off")
_NEEDS_NO_QUOTES = re.compile(r"[\w.,:+*-]+")


class Blank(NamedTuple):
    """One value, chosen among `options` or else typed. `text` is what it opens on.

    With a `key` it is written `key=VALUE`. A switch is written as its key alone, if it is on.
    """

    title: str
    text: str = ""
    about: str = ""
    options: Sequence[str] = ()
    key: str = ""
    is_optional: bool = False  # Left out of the command when it is empty or `none`.
    is_list: bool = False  # Each of its words is a word of the command.
    is_several: bool = False  # It takes several of its options, with commas between.
    is_open: bool = False  # Its options are only suggestions.

    def words(self, text: str) -> list[str]:
        if self.options == SWITCH:
            return [self.key] if text == "on" else []
        if self.is_optional and text in ("", NONE):
            return []
        if not text:
            raise Refusal(f"{self.title} is not filled in", "syntax")
        values = text.split() if self.is_list else [text]
        words = [each if _NEEDS_NO_QUOTES.fullmatch(each) else quote(each) for each in values]
        return [f"{self.key}={word}" for word in words] if self.key else words


class CommandForm(NamedTuple):
    """Fill in a few values. They follow `start`, in their order, to make the command."""

    title: str
    start: str
    blanks: Sequence[Blank]

    def command(self, texts: Mapping[str, str] | None = None) -> str:
        """With these texts, by their blanks' titles. Any other blank stays as it opened."""
        words = [self.start]
        for blank in self.blanks:
            words += blank.words((texts or {}).get(blank.title, blank.text))
        return " ".join(words)
