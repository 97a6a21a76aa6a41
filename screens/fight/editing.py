"""Changing any value in place: on a fighter's sheet, or among the house rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from screens.fight.desk import Desk
from screens.keys import Keys
from screens.modes.picker import Item, Picker
from screens.modes.typing import Field
from tracker.engine.language.words import quote
from tracker.engine.paths import plain
from tracker.engine.rules import settings
from tracker.engine.sheets import as_text, keys_of, read_sheet
from tracker.engine.state import Combatant

EDITING_KEYS = Keys(group="Your own say")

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


class _Editor:
    """A list of values that opens again after each change, where it was."""

    def __init__(self, desk: Desk, title: str, items: Callable[["_Editor"], list[Item]]) -> None:
        self.desk, self.title, self.items = desk, title, items

    def open(self, at: str = "") -> None:
        items = self.items(self)
        start = next((index for index, item in enumerate(items) if item.label == at), 0)
        self.desk.open(Picker(self.desk, self.title, items, searched=True, start=start))

    def item(self, label: str, command: str, value: Any, about: str, words: Sequence[str]) -> Item:
        desk, text = self.desk, as_text(value)

        def change(typed: str) -> None:
            desk.run(f"{command} {quote(typed or 'none')}")
            if desk.table.question is None:
                desk.close_all()
                self.open(label)

        def ask() -> None:
            if isinstance(value, bool):
                change(as_text(not value))
            elif text in words:
                choices = [Item(word, partial(change, word), note=about) for word in words]
                desk.open(Picker(desk, label, choices, start=words.index(text)))
            else:
                desk.open(Field(desk, label, change, text, about))

        return Item(label, ask, text[:LONGEST_VALUE], note=about or label)


@EDITING_KEYS.on("edit", "e")
def edit(desk: Desk) -> None:
    """Change any value on the sheet of whoever is picked out, or see how one is worked out."""
    fighter = desk.subject()
    _Editor(desk, f"{fighter.name}'s sheet", partial(_sheet_items, fighter.id)).open()


def _sheet_items(fighter_id: str, editor: _Editor) -> list[Item]:
    desk = editor.desk
    fight = desk.table.fight
    fighter: Combatant = fight.state.combatants[fighter_id]
    name, sheet = quote(fighter.name), read_sheet(fighter)
    groups = ["sheet", "pool", "order", "fight"]
    items = []
    for key in sorted(keys_of(type(fighter)).values(), key=lambda key: groups.index(key.group)):
        about = f"{key.title}. {key.about}".strip()
        words = key.options if key.is_choice else ()
        for path, value in _leaves(key.name, sheet[key.name]):
            items.append(editor.item(path, f"set {name}.{path}", value, about, words))
    for path, value in _leaves("now", dict(fight.system.derived(fight, fighter))):
        why = partial(desk.run, f"why {name}.{path}")
        items.append(
            Item(path, why, as_text(plain(value)), note="Enter shows how it is worked out")
        )
    return [item._replace(about=fighter_id) for item in items]


@EDITING_KEYS.on("house_rules", "H", label="house rules")
def house_rules(desk: Desk) -> None:
    """Change any rule or number for this encounter."""
    _Editor(desk, "House rules for this encounter", _rule_items).open()


def _rule_items(editor: _Editor) -> list[Item]:
    items = []
    for each in settings(editor.desk.table.fight.rules):
        about = f"({each.source}) {each.about}"
        item = editor.item(each.key, f"rule {quote(each.key)}", each.value, about, ())
        items.append(item._replace(detail=f"{each.source:<6}{item.detail}"))
    return items
