"""Giving conditions, and ending them."""

from collections.abc import Mapping

from tracker.engine.durations import DURATION, time_in_play
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.modifiers import MODIFIABLE_KEY, describe_modifiers, read_modifiers
from tracker.engine.fighters.names import FIGHTERS, fighter_names, find_fighter
from tracker.engine.language.arguments import flag, keyword, pairs, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import Kind, read_label
from tracker.engine.language.words import Word, quote
from tracker.engine.numbers import quantise
from tracker.engine.state import Combatant, Condition, TurnEdge
from tracker.engine.text import listing, pick
from tracker.engine.turn_by_turn import TurnByTurn

COMMANDS = Commands()

CONDITION = Kind(
    lambda _, word: read_label(word.text).lower(), lambda fight: map(quote, fight.system.conditions)
)


def _read_edge(fight: AnyFight, word: Word) -> TurnEdge:
    """Without a name, `who` is left for the command to fill in."""
    if not isinstance(fight.system, TurnByTurn):
        raise Refusal(f"In {fight.system.title} a condition lasts for a time, such as for=1r")
    at, *whose = word.split(":", 1)
    if at.text.casefold() not in ("start", "end"):
        raise Refusal("Write until=start or until=end, with :NAME for another's turn", "value")
    who = find_fighter(fight, whose[0]).id if whose else ""
    return TurnEdge(who=who, at="start" if at.text.casefold() == "start" else "end")


def _edges(fight: AnyFight) -> list[str]:
    whose = ["", *(f":{name}" for name in fighter_names(fight))]
    return [at + each for each in whose for at in ("start", "end")]


@COMMANDS.declare(
    "condition",
    required("fighters", FIGHTERS, "NAME"),
    required("label", CONDITION),
    pairs("changes", MODIFIABLE_KEY)._replace(shown="KEY=+N..."),
    keyword("for_", DURATION, "DURATION"),
    keyword("until", Kind(_read_edge, _edges), "start|end[:NAME]"),
    flag("secret"),
)
def condition(
    fight: AnyFight,
    fighters: list[Combatant],
    label: str,
    changes: Mapping[str, str] | None = None,
    for_: float | None = None,
    until: TurnEdge | None = None,
    secret: bool = False,
) -> None:
    """Give someone a condition. The game's own take effect; any other label is tracked.
    `melee=+20` changes a number for as long as it lasts, and leaves the sheet as it is.
    `until=end` ends it with their next turn, and `until=start:ada` as Ada's begins."""
    if for_ and until:
        raise Refusal("A condition ends after a time or at a turn: give for or until", "syntax")
    modifiers = read_modifiers(fight.system.fighter_type, changes or {})
    ends = quantise(fight.state.seconds + for_) if for_ else None
    place = fight.system.place_in_round(fight) if for_ else None
    lasting = f" for {time_in_play(fight, for_)}" if for_ else ""
    for fighter in fighters:
        had = fighter.condition(label)
        stays_secret = had is not None and had.secret and not secret
        fighter.gain(label, ends, secret or stays_secret, place, modifiers)
        told = f"{fighter.name} is {label}{lasting}"
        text = f"{told} ({describe_modifiers(modifiers)})" if modifiers else told
        if until:
            edge = fighter.conditions[-1].edge = TurnEdge(who=until.who or fighter.id, at=until.at)
            text += f" until the {edge.at} of {fight.state.combatants[edge.who].name}'s next turn"
        text += _replaced(fight, had, ends)
        if stays_secret:
            text += "; it stays secret until it is cleared"
        fight.log(text, public=False if secret or stays_secret else told)
        fight.system.adjust(fight, fighter, ["conditions"])


def _replaced(fight: AnyFight, had: Condition | None, until: float | None) -> str:
    """What to add to the log when a condition takes the place of one that would outlast it."""
    if had is None or had.edge or until is None:
        return ""
    if had.until is None:
        return ", in place of one that had no end"
    if had.until > until:
        left = time_in_play(fight, had.until - fight.state.seconds)
        return f", in place of one that had {left} left"
    return ""


@COMMANDS.declare("clear", required("fighters", FIGHTERS, "NAME"), required("label", CONDITION))
def clear(fight: AnyFight, fighters: list[Combatant], label: str) -> None:
    """End a condition."""
    held = dict.fromkeys(each.label for fighter in fighters for each in fighter.conditions)
    if not held:
        raise Refusal(f"{listing(each.name for each in fighters[:3])}: no conditions to clear")
    label = pick("condition", label, held)
    for fighter in fighters:
        for ended in [each for each in fighter.conditions if each.label == label]:
            fighter.lose(label)
            fight.log(f"{fighter.name} is no longer {label}", public=not ended.secret)
            fight.system.adjust(fight, fighter, ["conditions"])
