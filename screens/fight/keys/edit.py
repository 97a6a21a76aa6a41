"""Changing any value in place: on a fighter's sheet, or among the house rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from screens.dialogs.word_list import lists_words, pick_words
from screens.fight.keys.gear import pick_gear
from screens.fight.records import edit_records
from screens.fight.screen_type import FightScreen
from screens.toolkit.drawing.cells import fit
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.fighters.modifiers import values_now
from tracker.engine.fighters.sheets import SheetKey, as_text, keys_of, read_sheet
from tracker.engine.fighters.value_paths import plain
from tracker.engine.language.words import Word, quote
from tracker.engine.rule_numbers.rules import Setting, settings
from tracker.engine.state import Combatant

EDIT_KEYS = Keys(group="Your own say")

LONGEST_VALUE = 28
VALUE_WIDTH = 8

Place = tuple[str | int, ...]


def _in_words(path: str) -> str:
    """A path as a GM reads it, without its dots, quotes or underscores."""
    return " › ".join(part.text.replace("_", " ") for part in Word(path).split("."))


def _leaves(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each single value inside this one, with its path. A list of words counts as one."""
    if isinstance(value, Mapping) and (value or "." in path):
        for name, inner in value.items():
            yield from _leaves(f"{path}.{quote(name)}", inner)
    elif isinstance(value, list) and any(isinstance(inner, Mapping) for inner in value):
        for index, inner in enumerate(value):
            yield from _leaves(f"{path}.{index}", inner)
    else:
        yield path, value


def _rows_of(key: SheetKey, value: Any) -> Iterator[tuple[str, Any]]:
    """A table of figures, such as skills by name, is also typed whole, so that it can grow."""
    is_table = key.group == "sheet" and isinstance(value, Mapping)
    if is_table and value and all(isinstance(each, int | float) for each in value.values()):
        yield key.name, ",".join(f"{name}:{as_text(each)}" for name, each in value.items())
    yield from _leaves(key.name, value)


def _value_item(
    screen: FightScreen,
    path: str,
    command: str,
    value: Any,
    about: str,
    words: Sequence[str],
    reopen: Callable[[], object],
    pick: Callable[[Callable[[str], None]], object] | None = None,
) -> Item:
    """A row that changes a value, by finishing the command. Its list then opens again."""
    label, text = _in_words(path), as_text(value)

    def change(typed: str) -> None:
        screen.run(f"{command} {quote(typed or 'none')}")
        if screen.table.question is None:
            screen.close_all()
            reopen()

    def ask() -> None:
        if pick:
            pick(change)
        elif isinstance(value, bool):
            change(as_text(not value))
        elif text in words:
            choices = [Item(word, partial(change, word), note=about) for word in words]
            screen.open(Picker(screen, label, choices, start=words.index(text)))
        else:
            is_relative = isinstance(value, int | float) and command.startswith("set ")
            hint = f"{about}  +=2 or -=2 changes it." if is_relative else about
            screen.open(TextInput(screen, label, change, text, hint))

    return Item(
        label, ask, fit(text, LONGEST_VALUE), note=about or label, other_words=[path.casefold()]
    )


@EDIT_KEYS.on("edit", "e")
def edit(screen: FightScreen) -> None:
    """Change any value on the sheet of whoever is picked out, or see how one is worked out."""
    _open_sheet(screen, screen.subject().id)


def _picker_for(
    screen: FightScreen, key: SheetKey, listed: Any
) -> Callable[[Callable[[str], None]], object] | None:
    """How a list is chosen, if it is not typed."""
    equipment = screen.table.fight.system.equipment
    if equipment and key.name in equipment.keys:
        return partial(pick_gear, screen, key.name, key.title, listed)
    return partial(pick_words, screen, key, listed) if lists_words(key) else None


def _open_sheet(screen: FightScreen, fighter_id: str, at: str = "") -> None:
    fight = screen.table.fight
    fighter: Combatant = fight.state.combatants[fighter_id]
    name, sheet = quote(fighter.name), read_sheet(fighter)
    groups = ["sheet", "pool", "order", "fight"]
    items = []
    for key in sorted(keys_of(type(fighter)).values(), key=lambda key: groups.index(key.group)):
        about = f"{key.title}. {key.about}".strip()
        if key.name in fight.system.views.record_forms:
            names = ", ".join(each["name"] for each in sheet[key.name]) or "none"
            opening = partial(edit_records, screen, fighter_id, key.name)
            items.append(Item(key.name, opening, fit(names, LONGEST_VALUE), note=about))
            continue
        words = key.options if key.is_choice else ()
        pick = _picker_for(screen, key, sheet[key.name])
        for path, value in _rows_of(key, sheet[key.name]):
            reopen = partial(_open_sheet, screen, fighter_id, path)
            items.append(
                _value_item(screen, path, f"set {name}.{path}", value, about, words, reopen, pick)
            )
    for path, value in _leaves("now", dict(values_now(fight, fighter))):
        why = partial(screen.run, f"why {name}.{path}")
        item = Item(_in_words(path), why, as_text(plain(value)), other_words=[path.casefold()])
        items.append(item._replace(note="Enter shows how it is worked out"))
    items = [item._replace(about=fighter_id) for item in items]
    start = next((index for index, item in enumerate(items) if item.label == _in_words(at)), 0)
    screen.open(Picker(screen, f"{fighter.name}'s sheet", items, searched=True, start=start))


@EDIT_KEYS.on("house_rules", "H", label="house rules")
def house_rules(screen: FightScreen) -> None:
    """Change any rule or number for this encounter."""
    _open_rules(screen)


def _open_rules(screen: FightScreen, at: Place = ()) -> None:
    """Open each table on the way to a rule, so that going back leads up through them."""
    every = settings(screen.table.fight.rules)
    for depth in range(max(1, len(at))):
        _open_table(screen, every, at[:depth], at[depth] if at else None)


def _open_table(
    screen: FightScreen, every: Sequence[Setting], table: Place, at: str | int | None = None
) -> None:
    depth = len(table)
    members: dict[str | int, list[Setting]] = {}
    for setting in every:
        if setting.path[:depth] == table:
            members.setdefault(setting.path[depth], []).append(setting)
    items, deeper = [], []
    for name, inside in members.items():
        if len(inside[0].path) == depth + 1:
            items.append(_rule_item(screen, inside[0], depth))
        else:
            names = dict.fromkeys(str(each.path[depth + 1]) for each in inside)
            holds = ", ".join(names).replace("_", " ")
            enter = partial(_open_table, screen, inside, (*table, name))
            note = "Enter opens this table. Typing searches all the rules in them."
            items.append(Item(f"{name}…".replace("_", " "), enter, holds, note=note))
            deeper += [_rule_item(screen, each, depth) for each in inside]
    title = " › ".join(["House rules", *map(str, table)]) if table else "House rules for this fight"
    title = title.replace("_", " ")
    start = list(members).index(at) if at is not None and at in members else 0
    screen.open(Picker(screen, title, items, searched=True, start=start, unlisted=deeper))


def _rule_item(screen: FightScreen, setting: Setting, depth: int) -> Item:
    path = ".".join(map(str, setting.path[depth:]))
    command, about = f"rule {quote(setting.key)}", f"({setting.source}) {setting.about}"
    reopen = partial(_open_rules, screen, setting.path)
    item = _value_item(screen, path, command, setting.value, about, (), reopen)
    return item._replace(detail=f"{item.detail:<{VALUE_WIDTH}} {about}")
