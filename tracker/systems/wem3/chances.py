"""The exact chances of pools of d6 against each other (lines 40-41)."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from tracker.facade import Pool


def d6s(dice: int) -> Pool:
    return Pool(6, count=dice)


def standing(total: int, dice: int) -> tuple[int, int]:
    """The greater of these wins: the higher total, or else the fewer dice."""
    return total, -dice


@cache
def winning_margins(dice: int, foe_dice: int) -> Mapping[int, float]:
    """The chance of winning by each margin, once any dead heat has been rolled again."""
    wins: defaultdict[int, float] = defaultdict(float)
    settled = 0.0
    for total, chance in d6s(dice).chances().items():
        for foe_total, foe_chance in d6s(foe_dice).chances().items():
            ours, theirs = standing(total, dice), standing(foe_total, foe_dice)
            if ours != theirs:
                settled += chance * foe_chance
            if ours > theirs:
                wins[total - foe_total] += chance * foe_chance
    return {margin: chance / settled for margin, chance in sorted(wins.items())}


@cache
def win_chance(dice: int, foe_dice: int, by: int = 0) -> float:
    """The chance of winning by this margin or more."""
    margins = winning_margins(dice, foe_dice)
    return min(1.0, sum(chance for margin, chance in margins.items() if margin >= by))


@cache
def two_stage_chance(dice: int, skill_dice: int, attribute_dice: int) -> float:
    """The chance that one total beats a skill and then an attribute, as Avert and Escape must."""
    both = settled = 0.0
    for total, chance in d6s(dice).chances().items():
        wins_first, loses_first = _against(total, dice, skill_dice)
        wins_second, loses_second = _against(total, dice, attribute_dice)
        settled += chance * (wins_first + loses_first)
        if wins_second:
            both += chance * wins_first * wins_second / (wins_second + loses_second)
    return min(1.0, both / settled) if settled else 0.0


def _against(total: int, dice: int, foe_dice: int) -> tuple[float, float]:
    """The chances that a total wins, and that it loses. The rest is a dead heat."""
    ours, rolls = standing(total, dice), d6s(foe_dice).chances().items()
    wins = sum(chance for theirs, chance in rolls if ours > standing(theirs, foe_dice))
    loses = sum(chance for theirs, chance in rolls if ours < standing(theirs, foe_dice))
    return wins, loses
