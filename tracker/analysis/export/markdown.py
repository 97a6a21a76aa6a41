"""The fight as Markdown, for a campaign wiki."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence

from tracker.analysis.export.source import ExportSource
from tracker.analysis.recording import LineOfPlay, Recording, View
from tracker.analysis.report import report_on
from tracker.engine.log.entries import Fell
from tracker.engine.log.story import round_of
from tracker.engine.progress import counting
from tracker.engine.text import printable

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]{}|~#$^=@]          # Emphasis, links, tables, and what wikis add: maths, mentions.
    | (?<=\S):(?=\S) | :(?=\w)    # Bare addresses, and emoji.
    | (?<=www)\. | (?<=%)%
    | ^[-+](?![0-9]) | (?<=[0-9])[.)](?=\s|$)  # Lists.
    """,
    re.VERBOSE | re.IGNORECASE,
)


def as_markdown(source: ExportSource) -> str:
    recording = source.recording()
    view = recording.view(recording.last)
    board = view.board
    about = " · ".join(filter(None, [board.system, board.verdict or board.clock, board.scene]))
    lines = [f"# {_plain(source.name)}", "", _plain(about)]
    if board.tokens:
        lines += ["", "## Fighters", "", *_fighters(view)]
    if isinstance(recording, LineOfPlay) and (report := report_on(recording)).fighters:
        rows = [[record.name, *record.figures().values()] for record in report.fighters]
        lines += ["", "## Attacks and luck", ""]
        lines += _table(["Fighter", *report.fighters[0].figures()], rows)
        if harmed := [record for record in report.fighters if record.wounds]:
            lines += ["", "## Wounds", ""]
            lines += [f"- {_plain(': '.join([e.name, '; '.join(e.wounds)]))}" for e in harmed]
    return "\n".join([*lines, *_log(recording, board.verdict, source.bookmarks()), ""])


def _fighters(view: View) -> list[str]:
    board, rows = view.board, []
    for token in sorted(board.tokens, key=lambda token: (token.side, token.name)):
        gauges = [gauge.text for gauge in view.row(token.id, 10).gauges]
        state = ", ".join([token.status, *token.conditions])
        rows.append([token.name, token.side, state, *(gauges or [""] * len(board.columns))])
    return _table(["Fighter", "Side", "State", *(column.label for column in board.columns)], rows)


def _table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    first, *rest = (f"| {' | '.join(map(_plain, row))} |" for row in [heading, *rows])
    return [first, "|" + "---|" * len(heading), *rest]


def _log(recording: Recording, verdict: str, bookmarks: Mapping[int, str]) -> Iterator[str]:
    current = None
    for position in counting(range(recording.last + 1), "step"):
        for entry in recording.entries(position):
            number = round_of(entry) or current or min(1, recording.moment(position).round)
            # The clock may have moved on after the last blow, to a round that nobody fought.
            if number != current and (current is None or entry.text != verdict):
                yield from ["", f"## Round {number}" if number else "## Setting up", ""]
                current = number
            text = _plain(entry.text)
            text = f"**{text}**" if isinstance(entry.event, Fell) else text
            # A stamp that gives only the round would repeat the heading.
            yield f"- *{_plain(entry.when)}* {text}" if " " in entry.when.strip() else f"- {text}"
        if comment := bookmarks.get(position):
            yield f"- ◆ {_plain(comment)}"


def _plain(text: str) -> str:
    """The text, written so that Markdown shows it as it is."""
    return html.escape(_MARKUP.sub(r"\\\g<0>", printable(text).strip()), quote=False)
