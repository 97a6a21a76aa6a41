"""What the log, the refusals and the pickers say, in both editions."""

import pytest

from tracker.engine.views.choices import Menu

DUEL = """
    rule encumbrance off
    add Ada side=blue strength=900 motor=100 melee=150 wields=sword at=0,0
    add "Raider 1" side=red at=1.5,0
    set *.auto_lactate 0
    set *.auto_pcr 0
    set *.opportunity never
"""


def test_victory_is_logged_before_the_countdown_pays_off_a_debt(gm):
    gm.do(f"system wojac-countdown{DUEL}set ada.movement 100\nset ada.opportunity always")
    gm.do("set raider.movement 400\nset raider.at 3,0\nstart\nset ada.mp -500\ndice 79 79")
    log = gm.do("move 0.5,0").log
    texts = [entry.text for entry in log]
    death, victory = texts.index("Raider 1 dies"), texts.index("Victory to blue")
    assert log[victory].when == log[death].when
    assert gm.get("round") > 1
    assert texts.count("Victory to blue") == 1


def test_victory_is_logged_in_the_segment_that_won_it(gm):
    gm.do(f"system wojac{DUEL}start\nattack raider stab belly\nend\nset ada.mp -5\ndice 79 79")
    when = {entry.text: entry.when for entry in gm.do("end").log}
    assert when["Victory to blue"] == when["Raider 1 dies"] == "R1 s1"


def test_the_advice_on_cancelling_a_walk_can_be_typed(gm):
    gm.do(f"system wojac-countdown{DUEL}set raider.movement 400\nstart\nmove 90,0")
    advice = gm.refused("cancel raider").message.partition("; ")[2]
    gm.do(advice.removesuffix(" ends a walk"))
    assert gm.fight.fighters[1].walk is None


def choose(gm, *labels):
    choices = gm.fight.system.choices(gm.fight)
    for label in labels:
        does = next(each.does for each in choices if each.label.startswith(label))
        choices = does.choices() if isinstance(does, Menu) else []
    gm.do(does)


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
def test_a_skill_is_awarded_points_and_trained_from_the_pickers(gm, system):
    gm.do(f"system {system}{DUEL}set ada.earned_skills walking:7,melee:40\nstart")
    choose(gm, "more", "body", "train a skill", "melee", "award 60")
    choose(gm, "more", "body", "train a skill", "melee", "train melee")
    assert (gm.get("ada.melee"), gm.get("ada.earned_skills")) == (151, {"walking": 7})
