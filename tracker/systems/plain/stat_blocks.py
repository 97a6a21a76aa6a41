"""The parts of a d20 stat block that are kept as words: actions, abilities, defences and traits."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# By heading, with only its letters.
LISTED = {
    "challengerating": "CR",
    "cr": "CR",
    "damagevulnerabilities": "Vulnerable",
    "damageresistances": "Resists",
    "damageimmunities": "Immune",
    "conditionimmunities": "Never",
    "proficiencies": "Skilled",
    "senses": "Senses",
}
DESCRIBED = {"specialabilities": "", "reactions": "Reaction, ", "legendaryactions": "Legendary, "}

_TO_HIT = re.compile(r"([+-][0-9]+) to hit")
_AVERAGE_AND_DICE = re.compile(r"[0-9]+ \(([0-9]+d[0-9]+)(?: ?([+-]) ?([0-9]+))?\)")
_ATTACK = re.compile(r"[A-Za-z ]+ Attack: (.+? to hit(?: \([^)]*\))?), (.*?)\.? Hit: (.*)")


def first_figure(value: Any) -> Any:
    """From `[{"type": "armor", "value": 15}]` or `{"average": 7}`. Any other shape stays."""
    if isinstance(value, list) and value:
        return first_figure(value[0])
    if isinstance(value, dict):
        return next((value[each] for each in ("value", "average", "ac") if each in value), value)
    return value


def actions(entries: list[Any]) -> str:
    """As a sheet's `actions` has them, with the dice in place of their averages."""
    return "; ".join(_action(each) for each in entries)


def _action(entry: Any) -> str:
    name, text = _name_and_text(entry)
    text = _AVERAGE_AND_DICE.sub(lambda dice: "".join(dice.groups("")), text)
    text = _TO_HIT.sub(r"1d20\1 to hit", text)
    if attack := _ATTACK.fullmatch(text):
        to_hit, reach, hit = attack.groups()
        reach = re.sub(r",? one (target|creature)$", "", reach)
        text = f"{to_hit}, {hit.removesuffix('.')} ({reach})"
    return f"{name}: {text}" if text else name


def _name_and_text(entry: Any) -> tuple[str, str]:
    """A semicolon would end the entry."""
    if not isinstance(entry, dict):
        entry = {"name": entry}
    name, text = (" ".join(str(entry.get(each) or "").split()) for each in ("name", "desc"))
    usage = entry.get("usage")
    if isinstance(usage, dict) and "min_value" in usage:
        name += f" (recharge {usage['min_value']}+)"
    elif isinstance(usage, dict) and "times" in usage:
        name += f" ({usage['times']} {usage.get('type', 'times')})"
    return name.replace(";", ","), text.replace(";", ",")


def notes(values: Mapping[str, Any]) -> Iterator[tuple[list[str], str]]:
    """Each note, after the headings that it comes from."""
    filled = {name: value for name, value in values.items() if value not in (None, "", [], {})}
    scores = [name for full in ABILITIES for name in (full, full[:3]) if name in filled]
    if len(scores) > 1:
        yield scores, ", ".join(f"{name[:3].title()} {_words(filled[name])}" for name in scores)
    for name, label in LISTED.items():
        if name in filled:
            yield [name], f"{label}: {_words(filled[name])}"
    for name, label in DESCRIBED.items():
        if isinstance(entries := filled.get(name), list):
            yield [name], "; ".join(label + ": ".join(_name_and_text(each)) for each in entries)


def _words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    if isinstance(value, dict) and "proficiency" in value:
        skill = _words(value["proficiency"]).removeprefix("Skill: ")
        skill = re.sub("Saving Throw: (.*)", r"\1 save", skill)
        return f"{skill} +{value.get('value')}"
    if isinstance(value, dict) and "name" in value:
        return _words(value["name"])
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')} {_words(each)}" for name, each in value.items())
    if isinstance(value, float) and abs(value) < 1000:
        return str(Fraction(value).limit_denominator(100))
    return " ".join(str(value).replace(";", ",").split())
