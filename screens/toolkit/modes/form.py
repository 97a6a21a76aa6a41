"""A few values to fill in, on a card, with what they come to shown as they change."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from screens.toolkit.drawing.borders import scroll_note
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import width_of, wrap_line, wrap_within
from screens.toolkit.keys import Hint
from screens.toolkit.modes.line_editor import LineEditor
from screens.toolkit.modes.mode import Mode, ModeArea, scrolled
from screens.toolkit.modes.option_chooser import OptionChooser
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.views.elements import Line, line
from tracker.engine.views.forms import CommandForm

STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}

Texts = Mapping[str, str]


class Field(NamedTuple):
    """With `options` its value is chosen, and otherwise typed."""

    name: str
    title: str
    text: str = ""
    about: str = ""
    options: Sequence[str] = ()
    unit: str = ""


def fields_of(form: CommandForm) -> list[Field]:
    """Each is named by its title."""
    return [Field(b.title, b.title, b.text, b.about, b.options) for b in form.blanks]


class Form(Mode):
    """Enter hands `submit` every text by its field's name. If it refuses, the form stays.

    `work_out` gives the lines to show beside the fields. Its refusal is shown in their place.
    """

    holds_typing = True
    value_width = 16
    fields_share = 0.5  # The most that they take of the card, beside what is worked out.

    def __init__(
        self,
        screen: BaseScreen,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Texts], object],
        work_out: Callable[[Texts], Sequence[Line]] | None = None,
    ) -> None:
        super().__init__(screen)
        self.title, self.fields, self.submit, self.work_out = title, fields, submit, work_out
        self.texts = {field.name: field.text for field in fields}
        self.top = 0
        self.results = self._worked_out()
        self.go_to(0)

    @property
    def field(self) -> Field:
        return self.fields[self.index]

    @property
    def takes_text(self) -> bool:
        return not self.field.options

    def go_to(self, index: int) -> None:
        self.index = index
        self.editor = LineEditor(self.texts[self.field.name], is_offered=True)
        self.chooser = OptionChooser(self.field.options)

    def press(self, key: str) -> bool:
        if key == "escape":
            self.screen.close()
        elif key in ("enter", "ctrl+s"):
            self.submit(self.texts)
        elif key in STEPS:
            self.go_to((self.index + STEPS[key]) % len(self.fields))
        elif self.takes_text:
            self.editor.press(key)
            self.set_text(self.editor.text.strip())
        elif option := self.chooser.chosen_by(key, self.texts[self.field.name]):
            self.set_text(option)
        return True

    def paste(self, text: str) -> None:
        if self.takes_text:
            self.editor.paste(text)
            self.set_text(self.editor.text.strip())

    def set_text(self, text: str) -> None:
        if text != self.texts[self.field.name]:
            self.texts[self.field.name] = text
            self.results = self._worked_out()

    def _worked_out(self) -> Sequence[Line]:
        try:
            return self.work_out(self.texts) if self.work_out else []
        except Refusal as fault:
            return [line(f"! {fault.message}", "bad")]

    def _click(self, index: int) -> None:
        if index != self.index:
            self.go_to(index)
        elif self.field.options:
            self.press("right")

    def hints(self) -> list[Hint]:
        move = [Hint("↑↓", "field")] if len(self.fields) > 1 else []
        how = Hint("type", "a value") if self.takes_text else Hint("←→", "choose")
        return [*move, how, Hint("enter", "done"), Hint("escape", "cancel")]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        titles = max(width_of(field.title) for field in self.fields)
        width = room.card_width(0)
        fields_width = min(titles + self.value_width + 4, int(width * self.fields_share))
        fields_width = fields_width if self.work_out else width - 4
        results_width = width - fields_width - 5
        results = [part for each in self.results for part in wrap_line(each, results_width)]
        height = min(max(len(self.fields), len(results)) + 2, room.whole.height)
        rows = height - 2
        self.top = scrolled(self.top, self.index, len(self.fields), rows)
        unseen = scroll_note(self.top, max(0, len(self.fields) - self.top - rows))
        box = Box(room.whole.x, room.whole.bottom - height, width, height)
        inside = room.card(canvas, box, self.title, unseen)
        canvas.questions.append(box)
        for row, index in enumerate(range(len(self.fields))[self.top : self.top + rows]):
            place = Box(inside.x - 1, inside.y + row, fields_width, 1)
            self._paint_field(canvas, place, index, titles)
        for y, each in enumerate(results[:rows], inside.y):
            canvas.write_line(inside.right - results_width, y, each, results_width)
        about = wrap_within(self.field.about, room.prompt.width, 2)
        for y, text in enumerate(about, room.prompt.y):
            canvas.write(room.prompt.x, y, text, "dim")

    def _paint_field(self, canvas: Canvas, row: Box, index: int, titles: int) -> None:
        field, is_current = self.fields[index], index == self.index
        text, x = self.texts[field.name], row.x + titles + 4
        canvas.write(row.x + 2, row.y, field.title, "strong" if is_current else "plain")
        end = row.right
        if field.unit:
            end = canvas.write_right(row.right - 1, row.y, field.unit, "dim") - 1
        if is_current and self.takes_text:
            self.editor.paint(canvas, Box(x, row.y, end - x, 1), "strong")
        else:
            style = "plain" if text == field.text else "strong"
            canvas.write(x, row.y, f"← {text} →" if is_current else text, style, end - x)
        if is_current:
            canvas.write(row.x, row.y, "›", "accent bold")
            canvas.shade(row, "selected")
        canvas.on_click(row, partial(self._click, index))
