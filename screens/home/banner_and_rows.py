"""The parts of the home screen: its banner, its welcome, and a saved fight's two lines."""

from datetime import UTC, datetime

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import width_of, wrap_line
from tracker.engine.text import counted
from tracker.engine.views.elements import Line, Span, line
from tracker.store.encounters.listing import ListedEncounter

LOGO = (
    "╷",
    "│   ╷   ╷ ╭───╮ ╭───╮ ╭───╮",
    "│   │   │ │   │ │   │ ├───╯",
    "╰── ╰───╯ ╵   ╵ ╰───┤ ╰────",
    "                ╰───╯",
)
MINUTE, HOUR, DAY = 60, 3600, 86400


def draw_banner(canvas: Canvas, box: Box) -> None:
    for y, text in enumerate(LOGO, box.y):
        canvas.write(box.x, y, text, "accent bold")
    # The last letter's tail runs on into a blade.
    x = box.x + len(LOGO[3])
    canvas.write(x, box.y + 3, "─" * (box.right - x - 1) + "▶", "accent")
    canvas.write(x + 3, box.y + 2, "A combat tracker for tabletop games", "dim")


def welcome(open_key: str, new_key: str, import_key: str) -> list[Line]:
    def key(text: str) -> Span:
        return Span(f"{text:<5}  ", "accent")

    return [
        line("No fights yet.", "strong"),
        [],
        [
            key(open_key),
            Span("Play a sample fight. It is ready to go, and each turn suggests a move."),
        ],
        [],
        [key(new_key), Span("Set up a fight of your own.")],
        [],
        [key(import_key), Span("Bring in your party from a spreadsheet.")],
        [],
        line("Every step is saved as you take it, so you can leave at any moment.", "dim"),
    ]


def draw_text(canvas: Canvas, box: Box, lines: list[Line]) -> None:
    wrapped = [part for each in lines for part in wrap_line(each, box.width)]
    canvas.write_lines(box, wrapped)


def draw_fight(canvas: Canvas, box: Box, listed: ListedEncounter, is_current: bool) -> None:
    header, x = listed.header, box.x + 2
    when = "cannot be opened" if listed.fault else ago(header.saved)
    right = canvas.write_right(box.right - 1, box.y, when, "bad" if listed.fault else "dim")
    canvas.write(x, box.y, listed.label, "strong" if is_current else "plain", right - x - 2)
    canvas.write_line(x, box.y + 1, _summary(listed, box.width - 3), box.width - 3)
    if is_current:
        canvas.write(box.x, box.y, "›", "accent bold")
        canvas.shade(box._replace(height=2), "selected")


def _summary(listed: ListedEncounter, width: int) -> Line:
    header = listed.header
    if listed.fault:
        return line(listed.short_fault, "warn")
    progress = Span(header.progress, "good" if header.phase == "fighting" else "dim")
    spans = [Span(f"{header.system} · ", "dim"), progress]
    if listed.is_copy:
        return [*spans, Span(" · ", "dim"), Span(f"a copy, at step {header.steps}", "warn")]
    who = fighters(listed)
    if width_of(f"{header.system} · {header.progress} · {who}") > width:
        who = counted(header.combatants, "fighter")
    return [*spans, Span(f" · {who}", "dim")]


def fighters(listed: ListedEncounter) -> str:
    header = listed.header
    names, more = ", ".join(header.names), header.combatants - len(header.names)
    if more > 0:
        return f"{names} and {more} more"
    return names or "nobody yet"


def ago(moment: datetime | None) -> str:
    if moment is None:
        return ""
    seconds = int((datetime.now(UTC) - moment).total_seconds())
    if not -MINUTE < seconds < 14 * DAY:
        return moment.date().isoformat()
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if seconds >= length:
            return f"{counted(seconds // length, unit)} ago"
    return "just now"
