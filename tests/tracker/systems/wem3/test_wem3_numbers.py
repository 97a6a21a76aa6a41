"""The odds against icepool, and the limits of a new character."""

from random import Random
from statistics import median

import icepool
import pytest

from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.fight import Fight
from tracker.systems.wem3.chances import two_stage_chance

D6 = icepool.d6
BANDS = {"significant": (1, 5), "critical": (6, 17), "fatal": (18, 99)}


def between(die, low, high):
    return float(die.probability("<=", high) - die.probability("<", low))


def duel(gm, ada, bran):
    gm.do(f"system wem3\nadd Ada side=blue {ada}\nadd Bran side=red {bran}\nstart")
    return gm


@pytest.mark.parametrize(
    ("dice", "foe_dice", "percents"),
    [
        (3, 3, [9.3, 35.7, 9.6, 0]),
        (4, 4, [8.1, 33.0, 13.0, 0]),
        (5, 3, [3.0, 29.0, 60.6, 1.4]),
        (6, 2, [0.1, 3.7, 72.3, 23.8]),
        (8, 3, [0, 1.5, 48.4, 50.0]),
    ],
)
def test_odds_agree_with_icepool(gm, dice, foe_dice, percents):
    margin = dice @ D6 - foe_dice @ D6
    tie = between(margin, 0, 0)
    wins = {grade: between(margin, *band) for grade, band in BANDS.items()}
    assert [100 * chance for chance in (tie, *wins.values())] == pytest.approx(percents, abs=0.1)
    if dice == foe_dice:
        wins = {grade: chance / (1 - tie) for grade, chance in wins.items()}
    odds = duel(gm, f"edged={dice}", f"blunt={foe_dice} physical=3").do("odds bran").value
    assert {grade: odds[grade] for grade in BANDS} == pytest.approx(wins)
    assert odds["hit"] == pytest.approx(sum(wins.values()))
    assert odds["kills"] == pytest.approx(wins["critical"] + wins["fatal"])


def test_odds_give_ties_to_the_fewer_dice(gm):
    odds = duel(gm, "edged=2", "blunt=3").do("odds bran").value
    assert odds["significant"] == pytest.approx(between(2 @ D6 - 3 @ D6, 0, 5))


def test_odds_of_a_bullet_against_kevlar(gm):
    duel(gm, "firearm=3", "hand_defence=9 evade=2 armour=kevlar physical=5")
    hit = between(3 @ D6 - 2 @ D6, 1, 99)
    odds = gm.do("odds bran firearm against=hand_defence").value
    assert odds["hit"] == pytest.approx(hit)
    assert odds["significant"] == 0
    assert odds["fatal"] == odds["kills"] == pytest.approx(hit / 2 / 3)
    assert odds["critical"] == pytest.approx(hit / 2 * 2 / 3 + hit / 2 / 3)
    assert odds["unhurt"] == pytest.approx(hit / 2 * 2 / 3)


def test_odds_of_a_cut_against_leather(gm):
    odds = duel(gm, "edged=3", "blunt=2 armour=leather").do("odds bran").value
    assert odds["significant"] == pytest.approx(between(3 @ D6 - 2 @ D6, 1, 5) * 4 / 6)


@pytest.mark.parametrize(
    ("dice", "skill", "attribute"), [(3, 2, 4), (3, 3, 2), (2, 1, 2), (2, 2, 2)]
)
def test_avert_and_escape_agree_with_icepool(dice, skill, attribute):
    def stage(total, theirs, their_dice):
        if total != theirs:
            return total > theirs
        return icepool.Reroll if dice == their_dice else dice < their_dice

    def both(total, theirs):
        first = stage(total, theirs, skill)
        if first is not True:
            return first
        return (attribute @ D6).map(lambda chase: stage(total, chase, attribute))

    expected = icepool.map(both, dice @ D6, skill @ D6).probability(True)
    assert two_stage_chance(dice, skill, attribute) == pytest.approx(float(expected))


@pytest.mark.parametrize("both", ["on", "off"])
def test_a_duel_of_four_dice_lasts_about_two_rounds(gm, both):
    duel(gm, "edged=4 physical=3", "edged=4 physical=3")
    gm.do(f"rule significant_takes_both {both}")
    start, random, rounds = gm.fight, Random(1), []
    for _ in range(300):
        fight = Fight(start.system, start.state.model_copy(deep=True), start.rules, start.library)
        fight.quiet = True
        while not fight.decided:
            run_unattended(take_suggestion(fight), random)
        rounds.append(fight.state.round - 1)
    assert median(rounds) == 2


@pytest.mark.parametrize(
    ("keys", "warnings"),
    [
        ("physical=5 mental=1 value=1 edged=21", []),
        ("physical=5 mental=1 value=1 edged=21 throw=0", ["spends 22 dice on skills"]),
        ("physical=5 mental=2 value=1", ["spends 8 dice on attributes"]),
        ("physical=5 mental=2 value=0", ["value should have at least 1"]),
        ("physical=3", ["one critical wound kills"]),
    ],
)
def test_a_broken_limit_warns_for_players_alone(gm, keys, warnings):
    gm.do("system wem3")
    warned = gm.do(f"add Ada player=on {keys}").log[1:]
    assert len(warned) == len(warnings)
    assert all(warning in entry.text for warning, entry in zip(warnings, warned, strict=True))
    assert gm.do(f"add Bran {keys}").log[1:] == []


def test_every_ready_made_fighter_spends_all_21_dice(gm):
    gm.do("system wem3")
    for name in gm.table.library.sheets("wem3"):
        gm.do(f"add {name} from={name}")
    assert set(gm.get("*.now.skill_dice").values()) == {21}
