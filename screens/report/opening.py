"""The write-up's opening: how each side stands, and the moments that decided the fight."""

from screens.toolkit.drawing.cells import line_width, wrap_line
from tracker.analysis.key_moments import KeyMoment
from tracker.analysis.writeup import WriteUp
from tracker.engine.views.elements import Line, Span


def opening_lines(written: WriteUp, width: int, most: int) -> list[Line]:
    """Each moment is told in full if there is room for all of them so, and else in brief."""
    tally = wrap_line([Span(" · ".join(written.tally))], width)
    stamps = max((len(each.when) for each in written.moments), default=0)
    forms = [
        [_moment(each, stamps, each.text, each.title) for each in written.moments],
        [_moment(each, stamps, each.brief, each.title) for each in written.moments],
        [_moment(each, stamps, each.brief, "") for each in written.moments],
    ]
    for moments in forms:
        wrapped = [part for each in moments for part in wrap_line(each, width)]
        if len(tally) + len(wrapped) <= most:
            return [*tally, *wrapped]
    # What is cut short keeps its end, which says who fell.
    last = [_moment(each, stamps, each.lines[-1], each.title) for each in written.moments]
    fitting = [a if line_width(a) <= width else b for a, b in zip(forms[-1], last, strict=True)]
    return [*tally[: max(1, most - len(fitting))], *fitting][:most]


def _moment(moment: KeyMoment, stamps: int, text: str, title: str) -> Line:
    heading = [Span(f"{title}: ", "strong")] if title else []
    return [Span(f"{moment.when:<{stamps}}  ", "dim"), *heading, Span(text)]
