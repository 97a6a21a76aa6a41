"""Actions that stop for an answer."""

import pytest


@pytest.fixture
def asked(gm):
    gm.do("set bran.brace ask\nstart\nattack bran")
    return gm


def test_a_command_and_its_answers_are_one_step(asked):
    before = asked.get("step")
    asked.do("dice 4 4\nanswer yes\nanswer yes")
    assert asked.get("bran.hits") == 3
    assert asked.get("step") == before + 1


def test_other_changes_wait_for_the_answer(asked):
    for line in ("end", "add Cole", "redo", "goto 1", "system toy"):
        assert asked.refused(line).code == "question"


def test_an_aside_is_kept_and_the_question_is_asked_again(asked):
    asked.do("note hello\nset ada.skill 5")
    assert asked.question.key == "brace"
    asked.do("dice 1 1\nanswer no\nanswer no")
    assert asked.get("bran.hits") == 2
    assert asked.get("notes") == ["hello"]


def test_a_free_roll_during_a_question_gives_its_value_and_only_its_own_log(asked):
    reply = asked.do("dice 2 3\nroll 2d6+1")
    assert reply.value == 6
    assert [entry.text for entry in reply.log] == ["The GM rolls 2d6+1: 6"]
    assert asked.do("note x").log[0].text == "Note: x"


def test_an_override_can_settle_the_question(asked):
    asked.do("dice 6 6\nset bran.brace never")
    assert asked.question is None
    assert asked.get("bran.hits") == 2


def test_a_refused_aside_leaves_the_question_open(asked):
    asked.refused("set ada.skill lots")
    assert asked.question.key == "brace"


def test_undo_cancels_the_action_and_its_asides(asked):
    step = asked.get("step")
    asked.do("note hello\nundo")
    assert (asked.question, asked.get("notes"), asked.get("step")) == (None, [], step)


def test_back_keeps_the_dice_already_rolled(asked):
    asked.do("dice 6 5\nanswer yes\nback")
    assert [entry.text for entry in asked.do("answer no").log] == ["Ada rolls 11"]


def test_back_reopens_the_last_answer_of_a_finished_step(asked):
    asked.do("dice 6 5\nanswer yes\nanswer yes\nback")
    assert asked.question.key == "brace"
    assert asked.get("bran.hits") == 4


def test_back_with_no_answer_given_is_refused(asked):
    assert asked.refused("back").code == "question"


@pytest.mark.parametrize("answers", [["3 4"], ["3", "4"], ["=7"], ["3", "= 7"], ["3,4"]])
def test_a_roll_from_the_table(gm, answers):
    gm.do("set ada.player on\nset ada.dice table\nstart\nattack bran")
    assert gm.question.text == "Ada rolls 2d6 to hit; needs 7 or more"
    assert gm.question.public == "Ada rolls 2d6 to hit"
    for answer in answers:
        reply = gm.do(f"answer {answer}")
    assert reply.log[0].text == "Ada rolls 7"


def test_players_are_not_told_the_dice_of_a_non_player(gm):
    gm.do("set ada.dice table\nstart\nattack bran")
    assert gm.question.public == "Ada rolls dice to hit"


@pytest.mark.parametrize("answer", ["7", "0", "1 2 3", "=13", "=x", "many", "²"])
def test_an_impossible_roll_is_refused(gm, answer):
    gm.do("set ada.dice table\nstart\nattack bran")
    assert gm.refused(f"answer {answer}").code == "value"


def test_the_number_needed_follows_an_override(gm):
    gm.do("set ada.dice table\nstart\nattack bran\nset ada.skill 2")
    assert gm.question.text.endswith("needs 5 or more")


def test_a_queued_face_that_the_die_lacks_is_refused_and_can_be_dropped(gm):
    gm.do("start\ndice 9")
    assert "dice clear" in gm.refused("attack bran").message
    gm.do("dice clear\nattack bran")


def test_an_answer_never_lands_on_another_question(asked):
    asked.do("dice 6 6\nanswer yes")
    asked.table.encounter.unfinished.responses[0].key = "another"
    reply = asked.do("answer no")
    assert "no longer fit" in reply.lines[0]
    assert (asked.question.key, asked.get("bran.hits")) == ("brace", 4)


@pytest.mark.parametrize(("answer", "still_open"), [("restart", True), ("cancel", False)])
def test_an_action_begun_under_older_rules_is_not_resumed(asked, answer, still_open):
    asked.fight.system.version = 2
    assert asked.question.key == "rules"
    asked.refused("answer yes")
    asked.refused("note x")
    asked.do(f"answer {answer}")
    assert (asked.question is not None and asked.question.key == "brace") == still_open
