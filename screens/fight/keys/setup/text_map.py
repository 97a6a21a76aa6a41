"""A map pasted or typed as text, with the fighters marked on it."""

from collections.abc import Callable, Sequence
from functools import partial

from screens.fight.keys.setup.map import is_wall, require_map
from screens.fight.keys.setup.map_file import choose_map_file
from screens.fight.screen_type import FightScreen
from screens.panes.units import square_size
from screens.toolkit.drawing.borders import draw_card
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, padded, wrap_line
from screens.toolkit.keys import Hint, Keys
from screens.toolkit.modes.line_editor import LineEditor
from screens.toolkit.modes.mode import Mode, ModeArea, moved, scrolled
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.text import listing
from tracker.engine.views.elements import Line, Span, line

TEXT_MAP_KEYS = Keys(group="Setting up")

KEY_WIDTH = 28
EXAMPLE = ("#####+#####", "#..g...g..#", "#....g....#", "###########", "g = Guard")


@TEXT_MAP_KEYS.on("text_map", "M", label="text map")
def text_map(screen: FightScreen) -> None:
    """Paste or type a map as text, with walls, doors and fighters on it, or open a map's file."""
    edit_text_map(screen, "")


def edit_text_map(screen: FightScreen, pasted: str) -> None:
    from tracker.engine.language.pasted_map import map_command

    require_map(screen)

    def draw(text: str) -> None:
        size = square_size(screen.table.fight.system.views.in_feet)
        screen.run(f"{map_command(text)}{size} fighters=move")
        screen.panes.camera.refit()
        fight = screen.table.fight
        if walled := [each for each in fight.fighters if is_wall(fight, each.at)]:
            screen.panes.select(walled[0].id)
            names = listing(each.name for each in walled)
            screen.say(f"Left in a wall: {names}. {screen.key_for('place')} places them", "warn")

    mode = TextMapEditor(screen, _key_to_the_map(screen), draw, partial(choose_map_file, screen))
    screen.close_all()
    screen.open(mode)
    mode.paste(pasted)


def _key_to_the_map(screen: FightScreen) -> list[Line]:
    terrain = screen.table.fight.system.terrain
    meanings = [("#", "wall"), ("+", "door"), (".", "floor")]
    meanings += [
        (each.glyph, kind)
        for kind, each in terrain.items()
        if each.glyph.isascii() and not each.glyph.isalnum() and each.glyph not in "#+.-|/_"
    ]
    meanings += [(token.mark, token.name) for token in screen.view().board.tokens]
    legend = "A line such as g = Guard gives a mark to a roster entry, fighter or terrain."
    cells = [_key_cell(mark, meaning) for mark, meaning in meanings]
    half = (len(cells) + 1) // 2
    rows = [[span for cell in cells[row::half] for span in cell] for row in range(half)]
    return [line(legend, "dim"), [], *rows]


def _key_cell(mark: str, meaning: str) -> Line:
    width = KEY_WIDTH // 2 - 2
    text = fit_name(meaning, width - 1)
    return [Span(f"{mark} ", "accent"), Span(padded(text, width))]


class TextMapEditor(Mode):
    """A small editor, so that a map that is refused can be mended where it is."""

    holds_typing = True
    takes_text = True

    def __init__(
        self,
        screen: FightScreen,
        key: Sequence[Line],
        draw: Callable[[str], object],
        choose_file: Callable[[], object],
    ) -> None:
        super().__init__(screen)
        self.key, self.draw, self.choose_file = key, draw, choose_file
        self.rows = [LineEditor()]
        self.index = 0
        self.top = 0
        # Enter begins a new row while typing, but straight after a paste it draws the map.
        self.just_pasted = False

    @property
    def text(self) -> str:
        return "\n".join(row.text for row in self.rows)

    def paste(self, text: str) -> None:
        for number, part in enumerate(text.expandtabs().splitlines()):
            if number:
                self._break_row()
            self.rows[self.index].insert(part)
        if "\n" in self.text and self.rows[self.index].text:
            self._break_row()
        self.just_pasted = bool(text.strip())

    def press(self, key: str) -> bool:
        row, just_pasted, self.just_pasted = self.rows[self.index], self.just_pasted, False
        if key == "ctrl+s" or (key == "enter" and just_pasted):
            self.draw(self.text)
        elif key == "ctrl+o":
            self.choose_file()
        elif key == "escape":
            self._ask_before_leaving()
        elif key == "enter":
            self._break_row()
        elif key == "backspace" and row.cursor == 0 and self.index:
            self._join_row(self.index)
        elif key == "delete" and row.is_at_end and self.index + 1 < len(self.rows):
            self._join_row(self.index + 1)
        elif key in ("up", "down", "pageup", "pagedown"):
            self._go_to(moved(self.index, key, len(self.rows)) or 0, row.cursor)
        else:
            row.press(key)
        return True

    def _go_to(self, index: int, column: int) -> None:
        self.index = min(index, len(self.rows) - 1)
        row = self.rows[self.index]
        row.cursor = min(column, len(row.text))

    def _break_row(self) -> None:
        row = self.rows[self.index]
        self.rows.insert(self.index + 1, LineEditor(row.text[row.cursor :]))
        row.text = row.text[: row.cursor]
        self._go_to(self.index + 1, 0)

    def _join_row(self, index: int) -> None:
        rest, above = self.rows.pop(index).text, self.rows[index - 1]
        self._go_to(index - 1, len(above.text))
        above.text += rest

    def _ask_before_leaving(self) -> None:
        def draw() -> None:
            self.screen.close()
            self.draw(self.text)

        if not self.text.strip():
            self.screen.close()
            return
        items = [
            Item("go on editing", self.screen.close, key="e"),
            Item("make it the map", draw, key="s"),
            Item("discard it", self.screen.close_all, key="!"),
        ]
        self.screen.open(Picker(self.screen, "This map is not drawn yet", items))

    def hints(self) -> list[Hint]:
        if self.just_pasted:
            return [Hint("enter", "draw it"), Hint("←↑↓→", "edit"), Hint("escape", "cancel")]
        editing = [Hint("←↑↓→", "move"), Hint("enter", "new row")]
        if not self.text:
            return [
                Hint("ctrl+o", "open a file"),
                Hint("ctrl+s", "draw it"),
                Hint("escape", "cancel"),
            ]
        return [*editing, Hint("ctrl+s", "draw it"), Hint("escape", "cancel")]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        place = f"row {self.index + 1}, column {self.rows[self.index].cursor + 1}"
        inside = draw_card(canvas, room.whole, "A map as text", place)
        page = inside._replace(width=inside.width - KEY_WIDTH - 2)
        self._paint_rows(canvas, page)
        key = [part for each in self.key for part in wrap_line(each, KEY_WIDTH)]
        for y, each in enumerate(key[: inside.height], inside.y):
            canvas.write_line(inside.right - KEY_WIDTH, y, each, KEY_WIDTH)
        x, y, width, _ = room.prompt
        canvas.write(
            x, y + 1, "Paste a map, or type one. Each character is a square.", "dim", width
        )

    def _paint_rows(self, canvas: Canvas, page: Box) -> None:
        self.top = scrolled(self.top, self.index, len(self.rows), page.height)
        canvas.clicks.append((page, partial(self._click, page)))
        for place, row in enumerate(self.rows[self.top : self.top + page.height]):
            if self.top + place == self.index:
                row.paint(canvas, page.row(place))
            else:
                canvas.write(page.x, page.y + place, row.text, "plain", page.width)
        if not self.text:
            for y, text in enumerate(("For example:", "", *EXAMPLE), page.y + 2):
                canvas.write(page.x, y, text, "faint")

    def _click(self, page: Box, x: int, y: int) -> None:
        index = min(self.top + y - page.y, len(self.rows) - 1)
        # Any other row than the caret's is drawn from its start.
        self.index, self.rows[index] = index, LineEditor(self.rows[index].text)
        self.rows[index].go_to_column(x - page.x)
