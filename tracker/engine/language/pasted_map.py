"""Writing a pasted drawing as a `map` command."""

import re
import textwrap

from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote

LEGEND = re.compile(r"\s*(\S)\s*[=:]\s*([^\W\d][\w '’-]*)")


def map_command(text: str) -> str:
    """The command for a pasted map. Lines such as `g = Guard` are its legend."""
    lines = [line.expandtabs().replace("\xa0", " ").rstrip() for line in text.splitlines()]
    lines = [line for line in lines if not line.lstrip().startswith("```")]
    legend = [found for line in lines if (found := LEGEND.fullmatch(line))]
    drawing = "\n".join(line for line in lines if not LEGEND.fullmatch(line))
    rows = textwrap.dedent(drawing).strip("\n").splitlines()
    if not rows:
        raise Refusal("The map has no rows", "value")
    meanings = [f"{quote(found[1])}={quote(found[2])}" for found in legend]
    return " ".join(["map", *map(quote, rows), *meanings])
