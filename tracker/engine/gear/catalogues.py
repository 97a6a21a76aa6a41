"""Where a game's tables hold its gear, and which keys of a sheet name it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.engine.errors import Code
from tracker.engine.rule_numbers.rules import R, Rules, house
from tracker.engine.text import fold

HEAVIEST = 10_000
MOST_CARRIED = 100


class PlainItem(Rules):
    """Something to carry, for a game whose rules say no more of such things."""

    weight: float = house("Kilograms.", default=0, ge=0, le=HEAVIEST)


class Catalogue(NamedTuple):
    """A table of the rules that has a row for each piece of gear of one type."""

    table: str
    noun: str
    row: type[Rules]
    example: str = ""  # The row that new gear is first offered to be like. Plain things have none.
    inches: Collection[str] = ()  # The fields that are lengths, for a form to convert.


class Piece(NamedTuple):
    """One kind of gear, by name."""

    name: str
    catalogue: Catalogue
    row: Rules

    @property
    def figures(self) -> dict[str, Any]:
        return self.row.model_dump(mode="json")


class GearKey(NamedTuple):
    """A key of the sheet that lists gear."""

    catalogues: Sequence[Catalogue]
    words: Sequence[str] = ()  # What else it may hold.


class Equipment(NamedTuple):
    """A game's gear. `work_out` is handed a fight, a default fighter in it, and a piece."""

    catalogues: Sequence[Catalogue]
    plain: Catalogue
    keys: Mapping[str, GearKey]
    work_out: Callable[[Any, Any, Piece], list[str]]
    reserved: Collection[str] = ()  # The names that mean something else to the game.
    marks: Sequence[str] = ()  # Further keys, which only single out some of what those list.
    figures_by_name: Sequence[str] = ()  # Keys that hold a figure for each of some pieces.
    code: Code = "name"  # That of the refusal for a name that the tables lack.

    def pieces(self, rules: Rules) -> list[Piece]:
        return pieces_in(rules, self.catalogues)

    def find(self, rules: Rules, name: str) -> Piece | None:
        return piece_named(self.pieces(rules), name)

    def names_on(self, sheet: Mapping[str, Any]) -> list[str]:
        """Each name that a sheet's keys list, once."""
        return list(
            dict.fromkeys(name for key in self.keys for name in listed_names(sheet.get(key, [])))
        )

    def renamed_on(self, sheet: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
        """The sheet, with each of these old names changed to its new one."""
        new = {fold(old): name for old, name in names.items()}
        changed = {
            key: [new.get(fold(name), name) for name in listed_names(sheet[key])]
            for key in (*self.keys, *self.marks)
            if key in sheet
        }
        tables = {
            key: {new.get(fold(name), name): figure for name, figure in sheet[key].items()}
            for key in self.figures_by_name
            if isinstance(sheet.get(key), Mapping)
        }
        return {**sheet, **changed, **tables}

    def with_pieces(self, rules: R, pieces: Iterable[Piece]) -> R:
        """Each takes the place of whatever had its name, in any table."""
        for piece in pieces:
            old = self.find(rules, piece.name)
            if old and (old.name, old.catalogue) != (piece.name, piece.catalogue):
                rules = without_piece(rules, old)
            table = piece.catalogue.table
            rules = rules.model_copy(
                update={table: getattr(rules, table) | {piece.name: piece.row}}
            )
        return rules


def pieces_in(rules: Rules, catalogues: Iterable[Catalogue]) -> list[Piece]:
    return [
        Piece(name, catalogue, row)
        for catalogue in catalogues
        for name, row in getattr(rules, catalogue.table).items()
    ]


def piece_named(pieces: Iterable[Piece], name: str) -> Piece | None:
    wanted = fold(name)
    return next((piece for piece in pieces if fold(piece.name) == wanted), None)


def without_piece(rules: R, piece: Piece) -> R:
    table = piece.catalogue.table
    rest = {name: row for name, row in getattr(rules, table).items() if name != piece.name}
    return rules.model_copy(update={table: rest})


def listed_names(value: Any) -> list[str]:
    """The names in a key's value, which may be a list or typed text."""
    if isinstance(value, str):
        names = [name.strip() for name in value.split(",")]
        return [name for name in names if fold(name) not in ("", "none")]
    return [str(name) for name in value] if isinstance(value, list) else []
