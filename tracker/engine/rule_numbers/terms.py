"""Terms that take their mark from the tables, so that `why` and `numbers` always agree."""

from functools import cache
from typing import Any, get_args, get_origin

from tracker.engine.dice.sums import BOOK, HOUSE, Source, Term
from tracker.engine.rule_numbers.rules import Rules, declared_source


def added(label: str, table: Rules, name: str, when: bool = True) -> Term:
    """One of a table's numbers, as a term."""
    return Term(label, getattr(table, name) if when else 0, _source_in(type(table), name))


def taken_off(label: str, table: Rules, name: str, when: bool = True) -> Term:
    """As `added`, for a number that is subtracted."""
    return Term(label, -getattr(table, name) if when else 0, _source_in(type(table), name))


def source_of(table: Rules, *paths: str) -> Source:
    """The mark of whatever is worked out from these numbers: the house's, if any of them is.

    A path is dotted, and leaves out the name of a row: `frame.arm`, `weapons.length`.
    """
    return _source_in(type(table), *paths)


@cache
def _source_in(model: type[Rules], *paths: str) -> Source:
    return HOUSE if HOUSE in [_source_at(model, path) for path in paths] else BOOK


def _source_at(model: type[Rules], path: str) -> Source:
    source: Source | None = None
    kind: Any = model
    for name in path.split("."):
        while get_origin(kind) in (dict, list):
            kind = get_args(kind)[-1]
        field = kind.model_fields[name]
        source, kind = declared_source(field) or source, field.annotation
    if source is None:
        raise LookupError(f"{model.__name__}.{path} has its table's mark; give the path from there")
    return source
