"""What the fight screen is given to show and to offer, and what the autopilot suggests."""

import re

import pytest

from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS


@pytest.fixture(autouse=True)
def _duel(gm):
    gm.do("""
        system mud-d100
        add Ada side=blue player=on skill=75 agility=14 endurance=12 at=0,0
        add Bran side=red endurance=12 at=1,0
        start
    """)


def text(line):
    return "".join(span.text for span in line)


def pending(gm, viewer=GM):
    return [text(line).strip() for line in LiveView(gm.fight, viewer).board.pending]


def suggested(gm):
    return gm.fight.system.suggest(gm.fight).command


def test_the_exchange_shows_its_stage_and_then_the_rolls_that_are_due(gm):
    gm.do("set *.dice table\nattack bran\nanswer 41")
    assert pending(gm) == ["Ada: 41/75 MS → Bran block", "attack [defence] location impact"]
    gm.do("answer 99\nanswer 5\nanswer 4")
    assert pending(gm) == [
        "To roll: Bran shock, Bran fumble",
        "Ada: 41/75 MS → Bran block 99/60 MF",
    ]
    gm.do("answer 1\nanswer 1")
    assert pending(gm)[1] == "Bran's left arm 8 edge"


def test_players_learn_no_number_of_the_foes(gm):
    log = gm.do("dice 41 99 5 4 1 1\nattack bran").log
    public = [entry.public.replace("1d6", "") for entry in log if entry.public]
    assert "Bran takes a cut to the left arm" in public
    assert not re.search(r"\d", "".join([*public, *pending(gm, PLAYERS)]))


def test_the_timeline_foretells_a_stunned_turn_and_the_round_of_bleeding_out(gm):
    gm.do("set bran.blood 10\ndice 41 99 11 4 99\nattack bran\nend")
    view = LiveView(gm.fight, GM)
    # Blood is 11 after round 1, so it passes 12 at the end of round 3.
    assert text(view.row("c2", 10).timeline) == "·■· ·▼· · "
    gm.do("condition bran stunned")
    assert text(LiveView(gm.fight, GM).row("c2", 10).timeline) == "·■░ ·▼· · "
    assert "▼" not in text(LiveView(gm.fight, PLAYERS).row("p2", 10).timeline)


def test_the_count_of_foes_leaves_out_the_hidden(gm):
    def foes():
        view = LiveView(gm.fight, GM)
        labels = [column.label for column in view.board.columns]
        return view.row("c1", 10).gauges[labels.index("Foe")].text

    gm.do("add Cole side=red hidden=on at=0,1")
    assert foes() == "1"
    gm.do("set cole.hidden off")
    assert foes() == "2"


def test_with_nobody_in_reach_the_attack_menu_opens_on_the_walk(gm):
    gm.do("set bran.at 5,0")
    assert gm.fight.system.choices(gm.fight)[0].does.choices()[0].does == "move to Bran"


def test_the_map_shows_a_dropped_weapon(gm):
    gm.do("drop weapon")
    assert [marker.glyph for marker in LiveView(gm.fight, PLAYERS).board.markers] == ["/"]


def test_the_attack_menu_offers_each_aim_with_the_middle_first(gm):
    menu = gm.fight.system.choices(gm.fight)[0].does.choices()
    assert [each.does for each in menu] == ["attack Bran", "attack Bran high", "attack Bran low"]


def test_a_load_beyond_endurance_warns(gm):
    log = gm.do("set ada.load 30001").log
    assert "more than the 30 kg" in log[-1].text


@pytest.mark.parametrize(
    ("script", "command"),
    [
        ("note nothing amiss", "attack Bran"),
        ("condition ada prone", "stand"),
        ("drop weapon", "pickup weapon"),
        ("set ada.fatigue 60", "breathe"),
        ("dice 1\nhurt ada chest 7 edge", "attack Bran"),
        ("dice 1\nhurt ada chest 7 edge\nset ada.blood 10", "bind Ada"),
        ("set bran.armour 12\nset bran.leg_armour 0", "attack Bran low"),
        ("set bran.at 9,0", "move to Bran"),
        ("set bran.at 9,0\norder ada hold", "end"),
        ("set bran.at 9,0\norder ada ambush\nset ada.fatigue 3", "breathe"),
        ("set bran.at 5,0\norder ada ambush", "move to Bran"),
        ("order ada walk -9,0", "move -9,0"),
        ("add Cole side=red at=0,5\norder ada attack cole", "move to Cole"),
    ],
)
def test_the_autopilot(gm, script, command):
    gm.do(script)
    assert suggested(gm) == command


def test_the_recap_gives_a_line_to_each_wounded_region(gm):
    gm.do("set ada.armour 0\nhurt ada chest 3\nhurt ada head 2\nhurt ada chest 4")
    lines = gm.fight.system.views.wounds(gm.fight, gm.fight.fighters[0])
    assert lines == ["head 2 blunt", "chest 7 in 2 wounds"]
