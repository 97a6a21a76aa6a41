"""Text measured in terminal cells. Everything shown passes through here, as text and no more."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import get_character_cell_size

from tracker.engine.text import printable
from tracker.engine.views.elements import Line, Span

# Terminals disagree on the width of whatever these join or restyle, which would skew columns.
_UNSTEADY = dict.fromkeys(map(ord, "\u200d\ufe0e\ufe0f"))


@lru_cache(maxsize=4096)
def cells_of(text: str) -> tuple[str, ...]:
    """A string for each cell. A wide character is followed by an empty one."""
    text = printable(text)
    if text.isascii():
        return tuple(text)
    cells: list[str] = []
    for character in unicodedata.normalize("NFC", text).translate(_UNSTEADY):
        size = get_character_cell_size(character)
        if size:
            cells += [character, ""][:size]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return tuple(cells)


def width_of(text: str) -> int:
    return len(cells_of(text))


def line_width(line: Line) -> int:
    return sum(width_of(span.text) for span in line)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def fit(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    cells = cells_of(text)
    if len(cells) <= width:
        return text
    if width < 1:
        return ""
    end = width - 1 if cells[width - 1] else width - 2
    return "".join(cells[:end]).rstrip() + "…"


def fit_name(name: str, width: int) -> str:
    """A name cut short in the middle, since the number at its end is what tells copies apart."""
    stem, _, number = name.rpartition(" ")
    if width_of(name) <= width or not number.isdigit() or len(number) + 2 > width:
        return fit(name, width)
    return fit(stem, width - len(number)) + number


def wrap(text: str, width: int) -> list[str]:
    """Lines no wider than this, broken at spaces, and rather between a list's items than in one."""
    cells, lines = list(cells_of(text)), []
    width = max(width, 2)
    while len(cells) > width:
        spaces = [index for index in range(1, width + 1) if cells[index] == " "]
        between = [index for index in spaces if cells[index - 1] == "·" and index > width // 2]
        if spaces:
            end = (between or spaces)[-1]
            del cells[end]
        else:
            end = width - 1 if cells[width] == "" else width  # Not within a wide character.
        lines.append("".join(cells[:end]))
        cells = cells[end:]
    return [*lines, "".join(cells)]


def wrap_within(text: str, width: int, rows: int) -> list[str]:
    """As `wrap`, in at most so many rows. An ellipsis shows that there was more."""
    lines = wrap(text, width)
    if len(lines) <= rows:
        return lines
    return [*lines[: rows - 1], fit(" ".join(lines[rows - 1 :]), width)]


def wrap_line(line: Line, width: int) -> list[Line]:
    """As `wrap`, keeping each span's tone. A first span padded to a column hangs in the margin."""
    if line_width(line) <= width:
        return [line]
    margin = width_of(line[0].text)
    if len(line) > 1 and line[0].text.endswith("  ") and margin < width // 2:
        first, *rest = wrap_line(line[1:], width - margin)
        return [[line[0], *first], *([Span(" " * margin), *each] for each in rest)]
    toned = [(cell, span.tone) for span in line for cell in cells_of(span.text)]
    lines: list[Line] = []
    for part in wrap("".join(cell for cell, _ in toned), width):
        size = width_of(part)
        runs = groupby(toned[:size], key=itemgetter(1))
        lines.append([Span("".join(cell for cell, _ in run), tone) for tone, run in runs])
        toned = toned[size:]
        if toned and toned[0][0] == " ":
            toned = toned[1:]
    return lines
