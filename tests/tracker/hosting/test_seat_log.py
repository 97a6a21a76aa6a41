"""What a seat reads beyond the table's log, and what it does not."""

import pytest

from tests.support.hosting import DUEL, Hosted


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


def test_a_roll_is_told_to_its_own_seat_alone(duel):
    duel.gm.do("dice 37")
    duel.do("Ada", "attack Orc")
    assert any("Orc (you rolled 37" in each for each in duel.log("Ada"))
    assert "37" not in repr([duel.log("Bran"), duel.log(None)])


def test_a_rivals_numbers_are_closed(duel):
    duel.gm.do("set Orc.player on\nseat Orc Orc\nhurt Ada 7")
    assert duel.log("Bran")[-1].endswith("493 of 500")
    assert duel.log("Orc")[-1] == "Ada is wounded"
    assert "493" not in repr(duel.look("Orc") | {"revision": ""})


def test_a_hidden_player_reads_of_their_own_deeds(duel):
    duel.gm.do("set Ada.hidden on")
    before = duel.log("Bran")
    assert duel.do("Ada", "move 0,-1")["log"][0].startswith("Ada ")
    assert duel.log("Ada")[-1].startswith("Ada ")
    assert duel.log("Bran") == before


def test_odds_are_given_only_once_the_gm_opens_them(duel):
    def shown():
        duel.gm.do("attack Orc")
        question = duel.look("Ada")["question"]["text"]
        duel.gm.do("undo")
        duel.host.follow()
        return question, [each.odds for each in duel.host.view("Ada").menu_at(["attack"])]

    duel.gm.do("set Ada.dice table")
    question, odds = shown()
    assert ("needs" in question, any(odds)) == (False, False)
    duel.gm.do("seats odds on")
    question, odds = shown()
    gms = duel.gm.fight.system.choices(duel.gm.fight)[0].does.choices()
    assert ("needs" in question, odds) == (True, [each.odds for each in gms])
    assert "%" in odds[0]
