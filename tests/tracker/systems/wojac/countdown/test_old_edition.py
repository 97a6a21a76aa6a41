"""The old edition's rolls, against its printed formulas and examples."""

import pytest

from tracker.engine.dice.rolls import OpenDie
from tracker.systems.wojac.countdown.dice import HalvedDie, halved
from tracker.systems.wojac.countdown.prices import called_shot_cost

DIE = OpenDie(100, 21, 80)


@pytest.fixture
def duel(gm):
    gm.do("""
        system wojac-countdown
        rule edition old
        rule encumbrance off
        add Ada side=blue movement=200 motor=80 strength=70 melee=100 missile=120 at=0,0
        add Bran side=red movement=40 motor=50 strength=60 melee=90 opportunity=never at=0.5,0
        set *.auto_lactate 0
        set *.auto_pcr 0
        start
    """)
    return gm


def beats(bonus, defence, scale=lambda total: total):
    """The chance that three times the die and the bonus are higher than the defence."""
    return sum(p for total, p in DIE.chances().items() if 3 * scale(total) + bonus > defence)


def set_the_scene(gm, moving, followed):
    if followed:
        gm.do("follow bran")
    if moving:
        gm.do("""
            set bran.mp 300
            circle
            wait 200
        """)
    assert gm.get("turn") == "Ada"


PUNCH, TRIP, HOLD = 300 + 160 + 200, 300 + 160 + 70, 300 + 80 + 140
STRUCK, WRESTLED = 50 + 270, 40 + 60 + 50 + 270


@pytest.mark.parametrize(
    ("attack", "moving", "followed", "bonus", "defence"),
    [
        ("punch", True, False, PUNCH, 150 + 80 + STRUCK),  # Line 693.
        ("punch", False, False, PUNCH, 150 + STRUCK),
        ("punch", False, True, PUNCH, 75 + STRUCK),
        ("punch", True, True, PUNCH, 75 + 80 + STRUCK),
        ("trip", False, False, TRIP, 225 + WRESTLED),  # Line 703.
        ("trip", True, False, TRIP, 150 + WRESTLED),
        ("trip", True, True, TRIP, 75 + WRESTLED),
        ("hold", False, False, HOLD, 225 + WRESTLED),  # Line 711.
        ("hold", True, False, HOLD, 150 + WRESTLED),
        ("hold", False, True, HOLD, 75 + WRESTLED),
        ("hold", True, True, HOLD, 150 + WRESTLED),
    ],
)
def test_each_printed_defence(duel, attack, moving, followed, bonus, defence):
    set_the_scene(duel, moving, followed)
    assert duel.do(f"odds bran {attack}").value["hit"] == pytest.approx(beats(bonus, defence))


def test_a_missile_uses_its_own_skill_against_the_same_defence(duel):
    duel.do("""
        set ada.wields bow
        set bran.at 10,0
    """)
    assert duel.do("odds bran").value["hit"] == pytest.approx(beats(360 + 360, 150 + STRUCK))


@pytest.mark.parametrize(("face", "conditions"), [(38, []), (39, ["prone"])])
def test_the_tripled_roll_must_be_higher_than_the_defence(duel, face, conditions):
    # 3 x 38 + 531 equals the defence of 645.
    duel.do(f"""
        set ada.strength 71
        dice {face}
        attack bran trip
    """)
    assert duel.get("bran.conditions") == conditions


def test_conserving_halves_the_scores_and_the_die(duel):
    duel.do("set ada.effort conserve")
    expected = beats(150 + 80 + 100, 150 + STRUCK, lambda d: d // 2 if d > 0 else 2 * d)
    assert duel.do("odds bran punch").value["hit"] == pytest.approx(expected)


def test_conserving_halves_the_hardness_roll_too(duel):
    duel.do("""
        set ada.effort conserve
        set bran.melee -200
        dice 50 60 79
        attack bran punch
        wait
    """)
    assert duel.get("bran.wounds.0.points") == 30 + 35 + 50


@pytest.mark.parametrize(
    ("movement", "faces", "result"),
    [
        (50, [80, 40], 85),  # Line 655, which prints 75.
        (50, [10, 70], -95),
        (50, [20, 30], 5),  # Line 657, which prints 10.
        (-10, [50], 5),
        (-10, [10, 25], -50),
    ],
)
def test_the_examples_of_conserving(movement, faces, result):
    assert halved(movement) + HalvedDie(100, 21, 80).total(faces) == result


def test_a_penalty_of_61_costs_11_points(duel):
    assert called_shot_cost(duel.fight.rules, 61) == 11


def test_the_outcomes_of_an_attack_add_up(duel):
    odds = duel.do("odds bran punch").value
    fates = odds["dead"] + odds["unconscious"] + odds["broken"] + odds["fights_on"]
    assert fates + odds["miss"] == pytest.approx(1)
