"""The actions written on a sheet, and rolling whatever dice they hold."""

import re

from tracker.facade import (
    ACTOR,
    Commands,
    Rule,
    Sum,
    named,
    read_formula,
    required,
    roll_formula,
)
from tracker.systems.plain.fighter import Fighter
from tracker.systems.plain.rules import PlainFight

COMMANDS = Commands()

_GROUP = r"[0-9]{0,3}d(?:[0-9]{1,3}|%|F)!?(?:k[hl][0-9]?)?"
_DICE = re.compile(rf"(?<!\w){_GROUP}(?: ?[+-] ?(?:{_GROUP}|[0-9]{{1,4}}))*(?!\w)")
_ATTACK_DIE = re.compile(r"d(?:20|100|%|F)")
_NOT_POINTS = re.compile(
    r"\s*(?:to hit|vs|against|(?:attack|check|save|round|turn|minute|hour|day|foe|target)s?)\b",
    re.IGNORECASE,
)
_HEALS = re.compile(r"\b(?:heal|regain|restore|cure)", re.IGNORECASE)
_IS_ADDED = re.compile(r"(?:\bplus|\band|\+)\s*$")
DAMAGE, HEALING = "Damage", "Healing"
_NATURALS = {"d20: 20": " (natural 20)", "d20: 1": " (natural 1)"}


def actions_of(fighter: Fighter) -> dict[str, str]:
    """By name, from 'Bite: 1d20+4 to hit; Howl: all are frightened'. 'Bite 1d6' does as well."""
    actions = {}
    for entry in filter(None, map(str.strip, fighter.actions.split(";"))):
        name, colon, text = entry.partition(":")
        if not colon and (dice := _DICE.search(entry)):
            name, text = entry[: dice.start()], entry[dice.start() :]
        actions[name.strip() or text.strip()] = text.strip()
    return actions


def _purpose(text: str, dice: re.Match[str], earlier: list[Sum]) -> str | None:
    """Whether these dice give damage or healing, as far as the words round them tell."""
    before, after = text[: dice.start()], text[dice.end() :]
    if _ATTACK_DIE.search(dice[0]) or _NOT_POINTS.match(after):
        return None
    clause = re.split(r"[,.]", before)[-1] + re.split(r"[,.]", after)[0]
    purpose = HEALING if _HEALS.search(clause) else DAMAGE
    # "1d6 piercing plus 1d4 fire" is one blow, but "1d8, or 1d10 in two hands" is a choice.
    is_first = all(each.label not in (DAMAGE, HEALING) for each in earlier)
    return purpose if is_first or _IS_ADDED.search(before) else None


def uses(actor: Fighter) -> str:
    """How an action's line in the log begins."""
    return f"{actor.name} uses "


ACTION = named("action", lambda fight: actions_of(fight.active) if fight.active else ())


@COMMANDS.declare(
    "act",
    required("name", ACTION, "ACTION"),
    in_fight=True,
    open_to=ACTOR,
    wording="roll for {name}",
)
def act(fight: PlainFight, name: str) -> Rule[None]:
    """Roll the dice in one of the sheet's actions. What comes of them is yours to say, and the
    turn goes on."""
    actor = fight.actor()
    text, told, end = actions_of(actor)[name], "", 0
    sums: list[Sum] = []
    for dice in _DICE.finditer(text):
        total = yield from roll_formula(read_formula(dice[0]), "action", actor, f"for {name}")
        natural = _NATURALS.get(total.terms[0].label, "")
        told, end = f"{told}{text[end : dice.start()]}{int(total.total)}{natural}", dice.end()
        sums.append(total._replace(label=_purpose(text, dice, sums) or total.label))
    line = uses(actor) + name + (f": {told}{text[end:]}" if text else "")
    public = actor.shows_numbers or f"{actor.name} acts"
    fight.log(line, public=public, sums=sums, about=[actor])
