"""The write-up as HTML. It is written here and not by a script, so that it shows without one."""

import html
from collections.abc import Iterator, Mapping, Sequence

from tracker.analysis.export.markdown import LUCK_EXPLAINED
from tracker.analysis.export.page_frames import kind_of
from tracker.analysis.key_moments import Told
from tracker.analysis.writeup import WriteUp
from tracker.engine.log.story import fold_moves
from tracker.engine.text import printable


def summary(name: str, story: WriteUp, first_step: int) -> Iterator[str]:
    """`first_step` is the number that the page gives to the write-up's step 0."""
    yield f"<h1>{as_text(name)}</h1>"
    yield f'<p id="outcome">{as_text(story.outcome)}</p>'
    yield from (f"<p>{as_text(side)}</p>" for side in story.tally)
    if story.moments:
        yield '<h2>Turning points</h2><ol id="moments">'
        for moment in story.moments:
            title = f"<b>{as_text(moment.title)}.</b> " if moment.title else ""
            yield _link(first_step + moment.step, moment.when, title + as_text(moment.text))
        yield "</ol>"
    if story.exits:
        yield '<h2>Who fell or left</h2><ol id="exits">'
        for each in story.exits:
            told = f'<b class="{kind_of(each.status)}">{as_text(each.text)}</b>'
            side = f"<small>{as_text(each.side)}</small>"
            yield _link(first_step + each.step, each.when, f"{told} {side}")
        yield "</ol>"
    if story.characters:
        yield from _characters(story)


def plain_log(told: Sequence[Told], names: Mapping[str, str], unit: str | None) -> Iterator[str]:
    """The log with its movement folded, for a reader who has no replay."""
    yield "<h2>Log</h2><ol>"
    for entry in fold_moves([each.entry for each in told], names, unit):
        yield f"<li><time>{as_text(entry.when)}</time> {as_text(entry.text)}</li>"
    yield "</ol>"


def as_text(text: str) -> str:
    """Written so that a browser shows it as it is."""
    return html.escape(printable(text))


def _link(step: int, when: str, markup: str) -> str:
    return f'<li><a href="#{step}"><time>{as_text(when)}</time><span>{markup}</span></a></li>'


def _characters(story: WriteUp) -> Iterator[str]:
    yield '<h2>Fighters</h2><div class="scrolls"><table id="characters">'
    headings, rows = story.fighter_table()
    yield f"<tr>{''.join(f'<th>{heading}</th>' for heading in headings)}</tr>"
    yield from (_row(headings, row) for row in rows)
    yield "</table></div>"
    if story.has_luck:
        yield f"<p><small>{LUCK_EXPLAINED}</small></p>"


def _row(headings: Sequence[str], texts: Sequence[str]) -> str:
    """Each cell knows its heading, since a phone shows a row as a paragraph."""
    cells = zip(headings, map(as_text, texts), strict=True)
    row = "".join(f'<td data-heading="{heading}">{text}</td>' for heading, text in cells)
    return f"<tr>{row}</tr>"
