"""Reading monster lists as they are published: "45 (6d10+12)", "30 ft.", and Dex for initiative."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.facade import Published, Reading, shorten, signed
from tracker.systems.plain import stat_blocks
from tracker.systems.plain.fighter import LONGEST_TEXT
from tracker.systems.plain.rules import Game

METRES_A_FOOT = 0.3048
HIGHEST_BONUS = 12  # A column of unsigned initiatives that goes above this holds totals.
HIGHEST_MODIFIER = 5  # And one of Dexterities that goes above this holds scores.

INITIATIVE = ("init", "initiative", "initbonus", "initiativebonus", "initmod", "initiativemodifier")
DEXTERITY = ("dex", "dexterity", "dexmod", "dexteritymod", "dexteritymodifier")
SPEED = ("speed", "speeds", "move", "movement", "spd", "walk", "walkspeed")

_NUMBER = r"[+-]?[0-9]{1,6}"
_FIGURE_AND_REMARK = re.compile(rf"({_NUMBER}) *(?:[(\[].*|,? +[^\W\d].*)", re.DOTALL)
_DICE = re.compile(r"\(?([0-9]{1,3})d([0-9]{1,3}) *(?:([+-]) *([0-9]{1,4}))?\)?")
_DISTANCE = re.compile(
    r"(?:walk(?:ing)?:? *)?([0-9]{1,3}(?:[.,][0-9]+)?) *(ft|feet|foot|'|′|met(?:re|er)s?|m\b)?\.?"
    r"[,; ]*(.*)",
    re.DOTALL | re.IGNORECASE,
)


class Sheet:
    """A published sheet's values, found by their headings in any spelling."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values
        self.headings = {_plain(heading): heading for heading in reversed(list(values))}

    def heading(self, *names: str) -> str | None:
        """The first of these under which it has a value."""
        found = (self.headings.get(_plain(name)) for name in names)
        return next((each for each in found if each and self.values[each] not in (None, "")), None)

    def text(self, heading: str) -> str:
        """A spreadsheet gives 2 as 2.0, and a typesetter a minus sign as a dash."""
        text = re.sub("[−–]", "-", " ".join(str(self.values[heading]).split()))
        return text.removesuffix(".0")


def _plain(heading: str) -> str:
    without_unit = re.sub(r"\([^(]*\)\s*$", "", heading).casefold()
    return re.sub(r"[\W_]", "", without_unit).replace("armor", "armour")


def read(game: Game, sheets: Sequence[Mapping[str, Any]]) -> Published:
    """A sheet that names its system is one of our own exports, and means what it says."""
    found = [Sheet(each) for each in sheets]
    theirs = [each for each in found if not each.heading("system")]
    initiative = _Initiative(game, theirs)
    readings = [
        []
        if each.heading("system")
        else [*_figures(game, each), *initiative.of(each), *_pace_and_texts(game, each)]
        for each in found
    ]
    return Published(readings, initiative.warnings)


def _figures(game: Game, sheet: Sheet) -> Iterator[Reading]:
    """The number in "15 (natural armour)", in a list of armour classes, or in "12/20"."""
    titles = {name: (each.title, each.column) for name, each in (game.fields | game.pools).items()}
    for key in [*game.numbers, *(f"max_{pool}" for pool in game.pools)]:
        if (heading := sheet.heading(key, *filter(None, titles.get(key, ())))) is None:
            continue
        value, text = sheet.values[heading], sheet.text(heading)
        if key in game.pools and (both := re.fullmatch(r"([0-9]+) */ *([0-9]+)", text)):
            yield Reading(key, both[1], [heading])
            yield Reading(f"max_{key}", both[2], [heading])
        elif isinstance(value, list | dict):
            yield Reading(key, stat_blocks.first_figure(value), [heading])
        elif key not in game.fields and (dice := _DICE.fullmatch(text)):
            average = int(dice[1]) * (int(dice[2]) + 1) // 2
            yield Reading(key, max(1, average + int(f"{dice[3] or '+'}{dice[4] or 0}")), [heading])
        else:
            remarked = _FIGURE_AND_REMARK.fullmatch(text)
            yield Reading(key, remarked[1] if remarked else value, [heading])


class _Initiative:
    """Whether 2 is a bonus or a total, and 14 a score or a modifier, shows in the whole column."""

    def __init__(self, game: Game, sheets: Sequence[Sheet]) -> None:
        self.dice = game.initiative
        # Dice that name a field take their bonus from it.
        self.adds_a_bonus = not set(re.findall(r"\w+", self.dice.casefold())) & {*game.numbers}
        self.warnings: list[str] = []
        inits, dexterities = _column(sheets, INITIATIVE), _column(sheets, DEXTERITY)
        is_signed = any(each[0] in "+-" for each in inits)
        self.holds_bonuses = is_signed or all(int(each) <= HIGHEST_BONUS for each in inits)
        self.holds_scores = any(int(each) > HIGHEST_MODIFIER for each in dexterities)
        if inits and not is_signed and self.adds_a_bonus:
            meaning = f"bonuses to {self.dice}" if self.holds_bonuses else "totals, not bonuses"
            other = "a system column keeps totals" if self.holds_bonuses else "write +2 for a bonus"
            self.warnings.append(f"initiatives have no sign, and were read as {meaning}; {other}")

    def of(self, sheet: Sheet) -> Iterator[Reading]:
        if heading := sheet.heading(*INITIATIVE):
            text = sheet.text(heading)
            bonus = re.fullmatch(rf"({_NUMBER})(?: *\(.*\))?", text)
            if bonus and self.adds_a_bonus and self.holds_bonuses:
                text = self._plus(int(bonus[1]))
            yield Reading("init", text, [heading])
        elif self.adds_a_bonus and (heading := sheet.heading(*DEXTERITY)):
            text = sheet.text(heading)
            if found := re.fullmatch(rf"({_NUMBER})(?: *\(({_NUMBER})\))?", text):
                is_score = self.holds_scores and text[0] not in "+-"
                modifier = (int(found[1]) - 10) // 2 if is_score else int(found[1])
                text = self._plus(int(found[2]) if found[2] else modifier)
            yield Reading("init", text, [heading])

    def _plus(self, bonus: int) -> str:
        return f"{self.dice}{signed(bonus)}" if bonus else self.dice


def _column(sheets: Sequence[Sheet], names: Sequence[str]) -> list[str]:
    """The whole number with which each cell begins, as it is written."""
    texts = [each.text(heading) for each in sheets if (heading := each.heading(*names))]
    return [found[1] for text in texts if (found := re.fullmatch(rf"({_NUMBER})(?: *\(.*)?", text))]


def _pace_and_texts(game: Game, sheet: Sheet) -> Iterator[Reading]:
    own = {_plain(name) for key, field in game.fields.items() for name in (key, field.title)}
    notes: dict[str, str] = {}
    if heading := sheet.heading(*(name for name in SPEED if name not in own)):
        walking, notes[heading] = _speeds(game, heading, sheet.values[heading])
        yield Reading("pace", walking, [heading])
    if (heading := sheet.heading("actions")) and isinstance(sheet.values[heading], list):
        actions = stat_blocks.actions(sheet.values[heading])
        yield Reading("actions", shorten(actions, LONGEST_TEXT), [heading])
    elif heading := sheet.heading("attacks", "attack"):
        yield Reading("actions", sheet.text(heading), [heading])
    others = {
        plain: sheet.values[each] for plain, each in sheet.headings.items() if plain not in own
    }
    for used, note in stat_blocks.notes(others):
        notes |= dict.fromkeys((sheet.headings[each] for each in used), "")
        notes[sheet.headings[used[0]]] = note
    if any(notes.values()):
        if heading := sheet.heading("notes"):
            notes = {heading: sheet.text(heading)} | notes
        text = "; ".join(filter(None, notes.values()))
        sources = sorted(notes, key=lambda each: not notes[each])
        yield Reading("notes", shorten(text, LONGEST_TEXT), sources)


def _speeds(game: Game, heading: str, value: Any) -> tuple[Any, str]:
    """The metres walked, and the other ways of moving in words."""
    if isinstance(value, dict):
        ways = [f"{way} {far}" if far is not True else way for way, far in value.items() if far]
        value = ", ".join(sorted(ways, key=lambda way: not way.startswith("walk"))) or "0"
    text = " ".join(str(value).split())
    if not (found := _DISTANCE.fullmatch(text)):
        return (0, f"Moves: {text}") if re.search(r"[a-z] [0-9]", text) else (value, "")
    in_heading = re.search(r"\((ft|feet|m)\w*\.?\)", heading.casefold())
    unit = (found[2] or (in_heading[1] if in_heading else "ft" if game.feet else "m")).casefold()
    metres = float(found[1].replace(",", ".")) * (1 if unit.startswith("m") else METRES_A_FOOT)
    return round(metres, 3), f"Moves: {found[3]}" if found[3] else ""
