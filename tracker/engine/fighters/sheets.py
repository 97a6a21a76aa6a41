"""A fighter's keys, as `add`, `get`, `set`, the forms and the roster see them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple, cast, get_args, get_origin

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.kinds import read_label, read_point
from tracker.engine.numbers import figure
from tracker.engine.state import Combatant, Condition, Group
from tracker.engine.text import fold
from tracker.engine.validation import with_value

KEPT_IN_ROSTER: tuple[Group, ...] = ("sheet", "order", "pool")


class SheetKey(NamedTuple):
    name: str
    group: Group
    title: str
    about: str
    options: tuple[str, ...] = ()  # The words among its values.
    is_choice: bool = False  # Whether those are all its values.
    is_list: bool = False
    is_open: bool = False  # Whether any other text will do, besides those words.


_KEYS: dict[type[Combatant], Mapping[str, SheetKey]] = {}


def keys_of(fighter_type: type[Combatant]) -> Mapping[str, SheetKey]:
    if fighter_type not in _KEYS:
        _KEYS[fighter_type] = _declared_keys(fighter_type)
    return _KEYS[fighter_type]


def _declared_keys(fighter_type: type[Combatant]) -> Mapping[str, SheetKey]:
    keys = {}
    for name, field in fighter_type.model_fields.items():
        if isinstance(field.json_schema_extra, dict) and "group" in field.json_schema_extra:
            group = cast(Group, field.json_schema_extra["group"])
            title, about = field.title or name, field.description or ""
            is_choice = field.annotation is bool or get_origin(field.annotation) is Literal
            words, is_list = words_in(field.annotation), get_origin(field.annotation) is list
            is_open = _takes_text(field.annotation)
            keys[name] = SheetKey(name, group, title, about, words, is_choice, is_list, is_open)
    keys["at"] = SheetKey("at", "fight", "Position", "X,Y on the map.")
    return keys


def words_in(annotation: Any) -> tuple[str, ...]:
    if annotation is bool:
        return ("on", "off")
    if get_origin(annotation) is Literal:
        return tuple(str(word) for word in get_args(annotation))
    return tuple(word for inner in get_args(annotation) for word in words_in(inner))


def _takes_text(annotation: Any) -> bool:
    return annotation is str or any(map(_takes_text, get_args(annotation)))


def read_sheet(fighter: Combatant, groups: Collection[Group] | None = None) -> dict[str, Any]:
    """The fighter's keys as plain JSON: all of them, or those of some groups."""
    data = fighter.model_dump(mode="json")
    data |= {name: fighter.unmodified(name) for name in fighter.modified_by}
    data["at"] = [fighter.x, fighter.y]
    data["conditions"] = [condition.label for condition in fighter.conditions]
    keys = keys_of(type(fighter)).values()
    return {key.name: data[key.name] for key in keys if groups is None or key.group in groups}


def write_key(fighter: Combatant, path: Sequence[str | int], value: Any) -> None:
    """Set a key, or something inside one, from typed text or plain JSON.

    The fighter is changed in place, since a paused rule may be holding it.
    """
    name = str(path[0])
    if name in ("at", "conditions") and len(path) > 1:
        raise Refusal(f"Set {name} as a whole", "name")
    if name == "at":
        fighter.place(read_point(as_text(value)))
    elif name == "conditions":
        labels = as_text(value).split(",") if isinstance(value, str) else map(str, value)
        _write_conditions(fighter, [label for label in labels if fold(label) not in ("", "none")])
    else:
        if name in ("name", "side"):
            value = read_label(str(value))
        elif name == "alias":
            value = "" if fold(as_text(value)) in ("", "none") else read_label(str(value))
        changed = with_value(type(fighter), fighter.model_dump(mode="json"), path, value)
        fighter.lift_modifiers()
        setattr(fighter, name, getattr(changed, name))
        fighter.apply_modifiers()
        if name in ("name", "alias"):
            fighter.kept_mark = ""
        if name == "hidden" and fighter.hidden:
            fighter.drop_from_sight()


def _write_conditions(fighter: Combatant, labels: list[str]) -> None:
    had = {condition.label: condition for condition in fighter.conditions}
    wanted = dict.fromkeys(read_label(label).lower() for label in labels)
    fighter.conditions = [had.get(label) or Condition(label=label) for label in wanted]
    fighter.apply_modifiers()


def number_aliases(fighters: Sequence[Combatant]) -> None:
    """Several who are given one alias at once are Shape 1, Shape 2 and so on."""
    for number, fighter in enumerate(fighters, 1):
        if fighter.alias and len(fighters) > 1:
            fighter.alias = read_label(f"{fighter.alias} {number}")


def require_unique_name(fight: AnyFight, fighter: Combatant) -> None:
    for other in fight.fighters:
        if other is not fighter and fold(other.name) == fold(fighter.name):
            raise Refusal(f"There is already a fighter named {other.name}", "name")


def join_known_side(fight: AnyFight, fighter: Combatant) -> None:
    """'Red' and 'red' are one side, spelled as it first was."""
    for other in fight.fighters:
        if other is not fighter and fold(other.side) == fold(fighter.side):
            fighter.side = other.side
            return


def as_text(value: Any) -> str:
    """A plain JSON value as the GM would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return figure(value, 6)
    if isinstance(value, Mapping):
        return " ".join(f"{name}={as_text(inner)}" for name, inner in value.items()) or "none"
    if isinstance(value, list | tuple):
        between = "; " if any(isinstance(item, Mapping) for item in value) else ","
        return between.join(as_text(item) for item in value) or "none"
    return "none" if value is None else str(value)
