"""The encounter's rules as tables within tables, to walk through or to search."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from screens.fight.keys.edit import value_item
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.language.words import quote
from tracker.engine.tables.rules import Setting, settings

if TYPE_CHECKING:
    from screens.fight.screen import FightScreen


Place = tuple[str | int, ...]

VALUE_WIDTH = 8


def open_rules(screen: "FightScreen", at: Place = ()) -> None:
    """Open each table on the way to a rule, so that going back leads up through them."""
    every = settings(screen.table.fight.rules)
    for depth in range(max(1, len(at))):
        _open_table(screen, every, at[:depth], at[depth] if at else None)


def _open_table(
    screen: "FightScreen", every: Sequence[Setting], table: Place, at: str | int | None = None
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
            holds = ", ".join(dict.fromkeys(str(each.path[depth + 1]) for each in inside))
            enter = partial(_open_table, screen, inside, (*table, name))
            note = "Enter opens this table. Typing searches all the rules in them."
            items.append(Item(f"{name}…", enter, holds, note=note))
            deeper += [_rule_item(screen, each, depth) for each in inside]
    title = " › ".join(["House rules", *map(str, table)]) if table else "House rules for this fight"
    start = list(members).index(at) if at is not None and at in members else 0
    screen.open(Picker(screen, title, items, searched=True, start=start, unlisted=deeper))


def _rule_item(screen: "FightScreen", setting: Setting, depth: int) -> Item:
    label = ".".join(map(str, setting.path[depth:]))
    command, about = f"rule {quote(setting.key)}", f"({setting.source}) {setting.about}"
    reopen = partial(open_rules, screen, setting.path)
    item = value_item(screen, label, command, setting.value, about, (), reopen)
    return item._replace(detail=f"{item.detail:<{VALUE_WIDTH}} {about}")
