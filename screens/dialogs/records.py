"""Making, changing and deleting the things in a list on a sheet, such as techniques."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from screens.dialogs.word_list import pick_several
from screens.toolkit.keys import Hint
from screens.toolkit.modes.form import Field, Form, Texts
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.gear.catalogues import listed_names
from tracker.engine.state import Combatant
from tracker.engine.text import fold, unused
from tracker.engine.views.elements import Line, line
from tracker.engine.views.forms import Blank
from tracker.engine.views.record_forms import Record, RecordForm


class RecordSource(Protocol):
    """A sheet in the roster's form, or a fighter's in a fight."""

    @property
    def screen(self) -> BaseScreen: ...

    @property
    def form(self) -> RecordForm[Any, Any]: ...

    def owner(self) -> tuple[AnyFight, Combatant]: ...

    def records(self) -> Sequence[Record]: ...

    def replace(self, old: Record | None, new: Record | None) -> None:
        """With no old one it adds, and with no new one it deletes."""


def open_records(source: RecordSource, at: str = "") -> None:
    screen, form, records = source.screen, source.form, source.records()
    items = [
        Item(each["name"], partial(_edit, source, each, each), form.outline(each))
        for each in records
    ]
    items.append(Item(f"a new {form.noun}…", partial(_choose_sample, source), key="n"))
    if records:
        items.append(Item("delete one…", partial(_choose_to_delete, source), key="x"))
    start = next((place for place, item in enumerate(items) if item.label == at), 0)
    name = source.owner()[1].name
    title = f"{name}'s {form.noun}s" if name else f"{form.noun.capitalize()}s"
    screen.close_all()
    screen.open(Picker(screen, title, items, start=start))


def _choose_sample(source: RecordSource) -> None:
    taken = [each["name"] for each in source.records()]
    items = [
        Item(about, partial(_edit, source, None, {**record, "name": unused(name, taken)}), name)
        for name, about, record in source.form.samples()
    ]
    source.screen.open(Picker(source.screen, "Start from, and change anything", items))


def _choose_to_delete(source: RecordSource) -> None:
    def delete(record: Record) -> None:
        source.replace(record, None)
        open_records(source)

    items = [
        Item(each["name"], partial(delete, each), source.form.outline(each))
        for each in source.records()
    ]
    source.screen.open(Picker(source.screen, f"Delete which {source.form.noun}?", items))


def _edit(source: RecordSource, old: Record | None, start: Record) -> None:
    source.screen.open(RecordEditor(source, old, start))


class RecordEditor(Form):
    """Its fields come and go as their values make others matter."""

    value_width = 28
    fields_share = 0.6

    def __init__(self, source: RecordSource, old: Record | None, start: Record) -> None:
        self.source, self.old = source, old
        self.fight, self.fighter = source.owner()
        self.first_texts = source.form.texts(start)
        self.blanks: dict[str, Blank] = {}
        title = old["name"] if old else f"A new {source.form.noun}"
        fields = self._fields(self.first_texts)
        super().__init__(source.screen, title, fields, self._save, self._work_out)
        self.texts = self.first_texts | self.texts

    def _fields(self, texts: Texts) -> list[Field]:
        self.blanks = {blank.key: blank for blank in self.source.form.blanks(self.fight, texts)}
        fields = []
        for key, blank in self.blanks.items():
            field = Field(key, blank.title, self.first_texts[key], blank.about, blank.options)
            if blank.is_several or blank.is_open:
                field = field._replace(options=(), about=f"{blank.about} Space picks from a list.")
            fields.append(field)
        return fields

    def set_text(self, text: str) -> None:
        super().set_text(text)
        current = self.field
        fields = self._fields(self.texts)
        # A field that is being emptied stays until it is left.
        if current.name in self.blanks:
            self.fields, self.index = fields, list(self.blanks).index(current.name)

    @property
    def _pickable(self) -> Blank | None:
        """Once typing has begun, a space is only a space."""
        blank = self.blanks.get(self.field.name)
        is_untouched = self.editor.is_offered or not self.editor.text
        return blank if blank and blank.options and self.takes_text and is_untouched else None

    def press(self, key: str) -> bool:
        if key == "space" and (blank := self._pickable):
            self._pick(blank)
        elif key == "escape" and self.texts != self.first_texts:
            self._ask_before_leaving()
        else:
            super().press(key)
        return True

    def _pick(self, blank: Blank) -> None:
        def keep(text: str) -> None:
            self.screen.close()
            self.set_text(text)
            self.go_to(self.index)

        if blank.is_several:
            listed = listed_names(self.texts[blank.key])
            pick_several(self.screen, blank.title, blank.options, listed, keep)
        else:
            items = [Item(word, partial(keep, word)) for word in blank.options]
            self.screen.open(Picker(self.screen, blank.title, items, searched=True))

    def _ask_before_leaving(self) -> None:
        def after_closing(then: Callable[[], object]) -> None:
            self.screen.close()
            then()

        items = [
            Item("keep it", partial(after_closing, lambda: self._save(self.texts)), key="s"),
            Item("go on editing", self.screen.close, key="e"),
            Item("discard the changes", partial(after_closing, self.screen.close), key="!"),
        ]
        self.screen.open(Picker(self.screen, f"This {self.source.form.noun} has changed", items))

    def hints(self) -> list[Hint]:
        hints = super().hints()
        return [hints[0], Hint("space", "pick"), *hints[1:]] if self._pickable else hints

    def _record(self, texts: Texts) -> Record:
        try:
            record = self.source.form.record(self.first_texts | dict(texts))
        except Refusal as fault:
            raise Refusal(self._by_title(fault.message), "value") from None
        others = [each["name"] for each in self.source.records() if each != self.old]
        if fold(record["name"]) in map(fold, others):
            raise Refusal(f"Another {self.source.form.noun} is named {record['name']}", "name")
        return record

    def _by_title(self, fault: str) -> str:
        for key, blank in self.blanks.items():
            if fault.startswith((f"{key} ", f"{key}:")):
                return blank.title + fault.removeprefix(key)
        return fault

    def _work_out(self, texts: Texts) -> list[Line]:
        lines = self.source.form.work_out(self.fight, self.fighter, self._record(texts))
        heading = line(f"With {self.fighter.name or 'this sheet'}'s stats", "dim")
        return [heading, *(line(text, "warn" if text[0] == "!" else "plain") for text in lines)]

    def _save(self, texts: Texts) -> None:
        record = self._record(texts)
        self.source.replace(self.old, record)
        open_records(self.source, record["name"])
