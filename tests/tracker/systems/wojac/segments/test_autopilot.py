"""The autopilot plays legally and sensibly, and its fights are fair and come to an end."""

from collections import Counter
from random import Random

import pytest

from tests.support.gm import GameMaster
from tracker.engine.actions.perform import perform
from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.table import Table

ROOM = "terrain wall -3,-3 3,3\nterrain clear -2.7,-2.7 2.7,2.7\nterrain door -0.5,2.7 0.5,3"


def winners(gm, script, fights):
    """How often each side wins. A fight that lasts five minutes counts as unfinished."""
    gm.do(script)
    encounter, wins = gm.table.encounter, Counter()
    for seed in range(fights):
        fight, random = encounter.snapshots.fight_from(encounter.history.state), Random(seed)
        fight.quiet = True
        run_unattended(perform(fight, "start"), random)
        while not fight.decided and fight.state.seconds < 300:
            run_unattended(take_suggestion(fight), random)
        wins[fight.sides_left()[0] if fight.decided else "unfinished"] += 1
    return wins


def duel(ada, bran):
    return f"add Ada side=blue at=0,0 {ada}\nadd Bran side=red at=8,0 {bran}"


def suggestion(gm):
    return gm.fight.system.suggest(gm.fight).command


def test_mirrored_sides_come_out_even(gm):
    wins = winners(gm, duel("wields=sword", "wields=sword"), 200)
    assert 80 <= wins["blue"] <= 120
    assert wins["unfinished"] == 0


@pytest.mark.parametrize(
    ("ada", "bran", "least"),
    [
        ("wields=sword melee=250", "wields=sword", 89),
        ("wields=sword", "wields=sword auto_pcr=0", 85),
        ("wields=sword", "wields=none", 60),
    ],
)
def test_skill_boosts_and_weapons_tell(gm, ada, bran, least):
    assert winners(gm, duel(ada, bran), 100)["blue"] >= least


def test_swordsmen_who_follow_take_turns_and_either_may_be_first(gm):
    """A follower's stab hits on 10 or on 60, and about 93 hits in 100 end the duel."""
    better, worse = 0.80 * 0.93, 0.41 * 0.93
    going_first = better / (1 - (1 - better) * (1 - worse))
    expected = (going_first + (1 - worse) * going_first) / 2
    wins = winners(gm, duel("wields=sword melee=175", "wields=sword"), 200)
    assert wins["blue"] / 200 == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize(
    ("lead", "percent"), [("melee=175", 82), ("melee=250", 96), ("auto_pcr=1", 94)]
)
def test_swordsmen_who_stand_and_trade_blows_match_a_simple_model_of_the_rules(gm, lead, percent):
    key, value = lead.split("=")
    keys = 'wields=sword favourite="stab belly" opportunity=never auto_pcr=0'
    script = f"{duel(keys, keys)}\nset bran.at 1.5,0\nset ada.{key} {value}\norder * hold"
    assert winners(gm, script, 200)["blue"] / 2 == pytest.approx(percent, abs=7)


@pytest.mark.parametrize(
    "keys", ["wields=none", "wields=bow", "wields=stone", "wields=whip", "wields=sword broken=flee"]
)
def test_fights_end(gm, keys):
    assert winners(gm, duel(keys, keys), 10)["unfinished"] == 0


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
def test_a_simulated_player_spends_pcr_as_early_as_anyone_else(gm, system):
    script = f"system {system}\n{duel('wields=sword player=yes', 'wields=sword')}"
    assert 130 <= winners(gm, script, 300)["blue"] <= 170


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
@pytest.mark.parametrize(
    ("ada", "bran"),
    [
        ('from="Riot Officer"', 'from="Riot Officer"'),
        ("wields=longsword,knife melee=180", 'from="Riot Officer"'),
        ("wields=bow missile=0 ammunition=1", "wields=crossbow missile=0 ammunition=0"),
    ],
)
def test_awkward_matches_end(gm, system, ada, bran):
    assert winners(gm, f"system {system}\n{duel(ada, bran)}", 6)["unfinished"] == 0


@pytest.mark.parametrize("walking", [150, 185])
def test_a_chase_by_someone_hardly_faster_ends(gm, walking):
    script = f"""
        {duel("wields=sword", "wields=sword status=fleeing")}
        add Cole side=blue at=-30,0
        set bran.at 2.3,0
        set ada.motor 70
        set ada.walking {walking}
        set *.auto_pcr 0
        set *.auto_lactate 0
    """
    assert winners(gm, script, 3)["unfinished"] == 0


def test_it_goes_round_walls_and_opens_doors(gm):
    script = f"{ROOM}\n{duel('wields=sword', 'wields=sword melee=300')}\norder ada hold"
    wins = winners(gm, script, 3)
    assert wins["red"] == 3


def test_it_follows_a_foe_who_could_step_away_and_strikes_one_who_could_not(gm):
    gm.do("add Ada side=blue motor=100 wields=sword at=0,0\nadd Bran at=1.5,0\nstart")
    assert suggestion(gm) == "follow Bran stab belly"
    gm.do("set ada.mp 0")
    assert suggestion(gm).startswith("attack Bran stab")


def test_it_follows_a_lone_foe_from_outside_his_lunge(gm):
    gm.do("add Ada side=blue motor=100 wields=sword at=0,0")
    gm.do("add Bran wields=sword lunges=always at=4,0\nstart")
    assert suggestion(gm) == "follow Bran stab belly"


def test_the_quicker_waits_so_as_to_move_twice_running(gm):
    gm.do("add Ada side=blue motor=100 wields=sword at=0,0\nadd Bran wields=sword at=8,0\nstart")
    assert suggestion(gm) == "wait"
    gm.do("wait\nend\nauto")
    assert suggestion(gm).startswith("follow Bran")


def test_a_swordsman_stabs_at_plate_and_does_not_kick_it(gm):
    gm.do("add Ada side=blue motor=100 wields=sword armour=plate at=0,0")
    gm.do("add Bran wields=sword armour=plate motor=90 at=3,0\nstart")
    assert suggestion(gm).startswith("follow Bran stab")


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
@pytest.mark.parametrize(("orders", "spent"), [("auto_pcr=1", 3), ("auto_pcr=0", 0)])
def test_whoever_spends_pcr_matches_the_foe(gm, system, orders, spent):
    gm.do(f"system {system}\n{duel(orders, 'auto_pcr=3')}\nstart")
    while gm.fight.active.name != "Ada":
        gm.do("end")
    gm.do("auto")
    assert gm.get("ada.pcr") == 3 - spent


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
@pytest.mark.parametrize(
    ("ada", "bran", "left"),
    [
        ("", "auto_pcr=3", 0),
        ("", "", 2),
        ("player=yes auto_pcr=1", "auto_pcr=3", 2),
        ("", "player=yes auto_pcr=3", 2),
    ],
)
def test_pcr_is_matched_before_the_foe_acts_unless_either_is_a_player(gm, system, ada, bran, left):
    gm.do(f"system {system}\n{duel(ada, f'motor=200 {bran}')}\nstart")
    assert gm.fight.active.name == "Bran"
    gm.do(suggestion(gm))
    assert gm.get("ada.pcr") == left


def test_a_switch_does_not_rival_a_sword(gm):
    assert winners(gm, duel("wields=switch", "wields=sword"), 60)["blue"] <= 15


def test_a_swordsman_gives_ground_to_an_unarmed_follower_until_he_can_strike(gm):
    gm.do("add Ada side=blue motor=100 at=0,0\nadd Bran wields=sword at=3,0\nstart")
    gm.do("follow bran")
    assert suggestion(gm) == "end"
    gm.do("set bran.ap -1\nauto")
    assert gm.get("bran.x") > 6
    assert gm.get("ada.ap") == 1


def test_the_best_attack_depends_on_the_foe(gm):
    gm.do("add Ada side=blue motor=100 wields=sword at=0,0\nadd Bran at=1.5,0\nstart")
    gm.do("set ada.mp 0")
    assert suggestion(gm) == "attack Bran stab belly"
    gm.do("set bran.willpower 900\nset bran.endurance 900\nset bran.melee 0")
    assert suggestion(gm) == "attack Bran stab heart"


def test_an_archer_who_is_pressed_changes_to_a_sidearm(gm):
    gm.do("add Ada side=blue motor=100 wields=bow carries=dagger at=0,0\nadd Bran at=9,0\nstart")
    assert suggestion(gm).startswith("attack Bran shoot")
    gm.do("set bran.at 2.5,0\nauto")
    assert gm.get("ada.wields") == ["dagger"]


def test_it_keeps_lasting_orders(gm):
    gm.do("""
        add Ada side=blue motor=100 wields=sword at=0,0
        add Bran at=4,0
        add Cole at=0,9
        start
        order ada hold
    """)
    assert suggestion(gm) == "end"
    gm.do("order ada ambush")
    assert suggestion(gm) == "wait"
    gm.do("order ada walk -9,0")
    assert suggestion(gm) == "move -9,0"
    gm.do("order ada attack cole\nauto")
    assert gm.get("ada.x") == 0
    assert gm.get("ada.y") > 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("boost", ["", "boost early ash cole dara edda"])
@pytest.mark.parametrize("command", ["auto", "onward"])
def test_the_demo_soon_gives_a_player_an_opportunity(home, seed, boost, command):
    gm = GameMaster(Table.demo(home, "wojac", seed, saved=False))
    gm.do(f"{boost}\n{command}")
    for _ in range(2):
        if gm.question is None:
            gm.do(command)
    assert (gm.question.who, gm.question.key) == ("Ash", "lunge")
    gm.do("answer no")
    assert (gm.question.who, gm.question.key) == ("Ash", "opportunity")


def test_an_ambusher_far_from_the_fight_keeps_his_pcr_and_does_not_wait(gm):
    gm.do("system wojac\nadd Ada player=yes side=party at=0,0")
    gm.do("add Lurker side=foes wields=spear hidden=on at=20,0\norder lurker ambush")
    gm.do("set lurker.auto_pcr 0\nstart")
    gm.do("boost ada pcr=1")
    for _ in range(6):
        gm.do("auto" if gm.fight.active.name == "Lurker" else "end")
    assert gm.get("lurker.pcr") == 3
    assert "w" not in gm.fight.fighters[-1].deeds


def test_a_foe_who_joins_dormant_is_not_marked_as_fallen(gm):
    gm.do("system wojac\nterrain wall 5,-20 5,20 line\nadd Ada player=yes side=party at=0,0")
    gm.do("add Rat side=foes at=2,0\nfog on\nstart\nadd Sentry side=foes at=12,0\nend")
    assert gm.get("sentry.status") == "dormant"
    assert "†" not in gm.fight.fighters[-1].deeds
