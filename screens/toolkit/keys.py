"""Keys, each declared once. The footer, help, palette, keymap and reference all read this."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

Action = TypeVar("Action", bound=Callable[..., object])

ALWAYS_QUIT = ("ctrl+c", "ctrl+q")
# A terminal sends the same byte for each of these as for another key.
LOOKALIKES = {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter", "ctrl+[": "escape"}
_SHOWN = {"escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→"}
# In ASCII an arrow is drawn as v or >, which would name other keys.
_SPELLED = {"escape": "esc", "↑↓": "up/down", "←→": "left/right", "←↑↓→": "arrows"}


def shown(key: str) -> str:
    if sys.__stdout__ and sys.__stdout__.encoding == "ascii":
        return _SPELLED.get(key, key)
    return _SHOWN.get(key, key)


class Key(NamedTuple):
    """`id` is what a user's keymap calls it. A key is a character, or a name such as `ctrl+p`."""

    id: str
    keys: tuple[str, ...]
    label: str
    about: str
    action: Callable[[Any], object]
    group: str = ""
    other_words: Sequence[str] = ()  # For `/`, besides those that every game has.
    why_not: Callable[[], str | None] | None = None


class Hint(NamedTuple):
    """A key and a word for the footer."""

    key: str
    label: str


class Keys:
    def __init__(self, *joined: "Keys", group: str = "") -> None:
        """`group` is the heading under which the help lists the keys declared here."""
        self.group = group
        self._by_id = {key.id: key for keys in joined for key in keys}

    def on(self, id_: str, *keys: str, label: str = "") -> Callable[[Action], Action]:
        """Declare a function of the screen as an action. Its docstring is its help.

        With no keys, it is reached through the palette until a user gives it one.
        """

        def register(action: Action) -> Action:
            self.add(id_, keys, " ".join((inspect.getdoc(action) or "").split()), action, label)
            return action

        return register

    def add(
        self, id_: str, keys: tuple[str, ...], about: str, action: Action, label: str = ""
    ) -> None:
        self._by_id[id_] = Key(id_, keys, label or id_.replace("_", " "), about, action, self.group)

    def __iter__(self) -> Iterator[Key]:
        return iter(self._by_id.values())


def remapped(keys: list[Key], keymap: Mapping[str, list[str]]) -> list[Key]:
    """The user's choices win: a key given to one action is taken from any other."""
    if not keymap:
        return keys
    taken = {each for key in keys for each in keymap.get(key.id, [])}
    return [
        key._replace(
            keys=tuple(keymap.get(key.id, [each for each in key.keys if each not in taken]))
        )
        for key in keys
    ]
