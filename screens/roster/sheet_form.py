"""The form for a sheet, made from the rule system's own model."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from screens.dialogs.gear.picker import GearField
from screens.dialogs.records import open_records
from screens.dialogs.word_list import lists_words, pick_words
from screens.roster.gear import RosterGear
from screens.roster.records import DraftRecords
from screens.roster.sheet_draft import GROUPS, SheetDraft
from screens.roster.sheet_text import derived_lines, draw_sections, is_record_list, warning_lines
from screens.toolkit.drawing.borders import draw_frames, draw_title, scroll_note
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import width_of, wrap, wrap_within
from screens.toolkit.keys import Hint
from screens.toolkit.modes.line_editor import LineEditor, is_editing_key
from screens.toolkit.modes.mode import Mode, ModeArea, moved, scrolled, typed
from screens.toolkit.modes.option_chooser import OptionChooser
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import SheetKey, as_text
from tracker.engine.gear.catalogues import listed_names
from tracker.engine.text import counted, listing

NARROWEST, WIDEST = 48, 76
# The fight screen's own sheet is drawn for at least this many cells.
SHEET_WIDTH = 48
NEXT_FIELD = {"tab": "down", "enter": "down", "shift+tab": "up"}


class FormRow(NamedTuple):
    """A field's own row, a line of the error beneath it, or with no field a heading."""

    field: int | None
    text: str = ""


class SheetForm(Mode):
    """Typing replaces a value, and ← or → moves into it. A blank field shows its default."""

    def __init__(
        self,
        screen: BaseScreen,
        title: str,
        draft: SheetDraft,
        keep: Callable[[SheetDraft], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__(screen)
        self.title, self.draft, self.keep, self.leave = title, draft, keep, leave
        self.index = 0
        self.top = 0
        self.chooser = OptionChooser(self.field.options)
        self.editor: LineEditor | None = None
        # Once the caret has been inside a value, one Delete too many must not lose the rest.
        self.has_been_inside = False
        self.shows_missing_name = False

    @property
    def field(self) -> SheetKey:
        return self.draft.fields[self.index]

    @property
    def delete_resets(self) -> bool:
        return not self.has_been_inside and (self.editor is None or self.editor.is_at_end)

    def lists_gear(self, field: SheetKey) -> bool:
        equipment = self.draft.previewer.system.equipment
        return equipment is not None and field.name in equipment.keys

    def has_own_form(self, field: SheetKey) -> bool:
        return field.name in self.draft.previewer.system.views.record_forms

    def _gear_field(self, field: SheetKey) -> GearField:
        source = RosterGear(self.screen, self.draft.previewer)
        listed = listed_names(self.text_of(field))
        return GearField(source, field.name, field.title, listed, self._keep_gear)

    def _unknown_gear(self, field: SheetKey) -> str | None:
        is_at_fault = self.lists_gear(field) and field.name in self.draft.preview.errors
        return self._gear_field(field).unknown() if is_at_fault else None

    def _keep_gear(self, names: list[str]) -> None:
        self._keep_words(as_text(names))

    def _keep_words(self, text: str) -> None:
        self.screen.close_all()
        self.draft.set(self.field.name, text)
        self.go_to(self.index)

    @property
    def offers_picker(self) -> bool:
        field = self.field
        is_listed = self.lists_gear(field) or lists_words(field) or self.has_own_form(field)
        return self.editor is None and is_listed

    def _pick(self) -> None:
        if self.has_own_form(self.field):
            open_records(DraftRecords(self.screen, self.draft, self.field.name))
        elif lists_words(self.field):
            listed = listed_names(self.text_of(self.field))
            pick_words(self.screen, self.field, listed, self._keep_words)
        elif unknown := self._unknown_gear(self.field):
            self._gear_field(self.field).mend(unknown)
        else:
            self._gear_field(self.field).open()

    def go_to(self, index: int) -> None:
        self.index, self.editor, self.has_been_inside = index, None, False
        self.chooser = OptionChooser(self.field.options)

    def text_of(self, field: SheetKey) -> str:
        value = self.draft.values.get(field.name, self.draft.preview.sheet.get(field.name, ""))
        if is_record_list(value) and self.has_own_form(field):
            return ", ".join(str(each.get("name")) for each in value)
        if is_record_list(value):
            return counted(len(value), "entry", "entries")
        return as_text(value)

    def error_of(self, field: SheetKey) -> str:
        if field.name == "name" and not (self.draft.name or self.shows_missing_name):
            return ""
        if unknown := self._unknown_gear(field):
            return f"{unknown} is not known; Enter here makes it"
        return self.draft.preview.errors.get(field.name, "")

    # Keys

    @property
    def takes_text(self) -> bool:
        return not self.field.is_choice

    def press(self, key: str) -> bool:
        count = len(self.draft.fields)
        is_for_text = self.editor is not None and key in ("home", "end")
        if (key == "space" and self.offers_picker) or (
            key == "enter" and self._unknown_gear(self.field)
        ):
            self._pick()
        elif key == "ctrl+s" or (key == "enter" and self.index == count - 1):
            self.save()
        elif key == "escape":
            self._ask_before_leaving()
        elif (
            not is_for_text
            and (to := moved(self.index, NEXT_FIELD.get(key, key), count)) is not None
        ):
            self.go_to(to)
        elif self.has_own_form(self.field) and (typed(key) or key == "delete"):
            self._pick()
        elif key == "delete" and self.delete_resets:
            self.draft.set(self.field.name, "")
            self.go_to(self.index)
        elif self.field.is_choice:
            self._choose(key)
        elif typed(key) or is_editing_key(key):
            self._edit(lambda editor: editor.press(key), is_typed=bool(typed(key)))
        return key != "f1"

    def paste(self, text: str) -> None:
        self._edit(lambda editor: editor.paste(text), is_typed=True)

    def _edit(self, change: Callable[[LineEditor], object], is_typed: bool = False) -> None:
        """What is typed is the sheet's own value, even if it is the same as the default."""
        if self.has_own_form(self.field):
            raise Refusal("These have a form of their own, which Space opens")
        if is_record_list(self.draft.values.get(self.field.name)):
            raise Refusal("These are changed in a fight; here, the delete key clears them all")
        editor = self.editor = self.editor or LineEditor(self.text_of(self.field), is_offered=True)
        before = editor.text
        self.has_been_inside |= not editor.is_at_end
        change(editor)
        if editor.text != before or is_typed:
            self.draft.set(self.field.name, editor.text)

    def _choose(self, key: str) -> None:
        if option := self.chooser.chosen_by(key, self.text_of(self.field)):
            self.editor = None
            self.draft.set(self.field.name, option)

    def save(self) -> None:
        self.screen.close_all()
        self.shows_missing_name = True
        for index, field in enumerate(self.draft.fields):
            if error := self.error_of(field):
                self.go_to(index)
                raise Refusal(f"Not saved yet: {error}", "value")
        self.keep(self.draft)

    def _ask_before_leaving(self) -> None:
        if not self.draft.is_changed:
            self.leave()
            return
        items = [
            Item("save it", self.save, key="s"),
            Item("go on editing", self.screen.close, key="e"),
            # No letter: whoever did not mean to press Esc is still typing.
            Item("discard the changes", self.leave, key="!"),
        ]
        self.screen.open(Picker(self.screen, "This sheet has changed", items))

    def _click(self, index: int, value: Box, x: int, y: int) -> None:
        """The first click picks a field out, and a second moves into its value."""
        self.screen.close_all()
        if index != self.index:
            self.go_to(index)
        elif self.field.is_choice:
            self._choose("right")
        elif self.offers_picker:
            self._pick()
        elif value.holds(x, y):
            self._edit(lambda editor: editor.go_to_column(x - value.x))

    def hints(self) -> list[Hint]:
        how = Hint("←→", "choose") if self.field.is_choice else Hint("type", "a value")
        if self.offers_picker:
            how = Hint("space", "pick")
        if self.has_own_form(self.field):
            rest = [Hint("ctrl+s", "save"), Hint("escape", "close")]
            return [Hint("↑↓", "field"), Hint("space", "make or change"), *rest]
        delete = Hint("delete", "default" if self.delete_resets else "rub out")
        rest = [delete, Hint("ctrl+s", "save"), Hint("escape", "close")]
        return [Hint("↑↓", "field"), how, *rest]

    # Drawing

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        field, (x, y, width, _) = self.field, room.prompt
        words = f"Words: {listing(field.options, 'or')}." if field.options else ""
        if self.lists_gear(field):
            words = "Space picks from a list. Or type a name, even a new one."
        elif self.has_own_form(field):
            words = "Space opens them."
        elif lists_words(field) and field.is_open:
            words = "Space picks from a list. Or type them, with commas between."
        about = f"{field.title}. {field.about} {words}"
        for row, text in enumerate(wrap_within(" ".join(about.split()), width, 2)):
            canvas.write(x, y + row, text, "dim")

    def paint_panes(self, canvas: Canvas, box: Box) -> None:
        """The screen draws these, so that they stay in view beneath a picker."""
        fields, results = box.side_by_side(min(max(NARROWEST, box.width * 45 // 100), WIDEST))
        draw_frames(canvas, [fields, results])
        unseen = self._paint_fields(canvas, fields.inset(1, 1))
        draw_title(canvas, fields, self.title, "accent bold", unseen)
        draw_title(canvas, results, "Worked out")
        preview, inside = self.draft.preview, results.inset(2, 1)
        sheet = preview.lines if inside.width >= SHEET_WIDTH else []
        sections = [warning_lines(preview), derived_lines(preview, inside.width), sheet]
        draw_sections(canvas, inside, sections)

    def _paint_fields(self, canvas: Canvas, box: Box) -> str:
        """Says how many rows lie out of view."""
        titles = min(box.width // 2 - 2, max(width_of(field.title) for field in self.draft.fields))
        values = Box(box.x + titles + 4, box.y, box.width - titles - 5, 1)
        rows = self._rows(values.width, box.width - 7)
        own = [place for place, row in enumerate(rows) if row.field == self.index]
        for place in (own[-1] + 1, own[0] - 1):
            self.top = scrolled(self.top, place, len(rows), box.height)
        for y, (index, text) in enumerate(rows[self.top : self.top + box.height], box.y):
            row = Box(box.x, y, box.width, 1)
            if index is None:
                canvas.write(box.x + 2, y, text, "accent")
                continue
            value = values._replace(y=y)
            canvas.clicks.append((row, partial(self._click, index, value)))
            if text:
                canvas.write(box.x + 4, y, text, "bad")
            else:
                self._paint_field(canvas, row, value, index)
        canvas.wheels.append((box, lambda step: self.press("down" if step > 0 else "up")))
        below = max(0, len(rows) - self.top - box.height)
        return scroll_note(self.top, below)

    def _rows(self, value_width: int, error_width: int) -> list[FormRow]:
        rows, group = [], "sheet"
        for index, field in enumerate(self.draft.fields):
            if field.group != group:
                group = field.group
                rows += [FormRow(None), FormRow(None, GROUPS[group])]
            rows.append(FormRow(index))
            if not self._fits_beside(field, value_width):
                rows += [
                    FormRow(index, text) for text in wrap(self._marked_error(field), error_width)
                ]
        return rows

    def _marked_error(self, field: SheetKey) -> str:
        error = self.error_of(field).removeprefix(f"{field.name} ").removeprefix(f"{field.name}: ")
        return f"! {error}" if error else ""

    def _fits_beside(self, field: SheetKey, width: int) -> bool:
        error = self._marked_error(field)
        return not error or width_of(f"{self.text_of(field)}   {error}") <= width

    def _paint_field(self, canvas: Canvas, row: Box, value: Box, index: int) -> None:
        field, is_current = self.draft.fields[index], index == self.index
        text, is_given = self.text_of(field), field.name in self.draft.values
        title_style = "strong" if is_current else "plain"
        canvas.write(row.x + 2, row.y, field.title, title_style, value.x - row.x - 4)
        has_caret = is_current and self.screen.mode is self
        if has_caret and self.editor:
            self.editor.paint(canvas, value, "strong")
        else:
            shown = f"← {text} →" if is_current and field.is_choice else text
            x = canvas.write(value.x, row.y, shown, "strong" if is_given else "dim", value.width)
            if has_caret and self.takes_text:
                canvas.write_caret(x, row.y)
        if (error := self._marked_error(field)) and self._fits_beside(field, value.width):
            canvas.write(value.x + width_of(text) + 3, row.y, error, "bad")
        if is_current:
            canvas.write(row.x, row.y, "›", "accent bold")
            canvas.shade(row, "selected")
