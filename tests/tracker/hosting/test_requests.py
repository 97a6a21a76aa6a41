"""Stale and repeated requests, the approval queue, pointing and proposals."""

import pytest

from tests.support.hosting import DUEL, VOTE, Hosted
from tracker.hosting import limits


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


@pytest.fixture
def approving(duel):
    duel.gm.do("seats approve on")
    return duel


def states(hosted, player):
    return [each["state"] for each in hosted.look(player)["requests"]]


def test_a_repeated_request_acts_once_despite_a_restart_and_an_undo(duel):
    steps = duel.steps
    duel.do("Ada", "move 0,-1", request="the-same")
    duel.restart()
    duel.do("Ada", "move 0,-1", request="the-same")
    assert duel.steps == steps + 1
    duel.gm.do("undo")
    duel.do("Ada", "move 0,-1", request="the-same")
    assert duel.steps == steps


def test_an_action_for_an_earlier_turn_is_stale(duel):
    seen = duel.look("Ada")["revision"]
    duel.gm.do("end\nend\nend")
    assert duel.gm.fight.active.name == "Ada"
    assert duel.refused("Ada", "attack Orc", seen=seen)["stale"]
    assert duel.refused("Ada", "attack Orc", seen="nonsense")["stale"]


def test_a_secret_step_makes_nothing_stale(duel):
    seen = duel.look("Ada")["revision"]
    duel.gm.do("note an ambush\nadd Lurker hidden=on at=9,9\nset Orc.hp 400")
    assert duel.look("Ada")["revision"] == seen
    duel.do("Ada", "attack Orc", seen=seen)


def test_an_answer_never_lands_on_the_same_question_put_again(duel):
    duel.gm.do("set Ada.dice table\nattack Orc")
    first = duel.look("Ada")
    duel.gm.do("answer 6")
    while duel.gm.question or duel.gm.fight.active.name != "Ada":
        duel.gm.do("answer auto" if duel.gm.question else "end")
    duel.gm.do("attack Orc")
    assert duel.look("Ada")["question"] == first["question"]
    assert duel.refused("Ada", "answer 90", seen=first["revision"])["stale"]


def test_declarations_made_at_once_all_count_but_not_in_the_next_round(home):
    vote = Hosted.of(home, VOTE)
    assert vote.window.waited_for() == ["Ada", "Bran"]
    seen = {player: vote.look(player)["revision"] for player in ("Ada", "Bran")}
    vote.do("Bran", "declare Bran pass", seen=seen["Bran"])
    assert [each["awaited"] for each in vote.look("Ada")["seats"]] == [True, False]
    vote.do("Ada", "declare Ada pass", seen=seen["Ada"])
    assert vote.window.waited_for() == []
    vote.gm.do("declare Orc pass\nreveal")
    assert vote.refused("Ada", "declare Ada pass", seen=seen["Ada"])["stale"]


def test_a_held_action_outlasts_the_host_and_is_done_once(approving):
    steps = approving.steps
    assert approving.do("Ada", "move 0,-1", request="the-same")["held"]
    approving.restart()
    assert approving.do("Ada", "move 0,-1", request="the-same")["held"]
    approval = approving.window.approval
    (request,) = approval.waiting()
    assert (approving.steps, states(approving, "Bran")) == (steps, [])
    assert approval.allow(request).refusal is None
    assert "no longer" in approval.allow(request).refusal.message
    assert (approving.steps, approving.gm.get("Ada.y")) == (steps + 1, -1)
    assert states(approving, "Ada") == ["allowed"]


def test_the_gm_changes_or_refuses_an_action(approving):
    approval = approving.window.approval
    approving.do("Ada", "move 0,-2")
    approval.refuse(approval.waiting()[0], "The floor is ice")
    assert approving.look("Ada")["requests"][0]["answer"] == "The floor is ice"
    approving.do("Ada", "move 0,-2")
    assert approval.change(approval.waiting()[0], "mov 0,-1").refusal.code == "syntax"
    assert approval.change(approval.waiting()[0], "move 0,-1").refusal is None
    assert (approving.gm.get("Ada.y"), states(approving, "Ada")) == (-1, ["refused", "changed"])


def test_a_held_action_lapses_with_its_turn_or_for_the_players_next(approving):
    approving.do("Ada", "move 0,-1")
    approving.do("Ada", "attack Orc")
    assert [each.shown for each in approving.window.approval.waiting()] == ["attack Orc"]
    approving.gm.do("end")
    assert states(approving, "Ada") == ["lapsed", "lapsed"]


def test_ending_a_turn_needs_no_approval_but_never_throws_away_a_held_action(approving):
    approval = approving.window.approval
    approving.do("Ada", "propose I whistle")
    approving.do("Ada", "move 0,-1")
    error = approving.refused("Ada", "end")["error"]
    assert error == "The GM has yet to answer: move 1 m north, next to Orc"
    approval.allow(approval.waiting()[1])
    assert not approving.do("Ada", "end")["held"]
    assert approving.gm.fight.active.name == "Bran"


def test_a_seat_is_told_of_an_undo_only_if_it_saw_the_step(duel):
    def after(command):
        duel.gm.do(command)
        return duel.look("Ada")["was_undone"]

    commands = ["add Lurker hidden=on at=9,9", "undo", "end", "undo", "note a trap", "end"]
    assert [after(each) for each in commands] == [False, False, False, True, True, False]


def test_the_gm_is_told_in_whose_turn_a_step_was_undone(duel):
    duel.do("Ada", "end")
    run = duel.gm.table.run
    assert run("undo").lines == ["Undone: end (Ada's turn)"]
    assert run("redo").lines == ["Redone: end (Ada's turn)"]
    duel.gm.do("note a trap")
    assert run("undo").lines == ["Undone: note a trap"]


def test_what_could_not_be_done_never_reaches_the_gm(approving):
    approving.refused("Bran", "attack Orc")
    approving.refused("Ada", "attack Ada")
    assert approving.window.approval.waiting() == []


def test_a_held_declaration_is_not_spelt_out_on_the_gms_screen(home):
    vote = Hosted.of(home, VOTE)
    vote.gm.do("seats approve on")
    vote.do("Ada", "declare Ada hand Orc")
    assert [each.shown for each in vote.window.approval.waiting()] == ["declare in secret"]
    assert vote.look("Ada")["requests"][0]["words"] == "declare hand at Orc in secret"


def test_a_request_is_worded_with_the_names_and_fighters_that_its_reader_knows(approving):
    approving.gm.do("set Orc.alias Brute\nadd Lurker hidden=on at=3,-4\nseat Ann Ada")
    for line in ("move 3,-4", "order Ada attack Brute"):
        approving.do("Ann", line)
    assert [each["words"] for each in approving.look("Ann")["requests"]] == [
        "move 5 m north-east",
        "keep attacking Brute",
    ]
    assert [each.shown for each in approving.window.approval.waiting()] == [
        "move 5 m north-east, next to Lurker (as Ada)",
        "keep attacking Orc (as Ada)",
    ]


def test_proposals_are_for_the_gm_alone_and_limited(duel):
    assert duel.refused("Bran", "propose \x1b[2J")["code"] == "syntax"
    for _ in range(limits.REQUESTS_WAITING):
        duel.do("Bran", "propose I swing from the <b>rope</b>")
    assert "yet to answer" in duel.refused("Bran", "propose more")["error"]
    assert duel.window.approval.waiting()[0].shown == "I swing from the <b>rope</b>"
    assert "rope" not in repr([duel.look("Ada"), duel.look(None)])


def test_pointing_is_seen_by_all_and_is_no_step(duel):
    steps = duel.steps
    duel.do("Bran", "point 3,4")
    assert duel.look(None)["view"]["board"]["markers"][-1]["at"] == [3, 4]
    duel.do("Bran", "point off")
    assert (duel.look("Ada")["view"]["board"]["markers"], duel.steps) == ([], steps)
