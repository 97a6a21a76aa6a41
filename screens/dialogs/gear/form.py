"""The form for a piece of gear, made from the game's own model of it."""

import re
from collections.abc import Callable
from typing import Literal, get_args, get_origin

from screens.dialogs.gear.source import METRES_AN_INCH, GearSource
from screens.panes.units import METRES_A_FOOT, in_feet
from screens.toolkit.modes.form import Field, Form, Texts
from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import as_text
from tracker.engine.gear.catalogues import Piece
from tracker.engine.gear.changes import defined, worked_out
from tracker.engine.gear.definitions import unit_of
from tracker.engine.numbers import figure
from tracker.engine.text import listing, shorten
from tracker.engine.views.elements import Line, line
from tracker.engine.views.forms import SWITCH

METRES_IN = {"m": 1, "cm": 0.01, "ft": METRES_A_FOOT, "in": METRES_AN_INCH}

_LENGTH = re.compile(rf"([0-9]{{1,9}}\.?[0-9]*|\.[0-9]+) *({'|'.join(METRES_IN)})?")


class GearForm(Form):
    """It starts from `like`, or else from the gear of this name, or else from a plain thing."""

    def __init__(
        self, source: GearSource, name: str, like: str | None, then: Callable[[], object]
    ) -> None:
        self.source, self.name, self.like, self.then = source, name, like, then
        self.unit = "ft" if source.screen.feet else "m"
        self.first = defined(source.fight, name, like, {})
        fields = [_field(self.first, key, self.unit) for key in self.first.figures]
        title = f"{name}, like the {like}" if like else name
        super().__init__(source.screen, title, fields, self._save, self._work_out)

    def _figures(self, texts: Texts) -> dict[str, str]:
        """Only what was changed, so that no length is rounded on its way through other units."""
        changed = [field for field in self.fields if texts[field.name] not in ("", field.text)]
        return {
            field.name: _inches(texts[field.name], self.unit)
            if field.name in self.first.catalogue.inches
            else texts[field.name]
            for field in changed
        }

    def _piece(self, texts: Texts) -> Piece:
        try:
            return defined(self.source.fight, self.name, self.like, self._figures(texts))
        except Refusal as fault:
            raise Refusal(self._reworded(fault.message, texts), "value") from None

    def _reworded(self, fault: str, texts: Texts) -> str:
        """With the field's title, and with no bound in inches."""
        path, _, rest = fault.partition(" ")
        for field in self.fields:
            if field.name == path.partition(".")[0]:
                if field.name in self.first.catalogue.inches:
                    rest = f"cannot be {shorten(texts[field.name])}"
                return f"{field.title} {rest}"
        return fault

    def _work_out(self, texts: Texts) -> list[Line]:
        figures = worked_out(self.source.fight, self._piece(texts))
        shown = [in_feet(text) if self.unit == "ft" else text for text in figures]
        return [line("With an ordinary fighter", "dim"), *map(line, shown)]

    def _save(self, texts: Texts) -> None:
        self.source.define(self._piece(texts).name, self.like, self._figures(texts))
        self.then()


def _field(piece: Piece, key: str, unit: str) -> Field:
    declared, value = piece.catalogue.row.model_fields[key], piece.figures[key]
    kind, about = declared.annotation, declared.description or ""
    field = Field(key, key.replace("_", " ").capitalize(), as_text(value), about)
    if key in piece.catalogue.inches:
        text = figure(value * METRES_AN_INCH / METRES_IN[unit], 2)
        about = about.replace("Inches", "Feet" if unit == "ft" else "Metres")
        return field._replace(text=text, about=f"{about} Or type 40 in, or 90 cm.", unit=unit)
    if kind is bool:
        return field._replace(options=SWITCH)
    if get_origin(kind) is Literal:
        return field._replace(options=get_args(kind), about=f"{about} {_either(kind)}.")
    if get_origin(kind) is list:
        return field._replace(about=f"{about} With commas between: {_either(get_args(kind)[0])}.")
    return field._replace(unit=unit_of(piece, key))


def _either(words: object) -> str:
    return listing(map(str, get_args(words)), "or").capitalize()


def _inches(text: str, unit: str) -> str:
    if not (found := _LENGTH.fullmatch(text.casefold())):
        raise Refusal(f'"{shorten(text)}" is not a length such as 1.2, 90 cm or 40 in', "value")
    return figure(float(found[1]) * METRES_IN[found[2] or unit] / METRES_AN_INCH, 2)
