"""Whole fights: random play in both editions, the autopilot's orders, and what is shown."""

from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.tracker.systems.test_every_system import SEEDS, everything_shown, play
from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.store.sharing.feed import FeedView, make_feed
from tracker.table import Table

SIDES = ("party", "raiders")
PAIR = """
    system wojac-countdown
    rule encumbrance off
    add Ada player=yes movement=100 walking=256 motor=200 strength=100 at=0,0
    add Bran side=red movement=80 walking=256 motor=200 strength=100 at=0.6,0
    set *.auto_lactate 0
    set *.auto_pcr 0
    set *.pcr 0
"""


def open_demo(gm, edition, recruits=()):
    lines = gm.table.library.demo("wojac-countdown").splitlines()
    *setting_up, start = (line for line in lines if line and not line.startswith("#"))
    joining = [
        f'add "{name}" from="{name}" side={SIDES[index % 2]} at={3 + index},{1 + index % 6}'
        for index, name in enumerate(recruits)
    ]
    gm.do("\n".join([*setting_up, *joining, f"rule edition {edition}", start]))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edition", ["old", "new"])
def test_random_legal_play_with_every_ready_made_fighter(gm, edition, seed):
    open_demo(gm, edition, gm.table.library.sheets("wojac-countdown"))
    for command in play(gm, seed, 100):
        fight = gm.fight
        if gm.question is None:
            assert fight.system.faults(fight) == [], command
            assert (fight.system.suggest(fight) is None) == (not fight.sides_left()), command
    everything_shown(gm.fight, GM)


@pytest.mark.parametrize("seed", range(4))
def test_the_autopilot_finishes_the_demo_in_the_old_edition(gm, seed):
    open_demo(gm, "old")
    fight, random = gm.fight, Random(seed)
    for _ in range(1000):
        if not fight.decided:
            run_unattended(take_suggestion(fight), random)
    assert fight.decided


def suggested(gm):
    return gm.fight.system.suggest(gm.fight).command


def test_the_autopilot_follows_someone_who_could_walk_away(gm):
    gm.do(PAIR + "start")
    assert suggested(gm) == "follow Bran"
    gm.do("set bran.movement 40")
    assert suggested(gm).startswith("attack Bran")


def test_the_autopilot_walks_away_from_a_blow_that_it_cannot_beat(gm):
    gm.do(PAIR + "start\n attack bran punch\n dice 79")
    gm.do(suggested(gm))
    gm.do("wait")
    assert gm.get("dice_left") == 1


def test_an_order_to_walk_lasts_through_rounds_and_doors(gm):
    gm.do(f"""{PAIR.strip()}
        set bran.at -20,0
        terrain wall 10,-3 14,-2.8
        terrain wall 10,2.8 14,3
        terrain wall 14,-3 14.2,3
        terrain door 10,-2.8 10.2,2.8
        order ada walk 12,0
        order bran hold
        start
    """)
    for _ in range(12):
        if gm.fight.fighters[0].orders:
            gm.do("auto")
    assert (gm.get("ada.x"), gm.get("bran.x")) == (pytest.approx(12), -20)


def test_the_odds_foresee_a_target_who_will_have_set_off(gm):
    gm.do(PAIR + "set ada.footwork off\n start\n wait 30")
    still = gm.do("odds ada punch").value["hit"]
    gm.do("undo\n move 0,-5")
    assert gm.get("ada.now.motion") == "still"
    # Against 300 + 150 - 250 and a third of motor control, or all of it, with 350 in hand.
    die = gm.fight.rules.die
    assert (still, gm.do("odds ada punch").value["hit"]) == (die.at_least(-84), die.at_least(50))


def shown(line):
    return "".join(span.text for span in line)


def test_the_timeline_shows_the_count_and_when_a_blow_lands(gm):
    gm.do(PAIR + "start\n attack bran punch")
    fight, views = gm.fight, gm.fight.system.views
    ada, bran = fight.fighters
    assert shown(views.timeline_heading(fight, 10)) == "  80     0"
    assert shown(views.timeline(fight, ada, GM, 10)) == "!!!!!▼····"
    assert shown(views.timeline(fight, bran, GM, 10)) == "··▶·······"
    assert shown(views.pending(fight, GM)[0]).startswith("▼ Ada's punch on Bran at 50: ")


def test_players_do_not_see_when_a_foe_will_finish(gm):
    gm.do(PAIR + "start\n wait 30\n attack ada punch")
    fight, views = gm.fight, gm.fight.system.views
    assert shown(views.timeline(fight, fight.fighters[1], PLAYERS, 10)) == "··!!······"
    assert shown(views.pending(fight, PLAYERS)[0]) == "▼ Bran's punch on Ada"


def test_the_party_is_offered_boosts_only_while_they_give_points(gm):
    gm.do(PAIR + "set ada.pcr 3\n start")
    assert gm.fight.system.opening(gm.fight) is not None
    gm.do("wait 5")
    assert gm.fight.system.opening(gm.fight) is None


@pytest.mark.parametrize("hiding", ["set lurker.hidden on\nstart", "start\nset lurker.hidden on"])
def test_the_count_is_that_of_the_quickest_in_sight(home, hiding):
    def shown(script):
        gm = GameMaster(Table(home, seed=1))
        gm.do(f"system wojac-countdown\nadd Ada player=yes\nadd Bran movement=40\n{script}")
        return gm.get("points"), FeedView(make_feed(gm.table.encounter, "Yard"))

    points, plain = shown("start")
    more, secret = shown(f"add Lurker movement=99 at=50,50\n{hiding}")
    assert more > points
    assert secret.board == plain.board
    assert secret.heading(30) == plain.heading(30)
    assert str(more) not in str(secret.log)


def test_the_timeline_does_not_draw_the_yielded_as_the_dead(gm):
    gm.do(PAIR + "start\n set Bran.status yielded")
    row = shown(gm.fight.system.views.timeline(gm.fight, gm.fight.fighters[1], GM, 10))
    assert row.strip("· ") == "y"
