"""What a seat's line means, and whether the seat may give it.

The line is read against the fight as the seat knows it, so no refusal can tell of anything more.
It is then written again with the fighters' real names, and that is what is run and recorded.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import find_fighter
from tracker.engine.fighters.sheets import keys_of
from tracker.engine.fighters.value_paths import with_new_key
from tracker.engine.language.arguments import Argument, bind
from tracker.engine.language.calls import Call, fight_call
from tracker.engine.language.commands import ACTOR
from tracker.engine.language.words import Word, quote
from tracker.engine.state import IN_THE_FIGHT, Combatant
from tracker.engine.views.viewer import Viewer

# For when the true reason is a secret.
NOT_NOW = "That cannot be done just now; ask the GM"
OWN_STATUSES = ("active", "fleeing", "yielded")


def players_keys(fight: AnyFight) -> list[str]:
    """The standing orders. Who types their own dice is the GM's to say."""
    keys = keys_of(fight.system.fighter_type).values()
    return [each.name for each in keys if each.group == "order" and each.name != "dice"]


def permitted(call: Call, fight: AnyFight, known: AnyFight, viewer: Viewer) -> Call:
    """The call that a seat's comes to in the real fight, or else a refusal."""
    command = call.command
    if call.forced or command.open_to is None:
        raise Refusal(f"Only the GM can give {'force' if call.forced else command.name}")
    _require_no_ruling(call)
    if command.name == "set":
        return _permitted_set(call, fight, known, viewer)
    if command.open_to == ACTOR:
        _require_own_turn(fight, known, viewer)
    words: list[str] = []
    arguments = [
        _own_only(e, viewer) if e.name == command.open_to else e for e in command.arguments
    ]
    noting = [_noting(each, fight, words) for each in arguments]
    values = bind(noting, call.arguments, known, command.usage)
    if not any(_fighters_in(values.get(command.open_to))):
        _require_own_turn(fight, known, viewer)
    real = fight_call(" ".join([command.name, *words]), fight.system.vocabulary)
    if real.command is not command or not _means_the_same(real, fight, values):
        raise Refusal(NOT_NOW)
    return real


def _require_no_ruling(call: Call) -> None:
    given = {word.split("=", 1)[0].text.casefold() for word in call.arguments if word.has("=")}
    for argument in call.command.arguments:
        if argument.is_ruling and argument.key in given:
            raise Refusal(f"Only the GM can give {argument.key}")


def _own_only(argument: Argument, viewer: Viewer) -> Argument:
    def read(known: AnyFight, word: Word) -> Any:
        value = argument.kind.read(known, word)
        _require_own(list(_fighters_in(value)), viewer)
        return value

    return argument._replace(kind=argument.kind._replace(read=read))


def _noting(argument: Argument, fight: AnyFight, words: list[str]) -> Argument:
    """The same argument, which also adds each word that it takes to `words`, by its real name."""

    def read(known: AnyFight, word: Word) -> Any:
        value = argument.kind.read(known, word)
        if argument.is_ruling or argument.form == "pairs":
            raise Refusal(f"Only the GM can give {argument.shown}")
        real = [quote(fight.state.combatants[each.id].name) for each in _fighters_in(value)]
        if len(real) > 1 and argument.form != "many":
            raise Refusal(f'"{word.text}" matches {len(real)} fighters; name one', "name")
        key = f"{argument.key}=" if argument.form == "keyword" else ""
        words.extend(key + each for each in real or [word.raw])
        return value

    return argument._replace(kind=argument.kind._replace(read=read))


def _fighters_in(value: Any) -> Iterator[Combatant]:
    if isinstance(value, Combatant):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _fighters_in(item)


def _means_the_same(real: Call, fight: AnyFight, values: dict[str, Any]) -> bool:
    """A word that was no fighter's name to the seat may begin the name of someone hidden."""

    def ids(bound: dict[str, Any]) -> dict[str, list[str]]:
        return {name: [each.id for each in _fighters_in(value)] for name, value in bound.items()}

    read = partial(bind, real.command.arguments, real.arguments, fight, real.command.usage)
    try:
        return ids(read()) == ids(values)
    except Refusal:
        return False


def _require_own(fighters: list[Combatant], viewer: Viewer) -> None:
    for fighter in fighters:
        if not viewer.plays(fighter):
            raise Refusal(f"You do not play {fighter.name}")


def _require_own_turn(fight: AnyFight, known: AnyFight, viewer: Viewer) -> None:
    if known.state.phase != "fighting":
        raise Refusal("The fight is not under way")
    if known.active is None or not viewer.plays(known.active):
        whose = f"{known.active.name}'s turn" if known.active else "nobody's turn"
        raise Refusal(f"It is {whose}")
    if fight.active is None or not viewer.plays(fight.active):
        raise Refusal(NOT_NOW)


def _permitted_set(call: Call, fight: AnyFight, known: AnyFight, viewer: Viewer) -> Call:
    """A player sets their own standing orders, and may flee, turn back or yield."""
    values = bind(call.command.arguments, call.arguments, known, call.command.usage)
    name, *parts = values["path"].split(".")
    key = with_new_key(known, parts)[0].text.casefold() if len(parts) == 1 else ""
    if key not in (*players_keys(known), "status"):
        raise Refusal("A player can set only their own standing orders, as NAME.KEY")
    fighter = find_fighter(known, name)
    _require_own([fighter], viewer)
    if key == "status":
        is_own_choice = " ".join(values["value"]).casefold() in OWN_STATUSES
        if not (is_own_choice and fighter.status in IN_THE_FIGHT):
            raise Refusal("A player can only flee, turn back or yield, while still in the fight")
    path = f"{quote(fight.state.combatants[fighter.id].name)}.{key}"
    line = " ".join(["set", path, *(word.raw for word in call.arguments[1:])])
    return fight_call(line, fight.system.vocabulary)
