"""The lines above and below the panes: the title bar, messages and the footer."""

from collections.abc import Callable
from functools import partial

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, width_of, wrap_within
from screens.toolkit.keys import Hint, shown
from tracker.engine.views.elements import Span

PROMPT_ROWS = 2
MOST_MESSAGE_ROWS = 5


def draw_title_bar(canvas: Canvas, row: Box, name: str, about: str, middle: str, end: Span) -> None:
    about = "" if about in name else about
    right = canvas.write_right(row.right - 1, row.y, end.text, end.tone)
    wanted = width_of(name) + width_of(about) + 6
    start = min(max((row.width - width_of(middle)) // 2, wanted), right - width_of(middle) - 2)
    start = max(start, 14)
    room = start - 3
    x = canvas.write(row.x + 1, row.y, fit(name, max(room - width_of(about) - 3, 12)), "strong")
    canvas.write(x, row.y, f" · {about}" if about else "", "dim", start - x - 2)
    canvas.write(start, row.y, middle, "accent bold", right - start - 1)
    canvas.shade(row, "selected")


def draw_message(canvas: Canvas, prompt: Box, message: Span) -> None:
    """It takes the prompt's first line, and rises over the frame above if it is long.

    Where it would cover a question it stands above that, unless a list fills the screen.
    """
    lines = wrap_within(message.text, prompt.width - 2, MOST_MESSAGE_ROWS)
    top = prompt.y - len(lines) + 1
    for question in sorted(canvas.questions, key=lambda box: box.y, reverse=True):
        if top < question.bottom and question.y >= len(lines):
            top = question.y - len(lines)
    for y, text in enumerate(lines, top):
        canvas.clear(Box(0, y, canvas.box.width, 1))
        canvas.write(prompt.x + 2, y, text, message.tone)
    canvas.write(prompt.x, top, "!" if message.tone in ("bad", "warn") else "·", message.tone)


def draw_hint(canvas: Canvas, edge: Box, text: str) -> None:
    """In the foot of the frame, so that it hides neither whose turn it is nor what Enter does."""
    canvas.write(edge.x, edge.y, "─" * edge.width, "frame")
    canvas.write(edge.x + 1, edge.y, f" {text} ", "accent", edge.width - 2)


def draw_footer(
    canvas: Canvas, row: Box, hints: list[Hint], press: Callable[[str], object]
) -> None:
    """The last two hints always show; of the others, as many as fit."""
    hints = [hint for hint in hints if hint.key]
    while (
        len(hints) > 2 and sum(width_of(f"{shown(k)} {label}  ") for k, label in hints) > row.width
    ):
        del hints[-3]
    x = row.x + 1
    for key, label in hints:
        start = x
        x = canvas.write(x, row.y, shown(key), "accent bold")
        x = canvas.write(x, row.y, f" {label}", "dim")
        canvas.on_click(Box(start, row.y, x - start, 1), partial(press, key))
        x += 2
    canvas.shade(row, "band")
