"""The GM is in charge: overrides, conditions, notes, free rolls and house rules."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.actions.formula_rolls import roll_formula
from tracker.engine.actions.questions import Rule
from tracker.engine.dice.notation import read_formula
from tracker.engine.durations import DURATION, time_in_play
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.modifiers import MODIFIABLE_KEY, describe_modifiers, read_modifiers
from tracker.engine.fighters.names import FIGHTERS, find_fighters
from tracker.engine.fighters.orders import make_allies
from tracker.engine.fighters.sheets import (
    as_text,
    join_known_side,
    number_aliases,
    read_sheet,
    require_unique_name,
    write_key,
)
from tracker.engine.fighters.value_paths import SETTABLE_PATH, follow, with_new_key
from tracker.engine.gear.owners import require_known_gear
from tracker.engine.language.arguments import flag, keyword, many, pairs, required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import TEXT, Kind, read_label, read_number
from tracker.engine.language.words import Word, quote
from tracker.engine.log.entries import Fell, Ruled
from tracker.engine.numbers import quantise
from tracker.engine.state import Combatant, Condition
from tracker.engine.tables.rules import Setting, find_setting, settings, with_setting
from tracker.engine.text import listing, pick

COMMANDS = Commands()

CONDITION = Kind(
    lambda _, word: read_label(word.text).lower(), lambda fight: map(quote, fight.system.conditions)
)
SETTING = Kind(
    lambda fight, word: find_setting(fight.rules, word.text, fight.system.renames),
    lambda fight: (setting.key for setting in settings(fight.rules)),
)


@COMMANDS.declare("set", required("path", SETTABLE_PATH), many("value", TEXT, "VALUE"), aside=True)
def set_value(fight: AnyFight, path: Word, value: list[str]) -> None:
    """Override a value, as in `set ada.ap 1`, or change it by `+=2` or `-=2`. All else follows."""
    name, *parts = path.split(".")
    if not parts:
        raise Refusal("Set a fighter's key, as in: set NAME.KEY VALUE", "syntax")
    if parts[0].text.casefold() == "now":
        raise Refusal("Values under now are worked out; set what they come from", "name")
    fighters, parts = find_fighters(fight, name), with_new_key(fight, parts)
    names = listing(fighter.name for fighter in fighters) if len(fighters) < 4 else name.text
    label = ".".join(part.text.casefold() for part in parts)
    text = " ".join(value)
    keys, old = follow(read_sheet(fighters[0]), parts)
    new = _after_change(old, text)
    if len(fighters) == 1:
        ruling = f"sets {label} of {names} to {new} (was {as_text(old)})"
    elif new == text:
        ruling = f"sets {label} of {names} to {text}"
    else:
        ruling = f"changes {label} of {names} by {text.replace('=', '')}"
    fight.log(f"The GM {ruling}", event=Ruled())
    for fighter in fighters:
        keys, old = follow(read_sheet(fighter), parts)
        _override(fight, fighter, keys, _after_change(old, text))
    if keys == ["alias"]:
        # The hidden are left unnumbered, or they would leave a gap.
        number_aliases([each for each in fighters if not each.hidden])


def _after_change(old: Any, text: str) -> str:
    """What `+=2` or `-=2` makes of a number. Any other text is the new value itself."""
    is_number = isinstance(old, int | float) and not isinstance(old, bool)
    if not (is_number and text.startswith(("+=", "-="))):
        return text
    amount = read_number(text[2:].strip())
    return as_text(quantise(old + amount if text[0] == "+" else old - amount))


def _override(fight: AnyFight, fighter: Combatant, keys: list[str | int], text: str) -> None:
    status, side = fighter.status, fighter.side
    warned = fight.system.warnings(fight, fighter.with_conditions([]))
    write_key(fighter, keys, text)
    if keys == ["name"]:
        require_unique_name(fight, fighter)
        fight.note_renaming()
    if keys == ["side"]:
        join_known_side(fight, fighter)
    if fighter.side != side:
        make_allies(fight, fighter)
    if fighter.status != status:
        fell = Fell(who=fighter.id, status=fighter.status)
        fight.log(f"{fighter.name} is now {fighter.status}", public=True, event=fell)
    require_known_gear(fight, fighter)
    fight.system.adjust(fight, fighter, {str(keys[0]), ".".join(map(str, keys))})
    for warning in fight.system.warnings(fight, fighter.with_conditions([])):
        if warning not in warned:
            fight.log(f"Warning for {fighter.name}: {warning}")


@COMMANDS.declare("force", many("words", shown="COMMAND"))
def force(fight: AnyFight, words: list[Word]) -> None:
    """Do something although a rule forbids it. The log says so."""
    # A line's first force is read with the line, as `Call.forced`. Only a second comes here.
    raise Refusal("One force is enough", "syntax")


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


@COMMANDS.declare("note", many("words", TEXT, "TEXT"), aside=True)
def note(fight: AnyFight, words: list[str]) -> None:
    """Write a private note in the log."""
    text = " ".join(words)
    fight.state.notes.append(text)
    fight.log(f"Note: {text}", event=Ruled())


@COMMANDS.declare("roll", many("words", TEXT, "DICE"), aside=True)
def free_roll(fight: AnyFight, words: list[str]) -> Rule[Result]:
    """Roll some dice and log the result: 2d6+1, 2d20kh1, 3d6!, 4dF, d% or 2d6*10 gold."""
    formula = read_formula(" ".join(words))
    total = yield from roll_formula(formula)
    rolled = f"{formula.text} for {formula.label}" if formula.label else formula.text
    fight.log(f"The GM rolls {rolled}: {int(total.total)}", sums=[total])
    return Result(int(total.total))


@COMMANDS.declare("rule", required("setting", SETTING, "KEY"), many("value", TEXT, "VALUE"))
def rule(fight: AnyFight, setting: Setting, value: list[str]) -> None:
    """Change a rule or a number for this encounter."""
    text = " ".join(value)
    _adopt(fight, with_setting(fight.rules, setting, text))
    fight.log(f"House rule: {setting.key} is {text} (was {as_text(setting.value)})", event=Ruled())


@COMMANDS.declare("refresh")
def refresh(fight: AnyFight) -> None:
    """Copy the rules and gear afresh from their files, dropping this encounter's own changes."""
    _adopt(fight, fight.library.rules(fight.system.name))
    fight.log("The rules and gear are read afresh from their files", event=Ruled())


def _adopt(fight: AnyFight, rules: Any) -> None:
    fight.rules = rules
    for fighter in fight.fighters:
        require_known_gear(fight, fighter)
        fight.system.adjust(fight, fighter, [])
