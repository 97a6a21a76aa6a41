"""Choosing several of a key's own words, such as a beast's natural weapons."""

from collections.abc import Callable, Sequence
from functools import partial

from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.screen import BaseScreen
from tracker.engine.fighters.sheets import SheetKey, as_text


def lists_words(key: SheetKey) -> bool:
    return key.group == "sheet" and key.is_list and bool(key.options)


def pick_words(
    screen: BaseScreen, key: SheetKey, listed: Sequence[str], keep: Callable[[str], object]
) -> None:
    """A word is put on the list, or taken off it. `keep` is handed the whole new list, as text."""
    items = []
    for word in key.options:
        if word in listed:
            rest = [each for each in listed if each != word]
            items.append(Item(word, partial(keep, as_text(rest)), "has it; take it off"))
        else:
            items.append(Item(word, partial(keep, as_text([*listed, word]))))
    screen.open(Picker(screen, f"{key.title}: add one, or take one off", items))
