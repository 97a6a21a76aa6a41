"""A system's numbers. The values live in data/; the models say what each one means."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from pydantic import ConfigDict, Field
from pydantic.fields import FieldInfo

from tracker.engine.dice.sums import BOOK, HOUSE, Source
from tracker.engine.errors import Refusal
from tracker.engine.rule_numbers.renames import Renames
from tracker.engine.state import Model
from tracker.engine.text import fold, listing, unknown
from tracker.engine.validation import with_value


class Rules(Model):
    """The base of a system's rules, and of every table inside them."""

    model_config = ConfigDict(frozen=True)


R = TypeVar("R", bound=Rules)

OLDER = "older"


def book(about: str, **options: Any) -> Any:
    """Declare a value, or a table of values, that the rulebook gives.

    `older=` is its value in a fight that was saved before it existed, if not the shipped one.
    The other options are those of pydantic's `Field`.
    """
    return _declared(about, BOOK, options)


def house(about: str, **options: Any) -> Any:
    """As `book`, for what is our reading or our invention."""
    return _declared(about, HOUSE, options)


def _declared(about: str, source: Source, options: dict[str, Any]) -> Any:
    extra: dict[str, Any] = {"source": source}
    if OLDER in options:
        extra[OLDER] = options.pop(OLDER)
    return Field(description=about, json_schema_extra=extra, **options)


def declared_source(field: FieldInfo) -> Source | None:
    """None for a field that takes the mark of the table that it is in."""
    extra = field.json_schema_extra
    if not isinstance(extra, dict) or "source" not in extra:
        return None
    return BOOK if extra["source"] == BOOK else HOUSE


class Setting(NamedTuple):
    """One value that `rule` can change."""

    path: tuple[str | int, ...]
    value: Any
    about: str
    source: Source

    @property
    def key(self) -> str:
        return ".".join(str(part) for part in self.path)


def settings(rules: Rules) -> list[Setting]:
    return list(_settings_in(Setting((), rules, "", HOUSE)))


def _settings_in(table: Setting) -> Iterator[Setting]:
    path, value, about, source = table
    if isinstance(value, Rules):
        for name, field in type(value).model_fields.items():
            marked = declared_source(field) or source
            inner = Setting((*path, name), getattr(value, name), field.description or about, marked)
            yield from _settings_in(inner)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _settings_in(Setting((*path, name), item, about, source))
    elif isinstance(value, list | tuple) and any(isinstance(item, Rules) for item in value):
        for index, item in enumerate(value):
            yield from _settings_in(Setting((*path, index), item, about, source))
    else:
        yield table


def source_under(every: Sequence[Setting], keys: Iterable[str]) -> Source:
    """The mark of these settings and whole tables: the house's, if any setting among them is."""
    sources: set[Source] = set()
    for key in keys:
        path = tuple(key.split("."))
        if not (found := {each.source for each in every if each.path[: len(path)] == path}):
            raise LookupError(f"The tables have no {key}")
        sources |= found
    return HOUSE if HOUSE in sources else BOOK


def find_setting(rules: Rules, key: str, renames: Renames) -> Setting:
    """The setting with this dotted key, or the only one whose key ends or once ended so."""
    every = settings(rules)
    wanted = fold(key)
    matches = [setting for setting in every if fold(setting.key) == wanted]
    matches = matches or [setting for setting in every if fold(setting.key).endswith(f".{wanted}")]
    matches = matches or [
        setting
        for setting in every
        if any(f".{fold(old)}".endswith(f".{wanted}") for old in renames.old_paths(setting.key))
    ]
    if not matches:
        raise unknown("rule", key, (setting.key for setting in every))
    if len(matches) > 1:
        keys = listing((setting.key for setting in matches[:4]), "or")
        raise Refusal(f'"{key}" is part of several rules, such as {keys}', "name")
    return matches[0]


def with_setting(rules: R, setting: Setting, value: str) -> R:
    return with_value(type(rules), rules.model_dump(mode="json"), setting.path, value)
