"""Checking a user's keymap against the actions and the keys that there are."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from textual.keys import Keys as TextualKeys

import screens
from screens.config import Config, LoadedConfig
from screens.toolkit.keys import ALWAYS_QUIT, LOOKALIKES, Keys
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.text import unknown

_SPELLINGS = {"esc": "escape", "return": "enter", "pgup": "pageup", "pgdn": "pagedown"}
_NAMES = [key.value for key in TextualKeys if not key.value.startswith("<")]


def check_keymap(config: Config) -> LoadedConfig:
    """The configuration with only the sound part of its keymap, spelled as the screens do."""
    known: set[str] = set()
    # Most keymaps are found sound long before every rule system has been loaded.
    more_ids = action_ids()
    keymap, faults = {}, []
    for action, keys in config.keys.items():
        while action not in known and (found := next(more_ids, None)):
            known.add(found)
        try:
            if action not in known:
                raise unknown("action", action, sorted(known))
            keymap[action] = [_key_named(key) for key in keys]
        except Refusal as fault:
            faults.append(f"keys.{action}: {fault.message}")
    return LoadedConfig(config.model_copy(update={"keys": keymap}), faults)


def action_ids() -> Iterator[str]:
    """Those of every screen, and then each system's own. An id may come more than once."""
    for module in pkgutil.walk_packages(screens.__path__, "screens."):
        if not module.name.startswith(("screens.cli", "screens.toolkit.driver")):
            for declared in vars(import_module(module.name)).values():
                keys = getattr(declared, "KEYS", None) if isinstance(declared, type) else declared
                if isinstance(keys, Keys):
                    yield from (key.id for key in keys)
    for name in systems.names():
        yield from systems.load(name).keys


def _key_named(text: str) -> str:
    if len(text) == 1 and text.isprintable():
        return "space" if text == " " else text
    name = "".join(text.casefold().split())
    name = _SPELLINGS.get(name, name)
    if name in ALWAYS_QUIT:
        raise Refusal(f"{name} always quits")
    if name in LOOKALIKES:
        raise Refusal(f"A terminal cannot tell {name} from {LOOKALIKES[name]}")
    if len(letter := name.removeprefix("shift+")) == 1 and letter.isalpha():
        return letter.upper() if letter != name else text.strip()
    if name not in _NAMES:
        raise unknown("key", text, _NAMES)
    return name
