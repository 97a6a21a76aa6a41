"""The charts against the rulebook, and the odds against icepool."""

from random import Random
from statistics import median

import icepool
import pytest

from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.fight import Fight
from tracker.systems.janus.charts import full_rows, pyramid
from tracker.systems.janus.checks import check_chance, roll_bonus

MARGINS = {1: (1, 2), 2: (3, 5), 3: (6, 9), 4: (10, 14), 5: (15, 20), 6: (21, 27)}
BOXES = {margin: boxes for boxes, (low, top) in MARGINS.items() for margin in range(low, top + 1)}

D6 = icepool.d6
BOTCHED = -99
DEFENCE = (2 @ D6).map({12: 12 + D6})
ATTACK = (2 @ D6).map({12: 12 + D6, 2: (D6 == 1).if_else(BOTCHED, 2)})


@pytest.fixture
def duel(gm):
    gm.do("system janus\nadd Ada side=blue perception=1\nadd Bran side=red\nstart")
    return gm


def test_the_pyramids_of_line_85():
    assert [pyramid(rows) for rows in (2, 3, 4)] == [3, 6, 10]
    assert {margin: full_rows(margin) for margin in BOXES} == BOXES
    assert full_rows(0) == full_rows(-4) == 0


def test_a_penalty_starts_when_its_row_is_full(duel):
    penalties = []
    for boxes in range(15):
        duel.do(f"set ada.wounds {boxes}")
        penalties.append(duel.get("ada.now.penalty"))
    assert penalties == [0, -1, -1, -2, -2, -2, -3, -3, -3, -3, -4, -4, -4, -4, -4]


def test_the_first_level_of_fatigue_is_free(duel):
    penalties = []
    for _ in range(5):
        duel.do("tire ada 1")
        penalties.append(duel.get("ada.now.penalty"))
    assert penalties == [0, -1, -2, -3, -4]


@pytest.mark.parametrize("edge", [-7, -2, 0, 3, 9])
def test_odds_agree_with_icepool(duel, edge):
    boxes = (ATTACK + edge - DEFENCE).map(lambda margin: BOXES.get(margin, 0))
    duel.do("set bran.wounds 13\nset bran.armour 4")  # The armour makes up for the penalty.
    odds = duel.do(f"odds bran bonus={edge}").value
    assert odds["hit"] == pytest.approx(float(boxes.probability(">", 0)))
    assert odds["fells"] == pytest.approx(float(boxes.probability(">=", 2)))
    assert odds["botch"] == pytest.approx(1 / 216)
    for number in MARGINS:
        assert odds.get(f"boxes_{number}", 0) == pytest.approx(float(boxes.probability(number)))


def test_odds_follow_the_house_rules_for_naturals(duel):
    duel.do("rule boxcars success\nrule botch_dice 3")
    odds = duel.do("odds bran bonus=-20").value
    assert odds["hit"] == pytest.approx(1 / 36 * 35 / 36)
    assert odds["botch"] == pytest.approx(1 / 36 * 91 / 216)


def test_an_unmodified_check_passes_72_42_and_17_times_in_100(duel):
    rules = duel.fight.rules
    bonus = roll_bonus(rules, duel.fight.active, "will")
    chances = [check_chance(rules, bonus, each) for each in ("easy", "medium", "hard")]
    assert chances == pytest.approx([26 / 36, 15 / 36, 6 / 36])


def test_equals_hit_44_times_in_100_for_three_quarters_of_a_box(duel):
    duel.do("rule boxcars success")  # The extra die would add a little to plain 2d6.
    odds = duel.do("odds bran").value
    assert odds["hit"] == pytest.approx(0.44, abs=0.005)
    expected = sum(number * odds.get(f"boxes_{number}", 0) for number in MARGINS)
    assert expected == pytest.approx(0.74, abs=0.005)


def test_a_duel_of_equals_lasts_about_twelve_rounds(duel):
    start, random, rounds = duel.fight, Random(1), []
    for _ in range(200):
        fight = Fight(start.system, start.state.model_copy(deep=True), start.rules, start.library)
        fight.quiet = True
        while not fight.decided:
            run_unattended(take_suggestion(fight), random)
        rounds.append(max(max(fighter.deeds) for fighter in fight.fighters))
    assert 11 <= median(rounds) <= 13


@pytest.mark.parametrize(
    ("keys", "spent"),
    [
        ("will=1", 1),
        ("will=2", 3),
        ("will=3 strength=-2 stamina=-1", 2),
        ('virtues="Hero,City Sensitive"', 1),
        ("virtues=dumb", -1),
        ("virtues=moron,lucky", -2),
    ],
)
def test_bananas(gm, keys, spent):
    gm.do(f"system janus\nadd Ada {keys}")
    assert gm.get("ada.now.bananas") == spent


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ("will=2", "spends 3 bananas"),
        ("will=3 strength=-3", "only one of strength and will"),
        ("dexterity=2 quickness=-2", "dexterity and quickness differ"),
        ("will=-4 communication=-1", "will should be within"),
    ],
)
def test_a_broken_limit_warns_for_players_alone(gm, keys, warning):
    gm.do("system janus")
    warned = gm.do(f"add Ada player=on {keys}").log[1:]
    assert len(warned) == 1
    assert warning in warned[0].text
    assert gm.do(f"add Bran {keys}").log[1:] == []
