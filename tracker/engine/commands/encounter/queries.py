"""Asking after values and rules. Nothing here changes anything."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.fighters.sheets import as_text
from tracker.engine.fighters.value_paths import fight_values, look_up, plain, readable_paths
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, WORD, Kind
from tracker.engine.language.words import Word, quote
from tracker.engine.library import ManualRow
from tracker.engine.rule_numbers.rules import settings
from tracker.engine.text import fold, unknown

COMMANDS = Commands()


def _history_values(encounter: Encounter) -> dict[str, int]:
    return {
        "step": encounter.history.depth,
        "branches": len(encounter.history.place.branches),
        "dice_left": len(encounter.dice),
    }


PATH = Kind(
    WORD.read, lambda encounter: [*_history_values(encounter), *readable_paths(encounter.fight)]
)


def _value_at(encounter: Encounter, path: Word) -> Any:
    values = fight_values(encounter.fight) | _history_values(encounter)
    return look_up(encounter.fight, path, values)


@COMMANDS.declare("get", required("path", PATH), looks=True)
def get(encounter: Encounter, path: Word) -> Outcome:
    """Show a value: `round`, `ada.ap`, `ada.now.speed`, `bran.wounds.0.points`."""
    value = plain(_value_at(encounter, path))
    if isinstance(value, Mapping):
        return Outcome(value, lines=[f"{key}: {as_text(item)}" for key, item in value.items()])
    return Outcome(value, lines=[as_text(value)])


@COMMANDS.declare("why", required("path", PATH), looks=True)
def why(encounter: Encounter, path: Word) -> Outcome:
    """Show the terms that make up a value, each marked as the book's or the house's."""
    value = _value_at(encounter, path)
    if isinstance(value, int | float) and not isinstance(value, bool):
        value = Sum.of(path.text, Term("as it stands", value))
    if not isinstance(value, Sum):
        lines = [f"{path.text} is no sum: {as_text(plain(value))}"]
        return Outcome({"total": plain(value), "terms": []}, lines=lines)
    terms = [term._replace(value=plain(term.value))._asdict() for term in value.terms]
    return Outcome({"total": plain(value), "terms": terms}, lines=value.lines())


def _manual(encounter: Encounter) -> list[ManualRow]:
    return encounter.library.manual(encounter.fight.system.name)


def _topics(encounter: Encounter) -> list[str]:
    return list(dict.fromkeys(ruling.topic for ruling in _manual(encounter)))


def _in_words(ruling: ManualRow) -> str:
    text = f"{ruling.rule} ({ruling.source}): {ruling.does}"
    return f"{text} [{ruling.heading}]" if ruling.heading else text


@COMMANDS.declare(
    "rules",
    optional("topic", Kind(TEXT.read, lambda encounter: map(quote, _topics(encounter)))),
    looks=True,
)
def rules(encounter: Encounter, topic: str = "") -> Outcome:
    """Show what Lunge does about a topic of the rules, or list the topics."""
    topics, wanted = _topics(encounter), fold(topic)
    if not wanted:
        return Outcome(topics, lines=["Topics, for rules TOPIC:", *topics])
    manual = _manual(encounter)
    found = [ruling for ruling in manual if fold(ruling.topic).startswith(wanted)]
    found = found or [ruling for ruling in manual if wanted in fold(ruling.rule + ruling.does)]
    if not found:
        raise unknown("topic", topic, topics)
    lines = [_in_words(ruling) for ruling in found]
    return Outcome([ruling.model_dump() for ruling in found], lines=lines)


@COMMANDS.declare("numbers", optional("part", TEXT, "TEXT"), looks=True)
def numbers(encounter: Encounter, part: str = "") -> Outcome:
    """List the keys that `rule` can change, with their values: all, or those that hold a text."""
    found = [each for each in settings(encounter.fight.rules) if fold(part) in fold(each.key)]
    lines = [f"{each.key} = {as_text(each.value)} ({each.source})" for each in found]
    values = {each.key: each.value for each in found}
    return Outcome(values, lines=lines or [f'No key holds "{part}"'])
