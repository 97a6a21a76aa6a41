"""Who is in an entry is settled when it is made, and what players have read they keep."""

import json

import pytest

from tests.support.gm import GameMaster
from tests.support.pairs import all_that_players_get, assert_alike
from tracker.engine.encounter import Encounter
from tracker.engine.history.steps import History
from tracker.engine.log.mentions import Names
from tracker.table import Table

SET_UP = """system janus
    add Ada side=blue player=on quickness=3
    add Gunman side=cult
"""


@pytest.fixture
def played(home):
    def play(script, set_up=SET_UP):
        gm = GameMaster(Table(home, seed=1))
        gm.do(set_up + script)
        return gm

    return play


def told(gm):
    return [each.text for each in gm.table.encounter.public_entries()][::-1]


def places(gm):
    return {each.name: tuple(each.at) for each in gm.fight.fighters}


@pytest.mark.parametrize("when", ["", "start\n", "start\nend\nend\n"])
@pytest.mark.parametrize("then", ["note hidden", "remove assassin", "set assassin.name Shadow"])
def test_a_newcomer_who_is_hidden_was_never_there(played, when, then):
    arrival = "add Assassin side=cult\ncondition assassin masked\nset assassin.hidden on\n"
    secret = played(when + arrival + then)
    assert_alike(played(when), secret)


def test_the_set_up_is_part_of_the_first_turn(played):
    secret = played("add Assassin side=cult quickness=-3\nstart\nset assassin.hidden on")
    assert "Assassin" not in str(all_that_players_get(secret))


def test_a_newcomer_may_be_hidden_during_a_question(played):
    gm = played("set ada.dice table\nstart\nadd Assassin\nattack gunman\nset assassin.hidden on")
    assert gm.question and "Assassin" not in str(told(gm))


def test_revealing_the_wrong_fighter_can_be_put_right(played):
    slip = "add Imp hidden=on\nstart\nset imp.hidden off\ncondition imp prone\nset imp.hidden on"
    assert_alike(played("add Imp hidden=on\nstart"), played(slip))


def test_a_newcomer_who_is_renamed_always_had_that_name(played):
    disguised = played("start\nadd Doppelganger\ncondition dop drunk\nset dop.name Innkeeper")
    assert_alike(played("start\nadd Innkeeper\ncondition inn drunk"), disguised)


@pytest.mark.parametrize("seen", ["end", "attack assassin"])
@pytest.mark.parametrize("then", ["note hidden", "remove assassin", "set assassin.name Shadow"])
def test_what_players_have_seen_stays(played, seen, then):
    gm = played(f"start\nadd Assassin side=cult\n{seen}")
    before = told(gm)
    gm.do(f"set assassin.hidden on\ncondition assassin masked\n{then}")
    assert told(gm) == before
    assert all("Assassin joins cult" in text for text in all_that_players_get(gm).values())


def test_what_was_secret_stays_so_when_they_are_revealed(played):
    gm = played("add Imp hidden=on\ncondition imp winged\nstart\nend\nset imp.hidden off")
    assert "Imp" not in str(told(gm))


@pytest.mark.parametrize("name", ["Gun", "cult", "blue", "Gunman's"])
def test_a_hidden_name_within_another_word_silences_nobody(played, name):
    death = "add Thug side=cult\nremove thug\nstart\nset gunman.status dead"
    secret = played(
        f'add "{name}" side=blue\nset "{name}".hidden on\nset "{name}".status dead\n{death}'
    )
    assert_alike(played(death), secret)
    assert "Gunman is now dead" in all_that_players_get(secret)["md"]


def test_names_are_read_as_whole_words_and_the_longest_wins():
    names = Names({"a": "Guard", "b": "Guard 1", "c": "Guard 10", "d": "(Imp)", "e": "武蔵"})
    assert names.named_in("Guard 10 hits Guard 1's shield") == {"c": "Guard 10", "b": "Guard 1"}
    assert names.named_in("Guard 12, Guards, 武蔵 and (Imp)").keys() == {"a", "e", "d"}
    swapped = names.reworded("Guard 1 hits Guard 10", {"b": "Guard 10", "c": "someone"})
    assert swapped == "Guard 10 hits someone"


def without_ids(gm):
    """The encounter as an older file holds it."""
    history, encoded = gm.table.encounter.history, []
    for step in map(json.loads, history.encoded):
        for entry in step["log"]:
            for key in ("names", "joins", "public_when"):
                entry.pop(key, None)
        encoded.append(json.dumps(step, separators=(",", ":")).encode())
    gm.table.encounter = Encounter(gm.table.library, History(encoded, history.place, history.state))
    return gm


@pytest.mark.parametrize("then", ["note hidden", "remove gun", "set gun.name Shadow"])
def test_an_older_file_keeps_a_hidden_newcomer_out(played, then):
    older = without_ids(
        played(f"start\nadd Gun\nset gunman.status dead\nset gun.hidden on\n{then}")
    )
    for text in all_that_players_get(older).values():
        assert "Gun joins" not in text
        assert "Gunman is now dead" in text


def test_an_older_files_feed_names_nobody_who_is_hidden(played):
    older = without_ids(played("start\nend\nset gunman.hidden on"))
    assert "Gunman" not in str(told(older))


@pytest.mark.parametrize("side", ["blue", "cult", "lurkers"])
@pytest.mark.parametrize("adding", ["add Imp {} hidden=on", "add Imp {}\nset imp.hidden on"])
def test_the_hidden_leave_no_gap_in_the_default_places(played, side, adding):
    others = "add Bran side=blue\nadd Thug x2 side=cult\nadd Wolf side=wild"
    secret = played(adding.format(f"side={side}") + "\n" + others)
    assert_alike(played(others), secret)
    assert len(set(places(secret).values())) == 7


def test_those_in_sight_stand_in_a_column_for_each_side(played):
    assert places(played("add Bran side=blue\nadd Wolf side=wild")) == {
        "Ada": (0, 0),
        "Gunman": (8, 0),
        "Bran": (0, 2),
        "Wolf": (16, 0),
    }


def test_nobody_hidden_is_moved_once_the_fight_is_on(played):
    gm = played("add Imp hidden=on side=cult at=8,2\nstart\nadd Thug side=cult")
    assert (places(gm)["Imp"], places(gm)["Thug"]) == ((8, 2), (8, 4))


@pytest.mark.parametrize("guards", [2, 3, 6])
def test_renumbering_leaves_no_trace_of_a_hidden_copy(played, guards):
    secret = played(f"add Guard x{guards}\nset guard1.hidden on\nrenumber guard2 places")
    assert_alike(played(f"add Guard x{guards - 1}"), secret)
    assert secret.get(f"guard{guards}.hidden")


def test_renumbering_moves_nobody_unless_asked(played):
    gm = played("add Guard x3 at=5,0\nset guard2.hidden on\nrenumber guard1")
    assert [gm.get(f"guard{number}.at") for number in (1, 2, 3)] == [[5, 0], [5, 2], [5, 1]]
    assert "gap" in gm.refused("renumber guard1").message
    assert "not a numbered copy" in gm.refused("renumber ada").message


def test_private_steps_are_decoded_once_however_often_the_log_is_read(played, monkeypatch):
    gm = played("note one\nnote two\nnote three\n")
    history, read = gm.table.encounter.history, []
    step, before = history.step, told(gm)
    monkeypatch.setattr(history, "step", lambda step_id: read.append(step_id) or step(step_id))
    assert told(gm) == before == ["The rules are Janus", "Ada joins blue", "Gunman joins cult"]
    assert [step(each).command.split()[0] for each in read] == ["add", "add", "system"]
