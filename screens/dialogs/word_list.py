"""Choosing several of a key's own words, such as a beast's natural weapons."""

from collections.abc import Callable, Sequence
from functools import partial

from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.screen import BaseScreen
from tracker.engine.fighters.sheets import SheetKey, as_text
from tracker.engine.text import spelled_as


def lists_words(key: SheetKey) -> bool:
    return key.group == "sheet" and key.is_list and bool(key.options)


def pick_words(
    screen: BaseScreen, key: SheetKey, listed: Sequence[str], keep: Callable[[str], object]
) -> None:
    pick_several(screen, key.title, key.options, listed, keep, key.is_open)


def pick_several(
    screen: BaseScreen,
    title: str,
    options: Sequence[str],
    listed: Sequence[str],
    keep: Callable[[str], object],
    is_open: bool = False,
) -> None:
    """A word is put on the list, or taken off it. `keep` is handed the whole new list, as text.

    An open list takes any other word that is typed.
    """
    listed = [spelled_as(word, options) or word for word in listed]

    def item(word: str, detail: str = "") -> Item:
        if word not in listed:
            return Item(word, partial(keep, as_text([*listed, word])), detail)
        rest = [each for each in listed if each != word]
        return Item(word, partial(keep, as_text(rest)), "has it; take it off")

    items = [item(word) for word in dict.fromkeys([*options, *listed])]
    if is_open:
        typing = TextInput(screen, title, lambda text: keep(as_text([*listed, text])))
        items.append(Item("one of your own…", partial(screen.open, typing)))
    screen.open(Picker(screen, f"{title}: add one, or take one off", items))
