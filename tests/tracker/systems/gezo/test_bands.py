"""The chart of lines 57-69, at both edges of every band."""

import pytest

NARROW = {"parry", "graze", "block", "take"}
DODGES = {"dodge", "step", "evade"}
REDIRECTS = {"redirect shoulder", "redirect arm", "redirect leg", "take"}


def attack_with_gap(gm, gap):
    gm.do(f"""
        system gezo
        add Bo side=red speed=20 strength=50 martial_tier=4 attack_speed={50 + gap} at=1,0
        add Al side=blue reflex=50 attack_speed=0 defence=ask at=0,0
        start
        attack al
    """)


@pytest.mark.parametrize(
    ("gaps", "free", "committed"),
    [
        ((-20, 0, 0.4), NARROW | DODGES, set()),
        ((0.5, 1, 5), NARROW, DODGES),
        ((6, 10), NARROW, set()),
        ((11, 15), REDIRECTS, {"graze", "block"}),
        ((16, 20), REDIRECTS, set()),
    ],
)
def test_only_the_legal_defences_are_offered(gm, gaps, free, committed):
    attack_with_gap(gm, gaps[0])
    for gap in gaps:
        gm.do(f"set bo.attack_speed {50 + gap}")
        options = gm.question.options
        assert {each.word for each in options if "gives up" not in each.detail} == free
        assert {each.word for each in options if "gives up" in each.detail} == committed


def test_a_full_hit_asks_nothing(gm):
    attack_with_gap(gm, 21)
    assert gm.question is None
    assert gm.get("al.wounds.0.points") == 40


def test_each_defence_previews_its_result(gm):
    attack_with_gap(gm, 8)
    # Al's parry is 25 + 0 + 10, against Bo's 5 + 29 + 10.
    assert {each.word: each.detail for each in gm.question.options} == {
        "parry": "no harm",
        "graze": "takes 10 Medium",
        "block": "takes 20 Medium",
        "take": "takes 40 Major",
    }
    assert gm.question.default == "parry"


def test_an_override_during_the_question_can_settle_it(gm):
    attack_with_gap(gm, 8)
    gm.do("set al.reflex 10")
    assert gm.question is None
    assert gm.get("al.wounds.0.points") == 40


def test_the_log_shows_the_working(gm):
    attack_with_gap(gm, 8)
    damage = gm.do("answer graze").log[-1].sums[0]
    assert [(term.label, term.value) for term in damage.terms] == [
        ("Strength", 50),
        ("Durability", -10),
        ("graze", -30),
    ]


@pytest.mark.parametrize(("weapon_tier", "marksman_tier"), [(0, 0), (1, 2), (2, 1)])
def test_the_odds_are_the_share_of_all_rolls_that_hit(gm, weapon_tier, marksman_tier):
    gm.do(f"""
        system gezo
        add Bo side=red speed=20 weapons=pistol weapon_tier={weapon_tier} at=9,0
        add Al side=blue at=0,0
        set bo.marksman_tier {marksman_tier}
        start
    """)
    jam, aim = (2, 3, 4)[weapon_tier], (6, 4, 2)[marksman_tier]
    hits = 0
    for first in range(1, jam + 1):
        for second in range(1, aim + 1):
            gm.do(f"dice {first} {second}\nattack al eyes")
            hits += len(gm.get("al.wounds"))
            gm.do("undo")
    assert hits == jam - 1
    assert gm.do("odds al eyes").value["hit"] == pytest.approx(hits / (jam * aim))
