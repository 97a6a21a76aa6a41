"""The 2d6 behind every roll, with its botches and boxcars (lines 20-24)."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tracker.facade import Ask, Option, Pool, Rule, Sum, Term, ask, counted, roll
from tracker.systems.janus.rules import Naturals
from tracker.systems.janus.state import Fighter, JanusFight

D6 = Pool(6)
TWO_D6 = Pool(6, count=2)
SNAKE_EYES, BOXCARS = 2, 12

BOXCAR_OPTIONS = [
    Option("die", "add a d6"),
    Option("success", "automatic success"),
    Option("unusual", "unusual success"),
]
# Spelled out, since the screen puts the digit of its key before each.
BOTCH_OPTIONS = [
    *(
        Option(str(dice), label)
        for dice, label in enumerate(("one", "two", "three", "four", "five", "six"), 1)
    ),
    Option("0", "none"),
]


class Luck(NamedTuple):
    """What the dice gave, before anything is added."""

    natural: int
    extra: int = 0
    botched: bool = False
    certain: bool = False

    def plus(self, bonus: Sum) -> Sum:
        dice = Term("2d6", self.natural), Term("boxcars", self.extra)
        return Sum.of(bonus.label, *dice, *bonus.terms)


NO_ROLL = Luck(0)


def margin(first: Luck, second: Luck, edge: float) -> int:
    """By how much the first roll beats the second, when its bonus is better by `edge`."""
    lead = first.natural + first.extra + int(edge) - second.natural - second.extra
    if first.botched or (second.certain and not first.certain):
        return min(lead, 0)
    if first.certain and not second.certain:
        return max(lead, 1)
    return lead


def follow_up(fight: JanusFight, fighter: Fighter, natural: int) -> Rule[Luck]:
    """Whatever a natural 2 or 12 brings."""
    if natural == SNAKE_EYES:
        return Luck(natural, botched=(yield from _botch_check(fight, fighter)))
    if natural == BOXCARS:
        return (yield from _boxcars(fight, fighter))
    return Luck(natural)


def _botch_check(fight: JanusFight, fighter: Fighter) -> Rule[bool]:
    text = f"{fighter.name} rolls snake-eyes"
    usual = str(fight.rules.naturals.botch_dice)
    question = Ask("botch", None, f"{text}. How many botch dice?", BOTCH_OPTIONS, usual, text)
    botches = 0
    # One at a time, since a total typed in from the table would not say how many were 1s.
    for _ in range(int((yield from _ruling(fight, fighter, question)))):
        botches += (yield from roll("botch", fighter, D6, "for a botch")).total == 1
    outcome = counted(botches, "botch", "botches") if botches else "no botch"
    fight.log(f"{text}: {outcome}", public=True)
    if botches > 1:
        gravity = "serious" if botches == 2 else "quite possibly lethal"
        fight.log(f"That is {gravity}: the GM says how, and may use hurt")
    return botches > 0


def _boxcars(fight: JanusFight, fighter: Fighter) -> Rule[Luck]:
    text = f"{fighter.name} rolls boxcars"
    usual = fight.rules.naturals.boxcars
    question = Ask("boxcars", None, f"{text}. What do they bring?", BOXCAR_OPTIONS, usual, text)
    answer = yield from _ruling(fight, fighter, question)
    if answer == "die":
        extra = yield from roll("boxcars", fighter, D6, "for boxcars")
        fight.log(f"{text}, and adds {extra.total}", public=fighter.numbers_or(text))
        return Luck(BOXCARS, extra.total)
    kind = "unusual" if answer == "unusual" else "automatic"
    fight.log(f"{text}: an {kind} success", public=True)
    return Luck(BOXCARS, certain=True)


def _ruling(fight: JanusFight, fighter: Fighter, question: Ask) -> Rule[str]:
    """The GM's answer, or the house rule's where the GM would rather not be asked."""
    whose = fight.rules.naturals.ask
    is_asked = whose == "always" or (whose == "players" and fighter.player)
    answer = yield from ask(lambda: question if is_asked else None)
    return answer or question.default


def botch_chance(naturals: Naturals) -> float:
    return TWO_D6.chances()[SNAKE_EYES] * (1 - (5 / 6) ** naturals.botch_dice)


def _luck_chances(naturals: Naturals) -> dict[Luck, float]:
    chances = {Luck(natural): chance for natural, chance in TWO_D6.chances().items()}
    chances[Luck(SNAKE_EYES, botched=True)] = botch_chance(naturals)
    chances[Luck(SNAKE_EYES)] -= botch_chance(naturals)
    boxcars = chances.pop(Luck(BOXCARS))
    if naturals.boxcars == "die":
        return chances | {Luck(BOXCARS, face): boxcars * p for face, p in D6.chances().items()}
    return chances | {Luck(BOXCARS, certain=True): boxcars}


@cache
def margin_chances(naturals: Naturals, edge: float, opposed: bool) -> Mapping[int, float]:
    """The exact chance of each winning margin, if the GM keeps to the house rules."""
    first_rolls = _luck_chances(naturals)
    second_rolls = first_rolls if opposed else {NO_ROLL: 1.0}
    chances: defaultdict[int, float] = defaultdict(float)
    for first, first_chance in first_rolls.items():
        for second, second_chance in second_rolls.items():
            if (lead := margin(first, second, edge)) > 0:
                chances[lead] += first_chance * second_chance
    return dict(sorted(chances.items()))
