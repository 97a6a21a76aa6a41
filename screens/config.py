"""The user's one configuration file: theme, units, ASCII mode, skipping, pace and keymap."""

import os
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pydantic import Field, field_validator

from tracker.engine.errors import Refusal
from tracker.engine.state import Model
from tracker.engine.text import exactly
from tracker.engine.validation import validated
from tracker.store.files.plain_text import decode, read_toml
from tracker.store.files.read_write import read_file
from tracker.store.home import Home

FILE_NAME = "config.toml"
LARGEST_MEGABYTES = 1


class Config(Model):
    theme: Literal["dark", "light"] = "dark"
    units: Literal["metres", "feet"] | None = None  # None leaves it to the game.
    ascii: bool | None = None  # None leaves it to the locale and the terminal.
    skip_routine: bool = True
    pace: float = Field(default=1, ge=0, le=60)  # Seconds to read a line of the log in.
    keys: dict[str, list[str]] = Field(default_factory=dict)

    @property
    def feet(self) -> bool | None:
        return None if self.units is None else self.units == "feet"

    @field_validator("theme", "units", mode="before")
    @classmethod
    def _however_spelled(cls, word: object) -> object:
        if not isinstance(word, str):
            return word
        return word.strip().casefold().replace("meters", "metres")


class LoadedConfig(NamedTuple):
    """A faulty setting keeps its default, and the others still count."""

    config: Config
    faults: list[str]


def load_config(home: Home) -> LoadedConfig:
    path = home.config / FILE_NAME
    # Unlike pathlib's, this is false for a folder that we may not enter, as a guest's may be.
    if not os.path.exists(path):  # noqa: PTH110
        return LoadedConfig(Config(), [])
    try:
        document = read_toml(decode(read_file(path, LARGEST_MEGABYTES)))
    except Refusal as fault:
        return LoadedConfig(Config(), [f"{fault.message}. The whole file is ignored"])
    config, faults = Config(), []
    for name, value in _settings(document):
        try:
            _apply(config, name, value)
        except Refusal as fault:
            faults.append(fault.message)
    return LoadedConfig(config, faults)


def _settings(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each key of the keymap is a setting by itself."""
    for name, value in document.items():
        if name.casefold() == "keys" and isinstance(value, dict):
            yield from ((name, {action: keys}) for action, keys in value.items())
        else:
            yield name, value


def _apply(config: Config, name: str, value: Any) -> None:
    name = exactly("setting", name, Config.model_fields)
    if name != "keys":
        setattr(config, name, getattr(validated(Config, {name: value}), name))
    elif isinstance(value, dict):
        config.keys |= {action.casefold(): _keys(action, keys) for action, keys in value.items()}
    else:
        raise Refusal('keys must be a table: a line [keys], then lines such as undo = "U"')


def _keys(action: str, value: Any) -> list[str]:
    keys = value if isinstance(value, list) else [value]
    if _is_misplaced(action, value):
        raise Refusal(f"keys.{action}: A setting belongs above the line [keys]")
    if not all(isinstance(key, str) for key in keys):
        raise Refusal(f'keys.{action} must be a key in quotes, or a list such as ["u", "ctrl+z"]')
    return keys


def _is_misplaced(action: str, value: Any) -> bool:
    """`theme` and `units` are actions too, so it is the value that tells."""
    try:
        validated(Config, {action: value})
    except Refusal:
        return False
    return True
