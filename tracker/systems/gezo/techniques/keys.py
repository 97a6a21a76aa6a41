"""Which keys mean something for a technique, and changing them."""

from collections.abc import Iterable, Mapping
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.text import listing
from tracker.engine.validation import with_value
from tracker.systems.gezo.techniques.definition import OVER_TIME, Effect, Technique
from tracker.systems.gezo.words import title

_ALWAYS = {"name", "effect", "tags", "physical", "spiritual", "cooldown", "description"}
_OF_A_BLOW = {"speed", "against", "shape", "radius", "knockback"}
_OF_EFFECT: dict[Effect, set[str]] = {
    "attack": {"power", "cap", "hits"},
    "buff": {"power", "stat", "bonus", "turns", "upkeep"},
    "heal": {"power", "healing", "heals"},
    "bind": {"power", "binding", "broken_by", "turns"},
    OVER_TIME: {"power", "per_turn", "against", "cap", "turns"},
    "summon": {"summons", "turns", "upkeep"},
    "other": {"power"},
}
_CARRIED_BY_A_LINK: tuple[Effect, ...] = ("bind", OVER_TIME)


def working_keys(technique: Technique) -> list[str]:
    """In the order of the model."""
    keys = set(_ALWAYS)
    if "link" in technique.tags:
        carried = [effect for effect in technique.effect if effect in _CARRIED_BY_A_LINK]
        keys = keys.union({"power", "phase"}, *(_OF_EFFECT[effect] for effect in carried))
    elif technique.stands_alone:
        keys = keys.union({"range", "phase"}, *(_OF_EFFECT[effect] for effect in technique.effect))
    else:
        keys.add("power")
    if technique.stands_alone and technique.is_hostile:
        keys |= _OF_A_BLOW
        keys -= {"cone": {"radius"}, "burst": {"range"}}.get(technique.shape, set())
    if technique.effect == ["summon"] and not technique.is_trap:
        keys.discard("range")
    return [key for key in Technique.model_fields if key in keys]


def default_of(key: str) -> Any:
    return Technique.model_fields[key].default


def idle_keys(technique: Technique) -> list[str]:
    """Those that have been given a value, and do nothing."""
    working = working_keys(technique)
    idle = [key for key in Technique.model_fields if key not in working]
    return [key for key in idle if getattr(technique, key) != default_of(key)]


def why_idle(technique: Technique, keys: Iterable[str]) -> str:
    keys = list(keys)
    if not technique.stands_alone:
        what = "a Link" if "link" in technique.tags else "a Safeguard"
    elif technique.is_hostile and {"radius", "range"}.issuperset(keys):
        what = f"a {technique.shape}"
    else:
        what = f"effect={','.join(technique.effect)}"
    does = "does" if len(keys) == 1 else "do"
    return f"{listing(keys)} {does} nothing for {technique.name}, which is {what}"


def with_keys(technique: Technique, keys: Mapping[str, str]) -> Technique:
    """A key that is given a new value must do something. One that was idle already may stay."""
    changed = technique
    for key, value in keys.items():
        changed = with_value(Technique, changed.model_dump(mode="json"), [key], value)
    given = [key for key in keys if getattr(changed, key) != getattr(technique, key)]
    require_working(changed, given)
    require_whole(changed)
    return changed


def require_working(technique: Technique, keys: Iterable[str]) -> None:
    if idle := [key for key in idle_keys(technique) if key in keys]:
        raise Refusal(why_idle(technique, idle), "value")


def require_whole(technique: Technique) -> None:
    if fault := _fault_of(technique):
        raise Refusal(f"{technique.name} {fault}", "value")


def _fault_of(technique: Technique) -> str | None:
    effects, shape = technique.effect, technique.shape
    if not technique.stands_alone:
        tag = "link" if "link" in technique.tags else "safeguard"
        carried = ("attack", *_CARRIED_BY_A_LINK) if tag == "link" else ("attack",)
        # By itself, any of these only labels the technique, whose power adds or stops damage.
        labels = ("buff", "heal", "other") if len(effects) == 1 else ()
        lost = [effect for effect in effects if effect not in (*carried, *labels)]
        return f"is a {title(tag)}, which cannot have effect={lost[0]}" if lost else None
    if "summon" in effects and not technique.summons:
        return "must name what it summons: a sheet in the roster"
    if "buff" in effects and len(technique.bonus) > len(technique.stat):
        return "has more bonuses than stats"
    if technique.is_hostile and shape == "burst" and not technique.radius:
        return "is a burst, which needs a radius"
    if technique.is_hostile and technique.is_trap and shape != "circle":
        return f"is a Trap, which cannot be a {shape}"
    return None
