"""Giving conditions, and ending them."""

from collections.abc import Mapping

from tracker.engine.durations import DURATION, time_in_play
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.modifiers import MODIFIABLE_KEY, describe_modifiers, read_modifiers
from tracker.engine.fighters.names import FIGHTERS
from tracker.engine.language.arguments import flag, keyword, pairs, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import Kind, read_label
from tracker.engine.language.words import quote
from tracker.engine.numbers import quantise
from tracker.engine.state import Combatant, Condition
from tracker.engine.text import listing, pick

COMMANDS = Commands()

CONDITION = Kind(
    lambda _, word: read_label(word.text).lower(), lambda fight: map(quote, fight.system.conditions)
)


@COMMANDS.declare(
    "condition",
    required("fighters", FIGHTERS, "NAME"),
    required("label", CONDITION),
    pairs("changes", MODIFIABLE_KEY)._replace(shown="KEY=+N..."),
    keyword("for_", DURATION, "DURATION"),
    flag("secret"),
)
def condition(
    fight: AnyFight,
    fighters: list[Combatant],
    label: str,
    changes: Mapping[str, str] | None = None,
    for_: float | None = None,
    secret: bool = False,
) -> None:
    """Give someone a condition. The game's own take effect; any other label is tracked.
    `melee=+20` changes a number for as long as it lasts, and leaves the sheet as it is."""
    modifiers = read_modifiers(fight.system.fighter_type, changes or {})
    until = quantise(fight.state.seconds + for_) if for_ else None
    place = fight.system.place_in_round(fight) if for_ else None
    lasting = f" for {time_in_play(fight, for_)}" if for_ else ""
    for fighter in fighters:
        had = fighter.condition(label)
        stays_secret = had is not None and had.secret and not secret
        fighter.gain(label, until, secret or stays_secret, place, modifiers)
        told = f"{fighter.name} is {label}{lasting}"
        text = f"{told} ({describe_modifiers(modifiers)})" if modifiers else told
        text += _replaced(fight, had, until)
        if stays_secret:
            text += "; it stays secret until it is cleared"
        fight.log(text, public=False if secret or stays_secret else told)
        fight.system.adjust(fight, fighter, ["conditions"])


def _replaced(fight: AnyFight, had: Condition | None, until: float | None) -> str:
    """What to add to the log when a condition takes the place of one that would outlast it."""
    if had is None or until is None:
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
