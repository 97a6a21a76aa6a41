"""What a seat is shown and offered. That it learns no secret is for the paired fights."""

import re

import pytest

from tests.support.gm import GameMaster
from tests.support.seats import all_that_a_seat_gets, every_choice, seat
from tracker import systems
from tracker.engine.language.words import quote, split_line
from tracker.engine.views.board import LiveView
from tracker.engine.views.choices_by_viewer import (
    choices_for,
    open_commands,
    question_for,
    suggestion_for,
)
from tracker.engine.views.forms import CommandForm
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.hosting.request_words import Action
from tracker.table import Table

every_system = pytest.mark.parametrize("system", systems.names())


def on_a_players_turn(home, system):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    while gm.question or not gm.fight.decider.player:
        gm.do(f"answer {gm.question.default}" if gm.question else "auto")
    return gm


def commands_offered(gm, viewer):
    for choice in every_choice(choices_for(gm.fight, viewer)):
        if isinstance(choice.does, str | CommandForm):
            yield getattr(choice.does, "start", choice.does)


def sheets(gm, viewer):
    view = LiveView(gm.fight, viewer)
    return {each.name: repr(view.detail(each.id).sheet or "") for each in view.board.tokens}


@every_system
def test_a_seat_is_offered_its_own_actions_with_no_rulings_or_odds(home, system):
    gm = on_a_players_turn(home, system)
    name = gm.fight.decider.name
    viewer = seat(gm, name)
    choices = choices_for(gm.fight, viewer)
    assert {"attack", "act"} & {each.id for each in choices}
    assert not [each for each in every_choice(choices) if each.odds or "%" in each.detail]
    assert "%" not in suggestion_for(gm.fight, viewer).label_and_odds
    for command in commands_offered(gm, viewer):
        is_open = gm.fight.system.vocabulary.find(split_line(command)).name in open_commands(
            gm.fight
        )
        assert is_open or command.startswith(f"set {quote(name)}."), command
    words = gm.table.complete("", viewer).words
    assert "end" in words
    assert not {"odds", "hurt", "undo", "add"} & set(words)


@every_system
def test_a_seat_is_offered_nothing_for_anyone_else(home, system):
    gm = on_a_players_turn(home, system)
    other = next(each for each in gm.fight.fighters if each is not gm.fight.decider)
    viewer = seat(gm, other.name)
    assert [each for each in commands_offered(gm, viewer) if quote(other.name) not in each] == []
    assert choices_for(gm.fight, PLAYERS) == []
    assert suggestion_for(gm.fight, PLAYERS) is None
    assert gm.table.complete("", PLAYERS).words == []


@every_system
def test_a_hidden_player_is_seen_from_their_own_seat_alone(home, system):
    gm = on_a_players_turn(home, system)
    name = gm.fight.decider.name
    other = next(each.name for each in gm.fight.fighters if each.name != name)
    gm.do(f"set {quote(name)}.hidden on")
    assert sheets(gm, seat(gm, name))[name] != "''"
    assert {"attack", "act"} & {each.id for each in choices_for(gm.fight, seat(gm, name))}
    assert name not in repr(all_that_a_seat_gets(gm, other))


@every_system
def test_in_a_fight_between_players_the_other_side_is_closed(home, system):
    gm = on_a_players_turn(home, system)
    name, rival = gm.fight.decider.name, gm.fight.foes_of(gm.fight.decider)[0].name
    gm.do(f"set {quote(rival)}.player on")
    assert sheets(gm, PLAYERS)[rival] != "''"
    assert sheets(gm, seat(gm, name))[rival] == "''"
    assert sheets(gm, seat(gm, rival))[name] == "''"


def test_a_declaration_is_shown_to_its_own_seat_alone(gm):
    gm.do("system wem3\nadd Ada player=on hand=2\nadd Bran player=on\nadd Cole\nstart")
    gm.do("declare Ada hand Cole")
    assert "Declared: hand at Cole" in sheets(gm, seat(gm, "Ada"))["Ada"]
    assert "Declared" not in sheets(gm, seat(gm, "Bran"))["Ada"]
    for viewer, is_told in ((seat(gm, "Ada"), True), (seat(gm, "Bran"), False), (GM, False)):
        assert ("hand at Cole" in repr(LiveView(gm.fight, viewer).board.pending)) is is_told


def test_a_seats_strikes_come_in_a_sensible_order_that_no_foes_numbers_change(home):
    def answers(numbers):
        gm = GameMaster(Table(home, seed=1))
        gm.do("add Ada side=blue player=yes motor=150 at=0,0")
        gm.do(f"add Far side=red motor=20 wields=dagger at=0,2.5 {numbers}")
        gm.do("set *.auto_pcr 0\nset *.lunges never\nstart\nend\nmove 0,0.3")
        seen = question_for(gm.fight, gm.question, seat(gm, "Ada"))
        return [[each.word for each in asked.options] for asked in (gm.question, seen)]

    weak, strong = answers("strength=10 melee=1"), answers("strength=300 melee=200")
    assert weak[0] != strong[0] and weak[1] == strong[1]
    assert (weak[1][:3], weak[1][-1]) == (["yes", "no", "punch head"], "disarm")


def test_a_seats_defences_run_from_escaping_the_blow_to_taking_it(gm):
    gm.do("system gezo\nadd Bo side=red speed=20 strength=30 attack_speed=58 at=1,0")
    gm.do("add Al side=blue player=on speed=10 reflex=50 defence=ask at=0,0\nstart\nattack Al")
    words = [each.word for each in question_for(gm.fight, gm.question, seat(gm, "Al")).options]
    assert words.index("graze") < words.index("block") < words.index("take")


def test_a_seats_free_shots_begin_with_its_best_skill(gm):
    gm.do("system wem3\nadd Ada player=on throw=5")
    ada = gm.fight.fighters[0]
    assert gm.fight.system.views.usual_answers(gm.fight, ada)[0] == "throw"


def test_the_legend_leaves_out_what_players_are_never_shown(gm):
    gm.do("system janus")
    assert "boxes dealt" in LiveView(gm.fight, GM).board.legend.values()
    assert "boxes dealt" not in LiveView(gm.fight, PLAYERS).board.legend.values()


@every_system
def test_all_that_a_seat_is_offered_can_be_put_in_words(home, system):
    gm = on_a_players_turn(home, system)
    for command in (each for each in gm.fight.system.vocabulary if each.open_to):
        assert set(re.findall(r"{(\w+)}", command.wording)) <= {e.name for e in command.arguments}
    for choice in every_choice(choices_for(gm.fight, seat(gm, gm.fight.decider.name))):
        if isinstance(choice.does, str) and not choice.refusal:
            action = Action(gm.table.resolve(split_line(choice.does)), gm.fight)
            assert not re.search(r"\d,\d|[=_…{}\[(]|True", action.in_words(tells_secrets=True))


def test_a_trap_is_shown_to_its_own_seat_alone(gm):
    gm.do("system gezo\nadd Ada player=on lead=on\nadd Bran player=on\nadd Cole")
    gm.do("technique Ada Snare tags=trap physical=5 power=strength\nstart\nuse Snare")
    assert "Snare is set" in sheets(gm, seat(gm, "Ada"))["Ada"]
    assert "Snare" not in repr(all_that_a_seat_gets(gm, "Bran"))


def test_a_roll_is_put_to_its_own_seat_without_what_it_needs(gm):
    gm.do(
        "system mud-open\nadd Ada player=on dice=table at=0,0\nadd Cole at=1,0\nset Cole.dice auto"
    )
    gm.do("start")
    while gm.question or gm.fight.active.name != "Ada":
        gm.do("answer auto" if gm.question else "end")
    gm.do("attack Cole")
    own, other = (question_for(gm.fight, gm.question, seat(gm, each)) for each in ("Ada", "Cole"))
    assert "needs" in gm.question.text
    assert own.text == gm.question.text.partition("; needs")[0]
    assert (own.options, own.throw) == (gm.question.options, gm.question.throw)
    assert (other.text, other.options, other.throw) == ("Ada rolls dice", [], None)
