"""What the GM and the players see, and what the autopilot does."""

import pytest

from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS


@pytest.fixture
def skirmish(gm):
    gm.do("""
        system janus
        add Ada player=on side=blue quickness=1 weapon=sword xp=sword:3
        add Bran side=red perception=2
        add Cole side=red perception=1
        start
    """)
    return gm


def text(line):
    return "".join(span.text for span in line).rstrip()


def suggested(gm):
    return gm.fight.system.suggest(gm.fight).command


def test_the_suggestion_is_a_whole_exchange(skirmish):
    skirmish.do("dice 4 5 2 3")
    skirmish.do(suggested(skirmish))
    assert skirmish.question is None
    assert skirmish.get("bran.wounds") == 2
    assert skirmish.get("turn") == "Bran"


def test_the_sheet_draws_both_charts(skirmish):
    skirmish.do("hurt ada 4\ntire ada 1 long\ntire ada 2")
    sheet = [text(line) for line in LiveView(skirmish.fight, GM).detail("c1").sheet]
    assert sheet[1] == "■ ■■ ■□□ □□□□ □□□□□ □□□□□□  ◆●●○○○  penalty -4"
    assert sheet[6:12] == [
        "     ■        -1    ◆    0  long-term",
        "    ■ ■       -2    ●   -1  short-term",
        "   ■ □ □      -3    ●   -2  short-term",
        "  □ □ □ □     -4    ○   -3",
        " □ □ □ □ □  down    ○   -4",
        "□ □ □ □ □ □ dead    ○ down",
    ]
    assert sheet[-1] == "a level back after 10m of rest · needs 7h of sleep"


def test_only_the_gm_sees_the_numbers_of_an_exchange(skirmish):
    log = skirmish.do("dice 4 5 2 3\nattack bran").log
    assert [entry.public for entry in log] == ["Ada hits Bran", "Bran is wounded"]
    ours, theirs = LiveView(skirmish.fight, GM), LiveView(skirmish.fight, PLAYERS)
    assert text(ours.row("c1", 20).timeline) == "2 · · · · · ·   10v5"
    assert text(ours.board.pending[0]) == "Ada → Bran: 10 v 5 (+5) 2 boxes"
    assert text(theirs.row("p1", 20).timeline) == "× · · · · · ·"
    assert theirs.board.pending == []


def test_the_log_records_the_chance_that_odds_gave(skirmish):
    chance = skirmish.do("odds cole").value["hit"]
    assert skirmish.do("dice 3 3 3 3\nattack cole").log[0].event.chance == chance


def test_an_override_during_a_roll_counts(skirmish):
    skirmish.do("set bran.dice table\ndice 4 4\nattack bran")
    assert skirmish.question.text.endswith("needs 9 or more")
    skirmish.do("set bran.armour 2")
    assert skirmish.question.text.endswith("needs 7 or more")
    skirmish.do("answer =7")
    assert skirmish.get("bran.wounds") == 0


@pytest.mark.parametrize(
    ("setup", "command"),
    [
        ("hurt cole 3", "attack Cole"),
        ("hurt cole 3\norder ada attack bran", "attack Bran"),
        ("set bran.hidden on", "attack Cole"),
        ("order ada hold", "end"),
        ("order ada hold\nend\nend\ndice 1 2 5 5\nattack ada", "attack Cole"),
        ("condition ada disarmed", "pickup"),
        ("condition ada disarmed\naward ada brawling 3", "attack Bran"),
        ("set ada.status fleeing", "flee"),
    ],
)
def test_the_autopilot(skirmish, setup, command):
    skirmish.do(setup)
    assert suggested(skirmish) == command


def picked(gm, *labels):
    """The choice that these labels lead to, from the top menu."""
    choices = gm.fight.system.choices(gm.fight)
    for label in labels[:-1]:
        choices = next(each for each in choices if each.label == label).does.choices()
    return next(each for each in choices if each.label == labels[-1])


def test_an_attack_with_a_bonus_is_on_the_menu(skirmish):
    choice = picked(skirmish, "more", "attack with a bonus or penalty", "+2", "Bran")
    skirmish.do(f"dice 3 4 3 4\n{choice.does}")
    assert skirmish.get("bran.wounds") == 2  # A margin of 3: the skill's 1 and the bonus.


def test_a_check_with_a_penalty_is_on_the_menu(skirmish):
    choice = picked(skirmish, "check", "Ada", "will", "with a bonus or penalty", "-2", "medium")
    assert choice.detail == "17%"  # 10 or more on 2d6.
    assert skirmish.do(f"dice 4 5\n{choice.does}").value is False


def test_a_trained_check_is_offered_only_with_experience(skirmish):
    path = "will", "only for the trained", "sword"
    assert picked(skirmish, "check", "Bran", *path).refusal == "Bran has no experience in sword"
    choice = picked(skirmish, "check", "Ada", *path, "medium sword")
    assert skirmish.do(f"dice 3 4\n{choice.does}").value is True
