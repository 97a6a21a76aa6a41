"""What conditions add to a fighter's numbers: reading it, and showing it as terms.

A modified key holds the modified value, so that every rule uses it without asking.
"""

from collections.abc import Mapping
from typing import Any

from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.sheets import SheetKey, keys_of
from tracker.engine.language.kinds import Kind, read_number
from tracker.engine.language.words import Word
from tracker.engine.numbers import quantise, signed
from tracker.engine.state import Combatant
from tracker.engine.text import exactly, fold


def modifiable_keys(fighter_type: type[Combatant]) -> dict[str, SheetKey]:
    """The sheet's numbers. A pool is spent and regained, so nothing could be taken back from it."""
    return {
        name: key
        for name, key in keys_of(fighter_type).items()
        if key.group == "sheet" and fighter_type.model_fields[name].annotation in (int, float)
    }


def _read_key(fight: AnyFight, word: Word) -> str:
    kind, typed = fight.system.fighter_type, fight.system.renames.key_for(word.text).casefold()
    if typed in keys_of(kind) and typed not in modifiable_keys(kind):
        raise Refusal(f"{typed} is not a standing number of the sheet; set changes it", "value")
    return exactly("key", typed, modifiable_keys(kind), "value")


MODIFIABLE_KEY = Kind(_read_key, lambda fight: modifiable_keys(fight.system.fighter_type))


def read_modifiers(fighter_type: type[Combatant], texts: Mapping[str, str]) -> dict[str, float]:
    modifiers = {}
    for key, text in texts.items():
        amount = read_number(text)
        if not text.startswith(("+", "-")):
            raise Refusal(f"A modifier needs its sign: {key}=+{text} or {key}=-{text}", "syntax")
        if fighter_type.model_fields[key].annotation is int and not amount.is_integer():
            raise Refusal(f"{key} changes only by whole numbers", "value")
        modifiers[key] = quantise(amount)
    return modifiers


def describe_modifiers(modifiers: Mapping[str, float]) -> str:
    """'melee +20, motor -5'."""
    return ", ".join(f"{key} {signed(amount)}" for key, amount in modifiers.items())


def working_of(fighter: Combatant, key: str) -> Sum:
    title = keys_of(type(fighter))[key].title
    return Sum.of(title, *_terms(fighter, key, Term("sheet", getattr(fighter, key))))


def values_now(fight: AnyFight, fighter: Combatant) -> Mapping[str, Any]:
    """The game's values under `NAME.now`, and the modified keys. Each modifier is a term."""
    derived: Mapping[str, Any] = fight.system.derived(fight, fighter)
    if not fighter.modified_by:
        return derived
    values = {key: working_of(fighter, key) for key in fighter.modified_by}
    for name, value in derived.items():
        if isinstance(value, Sum):
            values[name] = _with_modifiers(fighter, name, value)
        elif name not in values or value != getattr(fighter, name):
            values[name] = value
    return values


def _with_modifiers(fighter: Combatant, name: str, total: Sum) -> Sum:
    """Split each term that is a modified key: the first of its own sum, or one named after it."""
    keys = keys_of(type(fighter))
    by_label = {fold(label): key for key in fighter.modified_by for label in (key, keys[key].title)}
    terms: list[Term] = []
    for term in total.terms:
        key = name if name in fighter.modified_by and not terms else by_label.get(fold(term.label))
        is_the_key = key is not None and term.value == getattr(fighter, key)
        terms += _terms(fighter, key, term) if key and is_the_key else [term]
    return total._replace(terms=tuple(terms))


def _terms(fighter: Combatant, key: str, whole: Term) -> list[Term]:
    terms = [whole._replace(value=fighter.unmodified(key))]
    for condition in fighter.conditions:
        if key in condition.modifiers:
            terms.append(Term(condition.label, condition.modifiers[key], HOUSE))
    if excess := quantise(whole.value - sum(term.value for term in terms)):
        terms.append(Term("kept within its range", excess, HOUSE))
    return terms
