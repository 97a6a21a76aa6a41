"""Text written so that Markdown shows it as it is, with no more escapes than that takes."""

import re
from collections.abc import Sequence

from tracker.engine.text import printable

_MARKUP = re.compile(
    r"""
    [\\`\[~$] | (?<!\ )\* | \*(?!\ ) | (?<![^\W_])_ | _(?![^\W_])  # Emphasis, code, links, maths.
    | ^[>\#] | ^-(?![0-9]) | ^\+(?=\s|$) | (?<=[\s\#])\#(?=\#*$)   # Quotes, headings and lists.
    | :(?=/|[^\W\d]|[\w+-]+:) | @(?=\w)                            # Links, emoji and mentions.
    | (?<=www)\. | (?<=\w)\.(?=[^\W\d]{2,4}(?![^\W_]))             # Bare addresses.
    | \#(?=[^\W\d]) | \^(?=\S) | \{ | (?<==)= | (?<=%)%            # What wikis add.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])(?=\s|$)")
# Not every Markdown takes a backslash before these two.
_ENTITY, _TAG = re.compile(r"&(?=#?\w+;)"), re.compile(r"<(?=\S)")


def plain(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", _ENTITY.sub("&amp;", printable(text).strip()))
    return _TAG.sub("&lt;", _LIST_NUMBER.sub(r"\1\\\2", text))


def table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    first, *rest = (f"| {' | '.join(map(_cell, row))} |" for row in [heading, *rows])
    return [first, "|" + "---|" * len(heading), *rest]


def _cell(text: str) -> str:
    return plain(text).replace("|", "\\|")


def code_block(lines: Sequence[str]) -> list[str]:
    longest = max(map(len, re.findall("`+", "\n".join(lines))), default=0)
    fence = "`" * max(3, longest + 1)
    return [fence, *lines, fence]


def code(character: str) -> str:
    return "`` ` ``" if character == "`" else f"`{character}`"
