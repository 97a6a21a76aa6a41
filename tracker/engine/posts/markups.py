"""A post in Markdown or BBCode. Names and other people's words stay text in both."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tracker.engine.markdown import plain
from tracker.engine.posts.contents import Section
from tracker.engine.text import printable

# Forums share no escape, and some strip invisible characters, so brackets become wide ones.
_WIDE_BRACKETS = str.maketrans("[]", "\uff3b\uff3d")


def _markdown(section: Section) -> Iterator[str]:
    yield from (f"**{plain(section.heading)}**", "")
    for bullet in section.bullets:
        yield f"- {plain(bullet.text)}"
        yield from (f"    - {plain(detail)}" for detail in bullet.details)


def _bbcode(section: Section) -> Iterator[str]:
    yield from (f"[b]{_without_tags(section.heading)}[/b]", "[list]")
    for bullet in section.bullets:
        yield f"[*]{_without_tags(bullet.text)}"
        yield from (f"[i]{_without_tags(detail)}[/i]" for detail in bullet.details)
    yield "[/list]"


def _without_tags(text: str) -> str:
    return printable(text).translate(_WIDE_BRACKETS)


class Markup(NamedTuple):
    title: str
    suffix: str
    lines_of: Callable[[Section], Iterator[str]]

    def write(self, sections: Sequence[Section]) -> str:
        return "\n\n".join("\n".join(self.lines_of(section)) for section in sections)


MARKUPS = {"md": Markup("Markdown", "md", _markdown), "bbcode": Markup("BBCode", "txt", _bbcode)}
