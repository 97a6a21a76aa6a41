"""The user's one configuration file: theme, units and keymap."""

import tomllib
from typing import Literal

from pydantic import Field, field_validator

from tracker.engine.errors import Refusal
from tracker.engine.state import Model
from tracker.engine.values import validated
from tracker.store.files import refusing_os_errors
from tracker.store.home import Home

FILE_NAME = "config.toml"


class Config(Model):
    theme: Literal["dark", "light"] = "dark"
    units: Literal["metres", "feet"] = "metres"
    keys: dict[str, list[str]] = Field(default_factory=dict)

    @field_validator("keys", mode="before")
    @classmethod
    def _one_key_or_several(cls, keys: object) -> object:
        if not isinstance(keys, dict):
            return keys
        return {name: [key] if isinstance(key, str) else key for name, key in keys.items()}


def load_config(home: Home) -> Config:
    path = home.config / FILE_NAME
    if not path.exists():
        return Config()
    with refusing_os_errors(f"read {FILE_NAME}"):
        content = path.read_bytes()
    try:
        return validated(Config, tomllib.loads(content.decode("utf-8-sig")))
    except (Refusal, ValueError) as fault:
        raise Refusal(f"{FILE_NAME} is ignored: {fault}", "value") from None
