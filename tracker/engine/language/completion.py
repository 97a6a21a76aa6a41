"""What could come next on the command line."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import offers
from tracker.engine.language.commands import Commands
from tracker.engine.language.words import split_line
from tracker.engine.text import unaccented


class Completion(NamedTuple):
    """Each word would replace whatever was typed after `stem`. `hint` is the command's help."""

    stem: str
    words: list[str]
    hint: str


def complete(
    line: str, scopes: Sequence[tuple[Commands, Any]], only: Collection[str] | None = None
) -> Completion:
    """`scopes` are the sets of commands, each with the thing that it acts on.

    `only` names the commands to offer, if not all are.
    """
    try:
        words = split_line(line)
    except Refusal:
        return Completion(line, [], "")
    partial = words.pop().raw if words and line.endswith(words[-1].raw) else ""
    stem = line[: len(line) - len(partial)]
    if words and words[0].raw.casefold() == "force":
        words = words[1:]
    found: list[str] = []
    hint = ""
    for commands, scope in scopes:
        for command in commands:
            if only is not None and command.name not in only:
                continue
            name = command.name.split()
            if len(words) < len(name) and [w.raw.casefold() for w in words] == name[: len(words)]:
                found.append(name[len(words)])
        chosen = commands.find(words) if words else None
        if chosen and (only is None or chosen.name in only):
            hint = f"{chosen.usage}: {chosen.about}"
            found += offers(chosen.arguments, words[chosen.name.count(" ") + 1 :], scope)
    wanted = unaccented(partial).replace('"', "")
    fitting = [word for word in found if unaccented(word).replace('"', "").startswith(wanted)]
    return Completion(stem, list(dict.fromkeys(fitting)), hint)
