"""What `/` finds in a fight besides its keys: the commands, and all that lies within the menus."""

from collections.abc import Iterable, Sequence
from functools import partial

from screens.panes.play_screen import PlayScreen
from screens.toolkit.modes.picker import Item
from tracker.engine.language.synonyms import other_words_for
from tracker.engine.views.choices import Choice, Menu
from tracker.engine.views.menu_entries import MenuEntry


def command_item(
    screen: PlayScreen, name: str, about: str, usage: str, refusal: str | None = None
) -> Item:
    def draft() -> None:
        screen.close_all()
        screen.draft(f"{name} ")

    return Item(f":{name}", draft, about, refusal, note=usage, other_words=other_words_for(name))


def menu_items(screen: PlayScreen, entries: Iterable[MenuEntry]) -> list[Item]:
    """Each command is listed once, and so is each label that is barred."""

    def choose(choice: Choice) -> None:
        screen.close_all()
        screen.choose(choice)

    found: dict[object, Item] = {}
    for above, choice in entries:
        where = " › ".join(label.removesuffix("…") for label in above)
        detail = screen.in_units(" · ".join(filter(None, [where, choice.odds_and_detail])))
        item = Item(
            choice.label,
            partial(choose, choice),
            detail,
            choice.refusal and screen.in_units(choice.refusal),
            about=choice.about,
            other_words=other_words_for(choice.label),
        )
        found.setdefault(_identity(above, choice), item)
    return list(found.values())


def why_not(choice: Choice) -> str | None:
    """Its own refusal, or its first entry's if it is a menu in which everything is barred."""
    if choice.refusal or not isinstance(choice.does, Menu):
        return choice.refusal
    refusals = [each.refusal for each in choice.does.choices()]
    return refusals[0] if refusals and all(refusals) else None


def _identity(above: Sequence[str], choice: Choice) -> object:
    if choice.refusal:
        return (choice.label,)
    return choice.does if isinstance(choice.does, str) else (*above, choice.label)
