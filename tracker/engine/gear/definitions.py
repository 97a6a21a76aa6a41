"""Making a piece of gear from its figures, and telling them."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import as_text
from tracker.engine.gear.catalogues import Equipment, Piece
from tracker.engine.language.kinds import read_label
from tracker.engine.text import exactly, fold, listing, require_printable, shorten
from tracker.engine.validation import validated, with_value

TYPE = "type"
SELF_EVIDENT = ("kind", "style", "length", "weight")  # Their values need no label.


def read_name(equipment: Equipment, text: str) -> str:
    name = read_label(require_printable(text))
    if "," in name or ";" in name:
        raise Refusal("The name of gear cannot hold a comma or a semicolon", "value")
    if fold(name) in map(fold, ["none", *equipment.reserved]):
        raise Refusal(f'"{name}" means something else in this game; choose another name', "name")
    return name


def plain_thing(equipment: Equipment, name: str) -> Piece:
    return Piece(name, equipment.plain, validated(equipment.plain.row, {"weight": 0}))


def with_figures(piece: Piece, figures: Mapping[str, Any]) -> Piece:
    """The values may be typed text or plain JSON."""
    model = piece.catalogue.row
    for typed, value in figures.items():
        known = piece.figures
        if fold(typed) not in known:
            has = f"it has {listing(known)}"
            hint = "" if piece.catalogue.example else "; like=ITEM makes other gear"
            raise Refusal(f'{piece.name} has no "{shorten(typed)}": {has}{hint}', "value")
        piece = piece._replace(row=with_value(model, known, [fold(typed)], value))
    return piece


def written(piece: Piece) -> dict[str, Any]:
    """A definition that needs no other to be understood."""
    return {TYPE: piece.catalogue.noun, **piece.figures}


def read_piece(equipment: Equipment, name: str, definition: Any, known: Sequence[Piece]) -> Piece:
    """From a `type` and its figures, as `written` gives them, or from the keys of `gear`."""
    name = read_name(equipment, name)
    if not isinstance(definition, dict):
        raise Refusal("it must be a table of figures", "value")
    figures = {fold(key): value for key, value in definition.items()}
    if TYPE in figures:
        by_noun = {each.noun: each for each in equipment.catalogues}
        catalogue = by_noun[exactly("type", str(figures.pop(TYPE)), by_noun, "value")]
        return Piece(name, catalogue, validated(catalogue.row, figures))
    if "like" in figures:
        by_name = {piece.name: piece for piece in known}
        pattern = by_name[exactly("gear", str(figures.pop("like")), by_name, "value")]
        return with_figures(pattern._replace(name=name), figures)
    return with_figures(plain_thing(equipment, name), figures)


def described(piece: Piece) -> str:
    """'weapon: blade, 40 in, 1.2 kg, hooks', leaving out what is as usual."""
    fields, told = piece.catalogue.row.model_fields, []
    for key, value in piece.figures.items():
        if value is True:
            told.append(_label(key))
        elif value is not False and value not in (fields[key].default, []):
            amount = _amount(piece, key)
            told.append(amount if key in SELF_EVIDENT else f"{_label(key)} {amount}")
    return f"{piece.catalogue.noun}: {', '.join(told)}".removesuffix(": ")


def unlike(piece: Piece, other: Piece) -> str:
    """What the piece has and the other does not: 'length 40 in, weight 1 kg'."""
    if piece.catalogue != other.catalogue:
        return described(piece)
    theirs = other.figures
    keys = [key for key, value in piece.figures.items() if value != theirs[key]]
    return ", ".join(f"{_label(key)} {_amount(piece, key)}" for key in keys)


def unit_of(piece: Piece, key: str) -> str:
    if key in piece.catalogue.inches:
        return "in"
    return "kg" if key.endswith("weight") else ""


def _label(key: str) -> str:
    return key.replace("_", " ")


def _amount(piece: Piece, key: str) -> str:
    return f"{as_text(getattr(piece.row, key))} {unit_of(piece, key)}".rstrip()
