from random import Random

import pytest

from tests.support.games import WITH_AN_AUTOPILOT
from tracker.analysis.choice_comparison import ChoiceComparison
from tracker.analysis.playout import Autopilot, Ending, Start
from tracker.engine.errors import Refusal
from tracker.engine.views.choices import Menu

HIT = 21 / 36


def compare(gm, commands, fights=200):
    comparison = ChoiceComparison(gm.table.encounter, commands, gm.fight.decider, fights, seed=1)
    for ending in comparison.endings(cores=1):
        comparison.add(ending)
    return comparison


def test_striking_first_is_worth_what_the_arithmetic_says(toy):
    toy.do("set *.hits 1\nstart")
    found = compare(toy, ["end", "attack Bran"])
    first_striker = HIT / (1 - (1 - HIT) ** 2)
    passing, striking = found.records.values()
    assert striking.wins.low < first_striker < striking.wins.high
    assert passing.wins.low < 1 - first_striker < passing.wins.high
    assert striking.stays_up == striking.wins
    assert found.contenders() == ["attack Bran"]


def test_choices_that_come_to_the_same_thing_have_the_same_fights(toy):
    toy.do("start")
    found = compare(toy, ["attack Bran", "attack bran"], 30)
    one, other = found.records.values()
    assert 0 < len(one.won) < 30
    assert one.won == other.won
    assert len(found.contenders()) == 2


def test_equal_choices_are_seldom_told_apart_by_luck(toy):
    toy.do("start")
    commands, random, alarms = [f"note {n}" for n in range(6)], Random(1), 0
    for _ in range(100):
        comparison = ChoiceComparison(toy.table.encounter, commands, toy.fight.active)
        for _ in range(60 * len(commands)):
            comparison.add(Ending(True, random.choice(["blue", "red"]), 1, {}))
        alarms += comparison.contenders() != commands
    assert alarms <= 8


def test_answers_start_from_the_dice_already_rolled_and_draw_none(toy):
    toy.do("set bran.brace ask\nset bran.hits 2\nstart\ndice 6 6\nattack Bran\nanswer no")
    encounter = toy.table.encounter
    before = encounter.memento(), encounter.random.getstate()
    found = compare(toy, ["answer no", "set bran.hits 3"], 30)
    struck, toughened = found.records.values()
    assert struck.wins.chance == 1
    assert toughened.wins.chance < 1
    assert (encounter.memento(), encounter.random.getstate()) == before
    with pytest.raises(Refusal, match="Answer first"):
        compare(toy, ["end"])


def test_each_answer_has_its_own_effect(toy):
    toy.do("set bran.brace ask\nset bran.hits 2\nset ada.hits 1\nset *.skill 9\nstart\nattack Bran")
    unbraced, braced = compare(toy, ["answer no", "answer yes"], 5).records.values()
    assert (unbraced.wins.chance, braced.wins.chance) == (1, 0)


def test_what_the_autopilot_did_before_the_question_happens_again(gm):
    """Unattended, it would begin by boosting the party, which this party has not done."""
    gm.do("system wojac\nadd Ada from=Guard side=a player=yes pcr=3 at=0,0\norder Ada hold")
    gm.do("add Bran from=Guard side=b at=2,0 motor=200 dice=table\nstart\nonward")
    assert gm.question
    start = Start.after(gm.table.encounter, "answer 50")
    assert Autopilot(start, seed=1)._after_open_action(Random(1)).fighters[0].pcr == 3


@pytest.mark.parametrize("system", WITH_AN_AUTOPILOT)
def test_every_game_plays_out_its_choices(gm, system):
    gm.do(f"system {system}\nadd A from=Guard side=a at=0,0\nadd B from=Guard side=b at=1,0\nstart")
    menus = [each.does for each in gm.fight.system.choices(gm.fight) if not each.refusal]
    choices = [each for menu in menus if isinstance(menu, Menu) for each in menu.choices()]
    commands = [each.does for each in choices if isinstance(each.does, str) and not each.refusal]
    assert compare(gm, commands[:3], fights=1).fights == 1
