"""Traps and a non-player's numbers stay out of all that the players see."""

import re

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import assert_alike
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.table import Table


def shown(gm, viewer):
    view = LiveView(gm.fight, viewer)
    return repr((view.board, [(view.row(each, 30), view.detail(each)) for each in view.fighters]))


def told(reply):
    return [entry.public for entry in reply.log if entry.public]


@pytest.fixture
def duel(gm):
    gm.do("""
        system gezo
        add Vex side=cult speed=20 at=0,0
        add Ada player=on at=5,0
        technique * Xyzzy tags=trap spiritual=30 power=25 range=9
        start
    """)
    return gm


@pytest.mark.parametrize("where", ["3,0", ""])
def test_setting_a_trap_changes_nothing_that_players_see(duel, where):
    before = shown(duel, PLAYERS)
    assert told(duel.do(f"use xyzzy {where}")) == []
    assert shown(duel, PLAYERS) == before
    assert "Xyzzy is set" in shown(duel, GM)


def test_one_players_trap_is_kept_from_the_others(duel):
    assert told(duel.do("end\nuse xyzzy 4,0")) == []
    assert "Xyzzy" not in shown(duel, PLAYERS)


def test_a_trap_is_named_once_it_is_tripped(duel):
    duel.do("use xyzzy 3,0\nend\nset ada.defence best")
    assert "Ada trips Vex's Trap: Xyzzy" in told(duel.do("move 1,0"))


def test_flashing_shows_numbers_but_no_trap(duel):
    text = " ".join(told(duel.do("technique vex Bolt power=spirit\nflash vex")))
    assert "Speed 20" in text
    assert "Bolt" in text
    assert "Xyzzy" not in text


def test_concealed_numbers_cannot_be_flashed(duel):
    duel.do("condition vex concealed secret")
    assert "concealed" in duel.refused("flash vex").message


@pytest.mark.parametrize("defence", ["parry", "graze", "block", "take", "trade", "clash"])
def test_an_exchange_is_told_without_numbers(duel, defence):
    duel.do("set vex.attack_speed 17\nset vex.strength 33\nmove 4,0")
    public = [*told(duel.do("attack ada")), duel.question.public]
    public += told(duel.do(f"answer {defence}"))
    assert len(public) > 1
    assert not re.search(r"\d|Narrow", " ".join(public))


def test_a_riposte_does_not_give_away_the_foes_parry_score(duel):
    duel.do("set ada.physical_skill 17\nmove 4,0\nattack ada\nanswer parry\nend")
    assert "Riposte on Vex: Reflex -7" in shown(duel, GM)
    assert "Riposte on Vex'" in shown(duel, PLAYERS)


def test_the_players_grid_has_no_row_for_a_foe(duel):
    duel.do("set vex.reflex 777\nset ada.physical_skill 500\nend\nmove 1,0\nattack vex\nend")
    assert "Ada 774" in shown(duel, GM)
    assert not re.search("77[47]", shown(duel, PLAYERS))


def played(home, script, keys=""):
    gm = GameMaster(Table(home, seed=1))
    gm.do(f"""
        system gezo
        add Ada player=on speed=20 at=5,0 {keys}
        add Vex side=cult at=0,0
        {script}
    """)
    return gm


@pytest.mark.parametrize("where", ["3,0", ""])
@pytest.mark.parametrize("then", ["", "end", "end\nend", "rest 1m"])
def test_a_players_trap_shows_in_no_reserve_action_or_slot(home, where, then):
    trap = "technique ada Xyzzy tags=trap spiritual=30 physical=5 power=25 range=9"
    secret = played(home, f"{trap}\nstart\nuse xyzzy {where}\n{then}")
    assert_alike(played(home, f"start\n{then}"), secret)


def test_a_traps_cost_shows_once_it_is_tripped(home):
    trap = "technique ada Xyzzy tags=trap spiritual=30 power=1 range=9"
    gm = played(home, f"{trap}\nstart\nuse xyzzy 3,0\nend")
    full = gm.fight.fighters[0].size_of("spiritual")
    assert f"Spi {full:g}" in shown(gm, PLAYERS)
    gm.do("move 4,0")
    assert f"Spi {full - 30:g}" in shown(gm, PLAYERS)


@pytest.mark.parametrize("how", ["", "secret"])
def test_a_concealed_player_character_shows_no_number_or_technique(home, how):
    script = f"condition ada concealed {how}\nstart\nend"
    technique = "technique ada Xyzzy spiritual=30 power=25 range=9"
    secret = played(home, f"{technique}\n{script}", "strength=77 reflex=66 actions=3")
    assert_alike(played(home, script), secret)
    secret.do("clear ada concealed")
    assert "Xyzzy" in shown(secret, PLAYERS)
