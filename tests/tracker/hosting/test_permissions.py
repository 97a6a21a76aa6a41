"""A seat can do nothing but play its own fighters."""

from random import Random

import pytest

from tests.support.hosting import DUEL, Hosted
from tests.support.random_play import random_answer, random_choice
from tracker import systems
from tracker.analysis.frozen_view import Freezer
from tracker.engine.language.commands import ACTOR
from tracker.engine.language.words import quote
from tracker.store.sharing.feed import WIDTHS
from tracker.table import Table

every_system = pytest.mark.parametrize("system", systems.names())


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


def demo_on_a_players_turn(home, system):
    table = Table.demo(home, system, seed=1, saved=False)
    while table.question or not table.fight.decider.player:
        playing = "auto" if table.fight.system.has_autopilot else "end"
        table.run(f"answer {table.question.default}" if table.question else playing)
    table.save_as("Demo")
    return Hosted(table)


def line_for(command, name):
    """One that acts for this fighter. Whose turn it is comes before any word is read."""
    if command.open_to in (None, ACTOR):
        return command.name
    words = {"set": f"{name}.status yielded", "move": "1,1", "jump": "1,1", "move to": name}
    words["drop"] = f"Buff {name}"
    if command.open_to == "for_":
        return f"{command.name} {words.get(command.name, '')} for={name}"
    return f"{command.name} {words.get(command.name, name)}"


@every_system
def test_every_declared_command(home, system):
    hosted = demo_on_a_players_turn(home, system)
    gm, player = hosted.gm, hosted.gm.fight.decider
    idle = next(each for each in gm.fight.fighters if each is not player)
    gm.do(f"seat Active {quote(player.name)}\nseat Idle {quote(idle.name)}")
    for command in gm.table.commands():
        line = line_for(command, quote(player.name))
        assert hosted.refused(None, line)["code"] == "rule"
        assert hosted.refused("Active", f"force {line}")["code"] == "rule"
        if command.name == "answer":
            assert hosted.refused("Active", "answer yes")["code"] == "question"
        elif command.open_to is None:
            assert hosted.refused("Active", line)["error"] == f"Only the GM can give {command.name}"
        else:
            reply = hosted.refused("Idle", line)
            assert reply["code"] == "rule", line
            whose = ("It is ",) if command.open_to == ACTOR else ("You do not play", "It is ")
            assert reply["error"].startswith(whose), line
    assert gm.do("seats").value["Active"] == [player.name]


@every_system
def test_whatever_a_seat_is_offered_it_may_do(home, system):
    hosted, random, played = demo_on_a_players_turn(home, system), Random(1), 0
    gm = hosted.gm
    while played < 3 and not gm.fight.decided:
        if not (awaited := hosted.window.waited_for()):
            gm.do(random_answer(gm.question, random) if gm.question else "onward")
            continue
        assert hosted.look(awaited[0])["prompt"] == ("question" if gm.question else "turn")
        seat = hosted.host.view(awaited[0])
        assert hosted.look(awaited[0])["view"] == Freezer(WIDTHS).freeze(seat.live, [])
        if seat.is_asked:
            line = random_answer(seat.question, random)
        else:
            games = [each for each in seat.choices if each.id not in ("point", "orders")]
            line = random_choice(games, random) or seat.suggestion.command
        hosted.do(awaited[0], line, seen=str(seat.revision))
        played += 1
    assert played >= 3


@pytest.mark.parametrize(
    "line",
    [
        "set Ada.hp 900",
        "set Ada.dice table",
        "set Ada.side foes",
        "set Ada.hidden on",
        "set Ada.status dead",
        "set Bran.status yielded",
        "set Orc.status fleeing",
        "order * hold",
        "order Orc hold",
    ],
)
def test_what_is_not_a_players_to_set(duel, line):
    assert duel.refused("Ada", line)["code"] == "rule"


def test_nobody_gets_up_by_saying_so(duel):
    duel.do("Ada", "set ada.status yielded")
    assert duel.refused("Ada", "set ada.status active")["code"] == "rule"


def test_a_ruling_within_an_open_command_is_the_gms(home):
    hosted = Hosted.of(home, "system janus\nadd Ada player=on\nadd Orc\nstart")
    assert hosted.refused("Ada", "attack Orc BONUS=9")["error"] == "Only the GM can give bonus"


def test_a_foe_is_attacked_by_the_name_that_players_know(duel):
    duel.gm.do('set Orc.alias "Hooded man"\nadd Hood hidden=on at=-1,0')
    assert duel.refused("Ada", "attack Orc")["code"] == "name"
    assert "Hooded man" in duel.do("Ada", "attack hood")["log"][0]
    history = duel.gm.table.encounter.history
    assert history.step(history.place.head).command == "attack Orc"


def test_orders_are_given_while_another_is_asked(duel):
    duel.gm.do("set Ada.dice table")
    duel.do("Ada", "attack Orc")
    seen = duel.look("Ada")["revision"]
    duel.do("Bran", "order Bran attack Orc")
    assert duel.refused("Bran", "answer 50")["error"] == "That question is for Ada"
    assert "you rolled 50" in duel.do("Ada", "answer 50", seen=seen)["log"][0]
    while duel.gm.question:
        duel.do("Ada", "answer auto")
    assert duel.gm.fight.fighters[1].orders.kind == "attack"


def test_a_face_that_the_die_lacks_is_refused_with_its_cause(duel):
    duel.gm.do("set Ada.dice table")
    duel.do("Ada", "attack Orc")
    reply = duel.refused("Ada", "answer 101")
    assert (reply["code"], "101" in reply["error"]) == ("value", True)


def test_a_seat_may_play_several_and_one_that_is_no_player_character(duel):
    duel.gm.do("seat Ann Ada Orc")
    duel.do("Ann", "end")
    duel.do("Bran", "end")
    assert duel.look("Ann")["prompt"] == "turn"
    duel.do("Ann", "attack Ada")
    assert duel.look("Ada")["own"] == []
