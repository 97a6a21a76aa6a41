"""What the fight screen is given to show and to offer."""

import pytest

from tracker.engine.space.geometry import Point
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS


@pytest.fixture(autouse=True)
def _ford(gm):
    gm.do("""
        system mud-open
        add Ada side=blue player=on ob=60 agility=1 at=0,0
        add Bran side=red db=90 armour=4 at=1,0
        add Cole side=red at=9,0
        scene light=starlight
        terrain knee-deep -2,-2 2,2
        start
    """)


def text(line):
    return "".join(span.text for span in line)


def choice(gm, key):
    return next(each for each in gm.fight.system.choices(gm.fight) if each.key == key)


def test_the_last_attack_shows_every_die_to_the_gm_alone(gm):
    log = gm.do("dice 97 40\nattack bran").log
    assert [text(line) for line in LiveView(gm.fight, GM).board.pending] == [
        "Ada: OB 30 + roll 97+40 - DB 90 = 77",
        "Bran takes 9: 6 +7 margin -4 armour",
    ]
    assert LiveView(gm.fight, PLAYERS).board.pending == []
    assert [entry.public for entry in log] == ["Ada hits Bran", "Bran is wounded"]


def test_the_timeline_shows_deeds_and_how_long_a_condition_lasts(gm):
    gm.do("dice 6\nattack bran\nend\nend\nmove 0,1\nend\nend\nend\ncondition ada stunned for=3r")
    assert text(LiveView(gm.fight, GM).row("c1", 10).timeline) == "o → ▶ ░ ░ "


def test_a_players_sheet_does_not_name_a_secret_condition(gm):
    gm.do("condition ada unaware secret")
    assert "OB  -20 unaware" in map(text, LiveView(gm.fight, GM).detail("c1").sheet)
    assert "OB  -20 something unseen" in map(text, LiveView(gm.fight, PLAYERS).detail("p1").sheet)


def test_the_attack_menu_opens_on_the_nearest_foe_and_dims_the_far(gm):
    near, far = choice(gm, "a").does.choices()
    assert (near.does, near.refusal) == ("attack Bran", None)
    assert near.odds_and_detail.startswith("40%")
    assert "9 m away" in far.refusal


def test_the_move_preview_is_where_the_walk_ends(gm):
    preview = choice(gm, "m").does.preview(Point(0, 9))
    assert "stopping short" in preview.text
    gm.do(preview.command)
    # Two metres of water cost four, which leaves two.
    assert gm.get("ada.at") == pytest.approx([0, 4])
    assert preview.path[-1] == pytest.approx((0, 4))


def test_the_autopilot_climbs_out_of_the_water_before_it_strikes(gm):
    gm.do("terrain clear 1,1 2,2\ndice 6\nauto")
    assert gm.get("ada.now.ob") == 40
    assert gm.get("dice_left") == 0


def test_the_autopilot_finishes_off_the_weakest_in_reach(gm):
    gm.do("set cole.at 0,1.2\nset cole.hp 3\norder ada hold")
    assert gm.fight.system.suggest(gm.fight).command == "attack Cole"


@pytest.mark.parametrize(
    ("script", "command"),
    [
        ("note free to come", "end"),
        ("order cole hold", "move to Cole"),
        ("set cole.pace 0", "move to Cole"),
        ("add Dara side=blue at=10,0", "move to Cole"),
        ("terrain height 8,-1 10,1 level=1", "move to Cole"),
    ],
)
def test_the_autopilot_keeps_the_high_ground_only_if_the_foe_will_come(gm, script, command):
    gm.do(f"remove bran\nterrain clear -2,-2 2,2\nterrain height -1,-1 1,1 level=1\n{script}")
    assert gm.fight.system.suggest(gm.fight).command == command
