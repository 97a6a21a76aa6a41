"""Making a game's sheet from its fields and pools."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pydantic import create_model

from tracker.facade import key
from tracker.systems.plain.fighter import LONGEST_TEXT, Fighter, FighterInFeet
from tracker.systems.plain.rules import KINDS, MOST, Game, GamePool, SheetField

SHEETS_KEPT = 16
TYPES = {kind: type_ for type_, kind in KINDS.items()}


def sheet_type(game: Game) -> type[Fighter]:
    return _sheet_type(tuple(game.pools.items()), tuple(game.fields.items()), game.feet)


@lru_cache(maxsize=SHEETS_KEPT)
def _sheet_type(
    pools: tuple[tuple[str, GamePool], ...], fields: tuple[tuple[str, SheetField], ...], feet: bool
) -> type[Fighter]:
    keys = dict(each for name, pool in pools for each in _pool_keys(name, pool))
    keys |= {name: _field_key(field) for name, field in fields}
    return create_model("Fighter", __base__=FighterInFeet if feet else Fighter, **keys)


def _pool_keys(name: str, pool: GamePool) -> Iterator[tuple[str, Any]]:
    title, bounds = pool.title.lower(), {"ge": 0, "le": MOST}
    yield name, (int, key("pool", pool.default, pool.title, pool.about, **bounds))
    about = f"It is {name} unless it is given."
    yield f"max_{name}", (int, key("sheet", pool.default, f"Most {title}", about, **bounds))
    if pool.temporary:
        about = "These are lost first."
        yield f"temp_{name}", (int, key("pool", 0, f"Temporary {title}", about, **bounds))


def _field_key(field: SheetField) -> Any:
    bounds: dict[str, int] = {}
    if field.kind in ("number", "decimal"):
        bounds = {"ge": field.least, "le": field.most}
    elif field.kind == "text":
        bounds = {"max_length": LONGEST_TEXT}
    return TYPES[field.kind], key("sheet", field.default, field.title, field.about, **bounds)


def numbers_of(game: Game, fighter: Fighter) -> dict[str, int]:
    return {name: fighter.number(name) for name in game.numbers}
