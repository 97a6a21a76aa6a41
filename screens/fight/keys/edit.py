"""Changing any value in place: on a fighter's sheet, or among the house rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from screens.toolkit.drawing.cells import fit
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.fighters.sheets import as_text, keys_of, read_sheet
from tracker.engine.fighters.value_paths import plain
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant

if TYPE_CHECKING:
    from screens.fight.screen import FightScreen


EDIT_KEYS = Keys(group="Your own say")

LONGEST_VALUE = 28


def _leaves(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each single value inside this one, with its path. A list of words counts as one."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _leaves(f"{path}.{quote(name)}", inner)
    elif isinstance(value, list) and any(isinstance(inner, Mapping) for inner in value):
        for index, inner in enumerate(value):
            yield from _leaves(f"{path}.{index}", inner)
    else:
        yield path, value


def value_item(
    screen: "FightScreen",
    label: str,
    command: str,
    value: Any,
    about: str,
    words: Sequence[str],
    reopen: Callable[[], object],
) -> Item:
    """A row that changes a value, by finishing the command. Its list then opens again."""
    text = as_text(value)

    def change(typed: str) -> None:
        screen.run(f"{command} {quote(typed or 'none')}")
        if screen.table.question is None:
            screen.close_all()
            reopen()

    def ask() -> None:
        if isinstance(value, bool):
            change(as_text(not value))
        elif text in words:
            choices = [Item(word, partial(change, word), note=about) for word in words]
            screen.open(Picker(screen, label, choices, start=words.index(text)))
        else:
            screen.open(TextInput(screen, label, change, text, about))

    return Item(label, ask, fit(text, LONGEST_VALUE), note=about or label)


@EDIT_KEYS.on("edit", "e")
def edit(screen: "FightScreen") -> None:
    """Change any value on the sheet of whoever is picked out, or see how one is worked out."""
    _open_sheet(screen, screen.subject().id)


def _open_sheet(screen: "FightScreen", fighter_id: str, at: str = "") -> None:
    fight = screen.table.fight
    fighter: Combatant = fight.state.combatants[fighter_id]
    name, sheet = quote(fighter.name), read_sheet(fighter)
    groups = ["sheet", "pool", "order", "fight"]
    items = []
    for key in sorted(keys_of(type(fighter)).values(), key=lambda key: groups.index(key.group)):
        about = f"{key.title}. {key.about}".strip()
        words = key.options if key.is_choice else ()
        for path, value in _leaves(key.name, sheet[key.name]):
            reopen = partial(_open_sheet, screen, fighter_id, path)
            items.append(
                value_item(screen, path, f"set {name}.{path}", value, about, words, reopen)
            )
    for path, value in _leaves("now", dict(fight.system.derived(fight, fighter))):
        why = partial(screen.run, f"why {name}.{path}")
        items.append(
            Item(path, why, as_text(plain(value)), note="Enter shows how it is worked out")
        )
    items = [item._replace(about=fighter_id) for item in items]
    start = next((index for index, item in enumerate(items) if item.label == at), 0)
    screen.open(Picker(screen, f"{fighter.name}'s sheet", items, searched=True, start=start))


@EDIT_KEYS.on("house_rules", "H", label="house rules")
def house_rules(screen: "FightScreen") -> None:
    """Change any rule or number for this encounter."""
    from screens.fight.house_rules import open_rules

    open_rules(screen)
