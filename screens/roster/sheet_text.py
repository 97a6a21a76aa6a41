"""What a sheet comes to, in words: for the list's preview and for the form."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, line_width, padded, width_of, wrap_line
from tracker.engine.fighters.sheets import as_text
from tracker.engine.numbers import figure
from tracker.engine.views.elements import Line, Span, line
from tracker.store.roster.sheet_preview import SheetPreview, SheetPreviewer

WIDEST_VALUE = 10
GAP = "   "


def fault_lines(preview: SheetPreview) -> list[Line]:
    faults = [message for key, message in preview.errors.items() if key != "name"]
    return [[Span("!  ", "bad"), Span(fault, "bad")] for fault in faults]


def warning_lines(preview: SheetPreview) -> list[Line]:
    return [[Span("!  ", "warn"), Span(warning, "warn")] for warning in preview.warnings]


def derived_lines(preview: SheetPreview, width: int) -> list[Line]:
    """In as many columns as fit. A value that only repeats its field is left out."""
    news = {key: value for key, value in preview.derived.items() if value != preview.sheet.get(key)}
    pairs = list(_flattened("", news))
    if not pairs:
        return []
    values = min(max(width_of(value) for _, value in pairs), WIDEST_VALUE)
    names = min(max(width_of(name) for name, _ in pairs), width - values - 2)
    cells = [
        [Span(_cell(name, names) + "  ", "dim"), Span(_cell(value, values)), Span(GAP)]
        for name, value in pairs
    ]
    columns = max(1, (width + len(GAP)) // line_width(cells[0]))
    rows = math.ceil(len(cells) / columns)
    return [[span for cell in cells[row::rows] for span in cell][:-1] for row in range(rows)]


def _cell(text: str, width: int) -> str:
    return padded(fit(text, width), width)


def _flattened(prefix: str, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        label = f"{prefix}{name.replace('_', ' ')}"
        if isinstance(value, Mapping):
            yield from _flattened(f"{label}: ", value)
        else:
            yield label, _briefly(value)


def given_lines(previewer: SheetPreviewer, preview: SheetPreview, width: int) -> list[Line]:
    """Whatever sets this sheet apart from a blank one. No value is parted from its title."""
    lines: list[Line] = []
    for key, value in preview.keys.items():
        if key in ("player", "side") or value == previewer.defaults[key] or is_record_list(value):
            continue
        pair = [Span(f"{previewer.keys[key].title} ", "dim"), Span(_briefly(value))]
        if lines and line_width(longer := [*lines[-1], Span(GAP), *pair]) <= width:
            lines[-1] = longer
        else:
            lines.append(pair)
    return lines


def _briefly(value: Any) -> str:
    return figure(value, 2) if isinstance(value, float) else as_text(value)


def is_record_list(value: Any) -> bool:
    """Such as wounds, which a fight writes and which no line of text could hold."""
    return isinstance(value, list) and any(isinstance(item, Mapping) for item in value)


def draw_sections(canvas: Canvas, box: Box, sections: list[list[Line]]) -> None:
    """A blank line between each two, and an ellipsis where there is no room for more."""
    lines = [each for section in sections if section for each in [[], *section]][1:]
    wrapped = [part for each in lines for part in wrap_line(each, box.width)]
    if len(wrapped) > box.height:
        wrapped[box.height - 1 :] = [line("…", "dim")]
    canvas.write_lines(box, wrapped)
