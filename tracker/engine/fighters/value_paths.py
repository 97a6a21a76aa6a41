"""The paths that `get`, `why` and `set` follow: `round`, `ada.ap`, `ada.now.speed`."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.dice.sums import Sum
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.modifiers import modifiable_keys, values_now, working_of
from tracker.engine.fighters.names import fighter_names, find_fighters
from tracker.engine.fighters.sheets import keys_of, read_sheet
from tracker.engine.language.kinds import WORD, Kind
from tracker.engine.language.words import Word
from tracker.engine.state import Combatant
from tracker.engine.text import counted, exactly, pick, shorten, unknown


def fight_values(fight: AnyFight) -> dict[str, Any]:
    return {
        "round": fight.state.round,
        "turn": fight.active.name if fight.active else None,
        "order": [each.name for id_ in fight.state.order if (each := fight.find(id_))],
        "combatants": [fighter.name for fighter in fight.fighters],
        "notes": list(fight.state.notes),
        "reminders": [reminder.text for reminder in fight.state.reminders],
        "system": fight.system.name,
        "phase": fight.state.phase,
        "scene": dict(fight.state.scene),
        **fight.system.paths(fight),
    }


def look_up(fight: AnyFight, path: Word, values: Mapping[str, Any]) -> Any:
    """What lies at a path, which begins with one of these values' names or with a fighter."""
    first, *rest = path.split(".")
    # 'order.0' is the fight's own value, but 'order.ap' is asking after a fighter named Order.
    if first.raw.casefold() in values:
        value = values[first.raw.casefold()]
        if not rest or rest[0].text.isdigit() or isinstance(value, Mapping):
            return follow(value, rest)[1]
    try:
        fighters = find_fighters(fight, first)
    except Refusal:
        if rest or first.has("*"):
            raise
        raise unknown("path", first.text, [*values, *values["combatants"]]) from None
    found = {fighter.name: _of_fighter(fight, fighter, rest) for fighter in fighters}
    return found if first.has("*") else found[fighters[0].name]


def _of_fighter(fight: AnyFight, fighter: Combatant, parts: list[Word]) -> Any:
    if parts and parts[0].text.casefold() == "now":
        values, key = values_now(fight, fighter), parts[-1].text.casefold()
        if len(parts) == 2 and key not in values and key in modifiable_keys(type(fighter)):
            return working_of(fighter, key)
        return follow(values, parts[1:])[1]
    return follow(read_sheet(fighter), with_new_key(fight, parts))[1]


def with_new_key(fight: AnyFight, parts: list[Word]) -> list[Word]:
    """A path into a fighter, whose first part may be a key that has since been renamed."""
    if parts and (key := fight.system.renames.key_for(parts[0].text)) != parts[0].text:
        return [Word(key), *parts[1:]]
    return parts


def follow(value: Any, parts: list[Word]) -> tuple[list[str | int], Any]:
    """The keys and indexes that these words mean inside a value, and what they lead to."""
    keys: list[str | int] = []
    for part in parts:
        key: str | int
        if isinstance(value, Mapping):
            # Keys are given in full; deeper mappings may be by fighters' names.
            key = (pick if keys else exactly)("key", part.text, value)
        elif isinstance(value, list):
            if not (part.text.isascii() and part.text.isdigit()) or len(part.text) > 9:
                raise Refusal(f'"{shorten(part.text)}" is not a place in a list', "name")
            key = int(part.text)
            if key >= len(value):
                size = counted(len(value), "item")
                raise Refusal(f"There is no item {key}: the list has {size}, from 0", "name")
        else:
            raise Refusal(f'There is no "{shorten(part.text)}" inside a single value', "name")
        keys.append(key)
        value = value[key]
    return keys, value


def plain(value: Any) -> Any:
    """The value as JSON, each sum giving way to its total."""
    if isinstance(value, Sum):
        value = value.total
    if isinstance(value, Mapping):
        return {name: plain(inner) for name, inner in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def settable_paths(fight: AnyFight) -> list[str]:
    keys = keys_of(fight.system.fighter_type)
    return [f"{name}.{key}" for name in [*fighter_names(fight), "*"] for key in keys]


def readable_paths(fight: AnyFight) -> list[str]:
    derived = fight.system.derived(fight, fight.fighters[0]) if fight.fighters else {}
    now = [f"{name}.now.{key}" for name in fighter_names(fight) for key in derived]
    return [*fight_values(fight), *settable_paths(fight), *now]


SETTABLE_PATH = Kind(WORD.read, settable_paths)
