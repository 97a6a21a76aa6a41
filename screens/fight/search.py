"""What `/` finds in a fight besides its keys: the commands, and all that lies within the menus."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.picker import Item
from tracker.engine.language.synonyms import other_words_for
from tracker.engine.views.choices import Choice, Menu
from tracker.engine.views.choices_by_viewer import choices_for

# Some menus multiply out to thousands of entries. The shallowest are searched.
MOST_ENTRIES = 600


def command_items(screen: FightScreen) -> list[Item]:
    def draft(name: str) -> None:
        screen.close_all()
        screen.draft(f"{name} ")

    table = screen.table
    return [
        Item(
            f":{each.name}",
            partial(draft, each.name),
            each.about,
            table.encounter.why_not(each),
            note=each.usage,
            other_words=other_words_for(each.name),
        )
        for each in sorted(table.commands(), key=lambda command: command.name)
    ]


def menu_items(screen: FightScreen) -> list[Item]:
    """Each command is listed once, and so is each label that is barred."""

    def choose(choice: Choice) -> None:
        screen.close_all()
        screen.choose(choice)

    found: dict[object, Item] = {}
    for path, choice in _entries(choices_for(screen.table.fight, screen.viewer)):
        where = " › ".join(label.removesuffix("…") for label in path)
        detail = screen.in_units(" · ".join(filter(None, [where, choice.odds_and_detail])))
        item = Item(
            choice.label,
            partial(choose, choice),
            detail,
            choice.refusal and screen.in_units(choice.refusal),
            about=choice.about,
            other_words=other_words_for(choice.label),
        )
        found.setdefault(_identity(path, choice), item)
    return list(found.values())


def why_not(choice: Choice) -> str | None:
    """Its own refusal, or its first entry's if it is a menu in which everything is barred."""
    if choice.refusal or not isinstance(choice.does, Menu):
        return choice.refusal
    refusals = [each.refusal for each in choice.does.choices()]
    return refusals[0] if refusals and all(refusals) else None


def _identity(path: list[str], choice: Choice) -> object:
    if choice.refusal:
        return (choice.label,)
    return choice.does if isinstance(choice.does, str) else (*path, choice.label)


def _entries(top: list[Choice]) -> Iterator[tuple[list[str], Choice]]:
    """Each with the labels that lead to it. Whatever lies in a barred menu is barred too."""
    waiting = deque((list[str](), choice) for choice in top)
    count = 0
    while waiting and count < MOST_ENTRIES:
        above, parent = waiting.popleft()
        if not isinstance(parent.does, Menu):
            continue
        path = [*above, parent.label]
        for entry in parent.does.choices():
            choice = entry._replace(refusal=parent.refusal or entry.refusal)
            waiting.append((path, choice))
            count += 1
            yield path, choice
