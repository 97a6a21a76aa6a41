"""The seats: who plays whom and who is there, with each one's link, and the table's settings."""

from functools import partial

from textual.geometry import Size

from screens.fight.seats import editing
from screens.fight.seats.help import show_help
from screens.fight.seats.hosted_fight import HostedFight
from screens.fight.seats.large_code import LargeCode
from screens.fight.seats.prompt import awaited
from screens.fight.seats.rows import Row, first_place, place_of, rows_of
from screens.toolkit.drawing.ascii import is_ascii_mode
from screens.toolkit.drawing.borders import draw_frames, draw_title, scroll_note
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import wrap
from screens.toolkit.drawing.qr_code import LEAST_MARGIN, QrCode
from screens.toolkit.keys import Hint
from screens.toolkit.modes.mode import Mode, ModeArea, moved, scrolled
from tracker.engine.errors import Refusal
from tracker.engine.views.elements import Span, line

# Of the longest link's code, with its margin and its frame.
SMALL_CODE_WIDTH = 39
LARGE_CODE = Size(76, 35)
LEAST_LIST_WIDTH = 42
WIDEST_ROW = 64


def open_seats(hosted: HostedFight) -> None:
    """Start the host, unless these seats have one, and show them."""
    screen = hosted.screen

    def show() -> None:
        if hosted.status is None:
            hosted.start()
        screen.close_all()
        screen.open(SeatList(hosted))

    hosted.read()
    if hosted.status is None and (other := screen.lunge.host) and other.is_running:
        note = "Another fight's players are seated, and would be cut off."
        editing.ask(hosted, "Host this fight instead?", "host this one", note, show)
    else:
        show()


class SeatList(Mode):
    def __init__(self, hosted: HostedFight) -> None:
        super().__init__(hosted.screen)
        self.hosted = hosted
        self.top = 0
        self._move_to(first_place(rows_of(hosted), hosted.joined))

    def _move_to(self, index: int) -> None:
        self.index, self.row = index, rows_of(self.hosted)[index]

    def _rows(self) -> list[Row]:
        """As they are now. The cursor keeps to its row, whatever has come or gone above it."""
        rows = rows_of(self.hosted)
        self.index = place_of(self.row, rows, self.index)
        self.row = rows[self.index]
        return rows

    # Keys

    def press(self, key: str) -> bool:
        key = {"tab": "down", "shift+tab": "up"}.get(key, key)
        rows = self._rows()
        if key in ("escape", "backspace", "q", self.screen.key_for("seats")):
            self.screen.close()
        elif (index := moved(self.index, key, len(rows))) is not None:
            self._move_to(index)
        elif key in (self.screen.key_for("help"), "f1"):
            show_help(self.hosted.screen, rows)
        elif key == "enter":
            self.row.enter()
        elif keyed := next((each for each in rows if each.key == key), None):
            keyed.enter()
        else:
            self._press_on_a_seat(key)
        return True

    def _press_on_a_seat(self, key: str) -> None:
        row, hosted = self.row, self.hosted
        if key in ("c", self.screen.key_for("copy_line")):
            self.screen.app.copy_to_clipboard(self._linked().link)
            upshot = f"Copied {row.link_name}. If it will not paste, select it below"
            self.screen.say(upshot, "good")
        elif key == "z":
            self._enlarge()
        elif key == "r":
            editing.renew(hosted, self._linked().player)
        elif key in ("x", "delete") and row.player:
            editing.take_away(hosted, row.player)
        elif key == "e" and row.player:
            editing.rename(hosted, row.player)

    def _linked(self) -> Row:
        if self.hosted.status is None:
            raise Refusal("There are no links while no host is running; h starts one")
        if not self.row.link:
            raise Refusal("Move to a seat first")
        return self.row

    def _enlarge(self) -> None:
        row = self._linked()
        self.screen.open(LargeCode(self.screen, row.link_name, row.link))

    def _click(self, index: int) -> None:
        """A first click on a seat only shows its code."""
        was_there = index == self.index
        self._move_to(index)
        if was_there or not self.row.link:
            self.row.enter()

    def hints(self) -> list[Hint]:
        row = self.row
        hints = (
            [Hint("enter", "edit")] if row.player else [Hint("↑↓", "move"), Hint("enter", "choose")]
        )
        if row.link:
            hints += [Hint("c", "copy"), Hint("z", "zoom"), Hint("r", "renew")]
        if row.player:
            hints += [Hint("x", "revoke"), Hint("e", "name")]
        return [*hints, Hint(self.screen.key_for("help"), "help"), Hint("escape", "close")]

    # Drawing

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        whole = Box(0, 0, canvas.box.width, room.prompt.y)
        canvas.clear(whole)
        canvas.on_click(whole, lambda: None)
        canvas.wheels.append((whole, lambda step: self.press("down" if step > 0 else "up")))
        has_room = whole.width >= LEAST_LIST_WIDTH + LARGE_CODE.width
        is_large = has_room and whole.height >= LARGE_CODE.height
        code_width = LARGE_CODE.width if is_large else SMALL_CODE_WIDTH
        listed, coded = whole.side_by_side(whole.width + 1 - code_width)
        draw_frames(canvas, [listed, coded], "accent")
        self._paint_rows(canvas, listed)
        self._paint_code(canvas, coded)
        self._paint_prompt(canvas, room.prompt)

    def _paint_rows(self, canvas: Canvas, box: Box) -> None:
        rows, inside = self._rows(), box.inset(1, 1)
        # A blank line stands above the settings, and the last two say who is awaited.
        room = inside.height - 3
        self.top = scrolled(self.top, self.index, len(rows), room)
        unseen = scroll_note(self.top, max(0, len(rows) - self.top - room))
        draw_title(canvas, box, "Seats", "accent bold", unseen)
        for place, index in enumerate(range(len(rows))[self.top : self.top + room]):
            gap = 1 if rows[index].is_a_setting else 0
            self._paint_row(canvas, inside.row(place + gap), rows[index], index)
        canvas.write_line(inside.x + 1, inside.bottom - 1, self._waiting(), inside.width - 2)

    def _paint_row(self, canvas: Canvas, box: Box, row: Row, index: int) -> None:
        box = box._replace(width=min(box.width, WIDEST_ROW))
        canvas.write(box.x, box.y, "›" if index == self.index else " ", "accent")
        canvas.write(box.x + 1, box.y, "▶" if row.is_awaited else row.key, "accent bold")
        end = canvas.write_right(box.right - 1, box.y, row.state.text, row.state.tone) - 1
        x = canvas.write(box.x + 3, box.y, row.label, "plain", end - box.x - 3) + 2
        if row.detail and end - x > 1:
            canvas.write(x, box.y, row.detail, "dim", end - x)
        if index == self.index:
            canvas.shade(box, "selected")
        canvas.on_click(box, partial(self._click, index))

    def _waiting(self) -> list[Span]:
        hosted, fight = self.hosted, self.hosted.table.fight
        if hosted.requests:
            return [Span(f"{hosted.requests[0].player} is asking you something", "warn")]
        if fight.state.phase != "fighting" or fight.decided:
            return [Span("The fight is not under way", "dim")]
        return [Span(f"Waiting for {awaited(hosted) or 'you'}", "strong")]

    def _paint_code(self, canvas: Canvas, box: Box) -> None:
        row, inside, status = self.row, box.inset(1, 1), self.hosted.status
        if not (row.link and status):
            _paint_words(canvas, inside, row.note)
            return
        draw_title(canvas, box, row.link_name, "accent bold")
        code = QrCode(row.link, self.screen.lunge.colour_theme)
        if code.fits_in_spaces(inside):
            code.draw_in_spaces(canvas, inside)
        elif is_ascii_mode():
            _paint_words(canvas, inside, _without_half_blocks(code, canvas.box))
        else:
            code.draw_in_half_blocks(canvas, inside)
        canvas.on_click(inside, self._enlarge)

    def _paint_prompt(self, canvas: Canvas, box: Box) -> None:
        """The link has a line to itself, so that a mouse can select it."""
        row, status = self.row, self.hosted.status
        canvas.clear(Box(0, box.y, canvas.box.width, box.height))
        if not (row.link and status):
            return
        if not self.hosted.is_live:
            note = Span("The seats are at another fight; b brings them to this one", "warn")
        elif not status.lan:
            words = "For a browser or lunge join, on this machine only; n lets phones in"
            note = Span(words, "warn")
        else:
            note = Span("Scan the code with a phone, or paste the link into: lunge join", "dim")
        canvas.write_lines(box, [[note], line(row.link)])


def _without_half_blocks(code: QrCode, screen: Box) -> str:
    if code.fits_in_spaces(screen._replace(height=screen.height - 2)):
        return "z shows the QR code."
    rows = code.size + 2 * LEAST_MARGIN + 2
    return (
        f"z shows the QR code. In ASCII alone it would need {rows} rows, so at this size it is "
        "drawn with two of Unicode's block characters, which most terminals have."
    )


def _paint_words(canvas: Canvas, box: Box, text: str) -> None:
    inside = box.inset(1, 1)
    canvas.write_lines(inside, [line(each) for each in wrap(text, inside.width)])
