import pytest

from tests.support.gm import GameMaster
from tracker import systems
from tracker.table import Table


def commands(gm):
    history = gm.table.encounter.history
    return [history.step(each).command for each in history.line()[1:]]


def test_a_die_is_changed_and_the_later_steps_keep_their_dice(duel):
    history = duel.table.encounter.history
    original, state = list(history.encoded), history.state
    reply = duel.do("amend die 4 1 1 1")
    assert reply.value == {"applied": 5, "left": 0}
    assert (duel.get("bran.hits"), duel.get("bran.status"), duel.get("ada.hits")) == (
        2,
        "active",
        2,
    )
    assert "Bran: status dead → active, Hits 0 → 2" in reply.lines
    assert reply.lines[-2:] == ["Step 9 was: Bran dies", "Step 9 was: Victory to blue"]
    assert history.encoded[: len(original)] == original
    duel.do("branch switch main")
    assert history.state == state


def test_a_changed_command_keeps_its_roll(toy):
    toy.do("add Cole side=red\nstart\ndice 6 6 1 1\nattack Bran\nattack Ada")
    toy.do("amend 5 attack Cole")
    assert (toy.get("bran.hits"), toy.get("cole.hits"), toy.get("branches")) == (4, 2, 2)
    assert commands(toy)[-2:] == ["attack Cole", "attack Ada"]


def test_it_stops_where_the_turn_is_someone_elses_and_can_go_on(duel):
    reply = duel.do("amend drop 4")
    assert reply.value == {"applied": 0, "left": 5}
    assert "Stopped at step 5 (attack Ada): it is now Ada's turn" in reply.lines
    assert "To go on without it: amend resume 1 6" in reply.lines
    duel.do("end")
    assert duel.do("amend resume 1 5").value == {"applied": 5, "left": 0}
    assert (duel.get("bran.hits"), duel.get("ada.hits")) == (2, 2)


def test_it_stops_at_a_command_that_is_now_refused(duel):
    reply = duel.do("amend 2 add Cole side=red")
    assert reply.value == {"applied": 1, "left": 6}
    assert 'Unknown fighter "Bran"' in reply.lines[1]
    assert commands(duel)[1:] == ["add Cole side=red", "start"]


def test_it_never_answers_a_new_question_for_anyone(duel):
    reply = duel.do("amend 2 add Bran side=red brace=ask")
    assert "it now asks something new: Bran may brace" in reply.lines[1]
    assert (duel.question, duel.get("step")) == (None, 3)


def test_it_never_invents_a_die_for_a_later_step(toy):
    toy.do("set ada.dice table\nstart\nattack Bran\nanswer 6 6")
    reply = toy.do("amend drop 3")
    assert "it needs a blow roll that was never made" in reply.lines[1]
    assert toy.get("bran.hits") == 4


def test_dice_from_the_table_and_asides_are_played_back(toy):
    toy.do("set *.dice table\nstart\nattack Bran\nanswer 1 1")
    toy.do("attack Ada\nset bran.skill 5\nanswer 1\nanswer 1")
    assert toy.do("amend die 5 1 =12").value == {"applied": 1, "left": 0}
    assert (toy.get("bran.hits"), toy.get("ada.hits"), toy.get("bran.skill")) == (2, 2, 5)


def test_an_aside_is_never_dropped_in_silence(toy):
    toy.do("set bran.brace ask\nstart\ndice 1 1\nattack Bran\nnote wait\nanswer yes")
    assert '"note wait" was given during a question' in toy.do("amend drop 3").lines[1]


def test_an_answer_is_changed(toy):
    toy.do("set bran.brace ask\nstart\ndice 6 6\nattack Bran\nanswer yes\nanswer yes\nend")
    assert toy.do("amend show 5").lines == [
        "Step 5: attack Bran",
        "die 1: 6 6 (Ada, blow)",
        "answer 1: yes (Bran, brace)",
        "answer 2: yes (Bran, brace)",
    ]
    assert 'Unknown answer "perhaps"' in toy.refused("amend answer 5 1 perhaps").message
    toy.do("amend answer 5 1 NO")
    assert (toy.get("bran.hits"), toy.get("step")) == (2, 6)


def test_the_amended_step_itself_may_ask(toy):
    toy.do("set bran.brace ask\nstart\ndice 1 1 6 6\nattack Bran\nanswer no\nattack Ada")
    reply = toy.do("amend die 5 1 6 6")
    assert toy.question.key == "brace"
    assert "amend resume 1 6" in reply.lines[1]
    toy.do("answer no\namend resume 1 6")
    assert (toy.get("bran.hits"), toy.get("ada.hits"), toy.get("branches")) == (2, 2, 2)


def test_queued_dice_stay_queued_and_undone_steps_stay_undone(duel):
    duel.do("undo\ndice 3 3\namend die 5 1 6 6")
    assert (duel.get("dice_left"), duel.get("step"), duel.get("ada.status")) == (2, 8, "dead")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("amend 10 end", "has 9 steps"),
        ("amend 4 attack Nobody", "Unknown fighter"),
        ("amend 4 undo", "Unknown command"),
        ("amend die 4 2 1 1", "Step 4 has 1 roll"),
        ("amend die 4 1 7 1", "A d6 cannot show 7"),
        ("amend die 4 1 1 1 1", "one too many"),
        ('amend die 4 1 ""', "Give the faces"),
        ("amend answer 4 1 yes", "has 0 answers"),
        ("amend resume 2 4", "no branch 2"),
        ("amend resume 1 10", "no step 10"),
    ],
)
def test_a_bad_amendment_changes_nothing(duel, line, cause):
    assert cause in duel.refused(line).message


def test_an_open_question_comes_first(toy):
    toy.do("set ada.dice table\nstart\nattack Bran")
    assert toy.refused("amend drop 3").code == "question"


@pytest.mark.parametrize("system", systems.names())
def test_a_harmless_amendment_retells_the_whole_fight(home, system):
    gm = GameMaster(Table.demo(home, system, seed=3, saved=False))
    gm.do("set *.dice table\nnote before")
    depth = gm.get("step")
    while gm.question or (gm.get("step") < depth + 15 and not gm.fight.decided):
        gm.play_on()
    state = gm.fight.state
    assert gm.do(f"amend {depth} note after").value["left"] == 0
    assert gm.fight.state == state.model_copy(update={"notes": [*state.notes[:-1], "after"]})
