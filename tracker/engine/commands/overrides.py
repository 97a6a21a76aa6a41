"""The GM is in charge: overrides, notes, free rolls and house rules."""

from typing import Any

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import find_fighters
from tracker.engine.fighters.orders import make_allies
from tracker.engine.fighters.other_sheets import with_sheets_for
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
from tracker.engine.language.arguments import many, required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import TEXT, Kind, read_number
from tracker.engine.language.words import Word
from tracker.engine.log.entries import Fell, Ruled
from tracker.engine.numbers import quantise
from tracker.engine.rule_numbers.rules import Setting, find_setting, settings, with_setting
from tracker.engine.state import Combatant
from tracker.engine.text import listing

COMMANDS = Commands()

SETTING = Kind(
    lambda fight, word: find_setting(fight.rules, word.text, fight.system.renames),
    lambda fight: (setting.key for setting in settings(fight.rules)),
)


@COMMANDS.declare(
    "set", required("path", SETTABLE_PATH), many("value", TEXT, "VALUE"), aside=True, open_to="path"
)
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
    if len(fighters) == 1 and keys == ["at"]:
        ruling = f"moves {names} from {as_text(old)} to {new}"
    elif len(fighters) == 1:
        ruling = f"sets {label} of {names} to {new} (was {as_text(old) or 'none'})"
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


@COMMANDS.declare("note", many("words", TEXT, "TEXT"), aside=True)
def note(fight: AnyFight, words: list[str]) -> None:
    """Write a private note in the log."""
    text = " ".join(words)
    fight.state.notes.append(text)
    fight.log(f"Note: {text}", event=Ruled())


@COMMANDS.declare("roll", many("words", TEXT, "DICE"), aside=True)
def free_roll(fight: AnyFight, words: list[str]) -> Rule[Result]:
    """Roll some dice and log the result: 2d6+1, 2d20kh1, 3d6!, 4dF, d% or 2d6*10 gold."""
    from tracker.engine.actions.formula_rolls import roll_formula
    from tracker.engine.dice.notation import read_formula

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
    system = fight.system.under(rules)
    if system.state_type is not fight.system.state_type:
        fight.state = with_sheets_for(system, fight.state)
    fight.system, fight.rules = system, rules
    for fighter in fight.fighters:
        require_known_gear(fight, fighter)
        fight.system.adjust(fight, fighter, [])
