"""Steps, diffs and branches."""

import json

from hypothesis import given
from hypothesis import strategies as st

from tracker.engine.history.diff import apply, diff, one_way, revert
from tracker.engine.history.steps import History

keys = st.sampled_from("abc")
values = st.recursive(
    st.none() | st.integers(0, 3) | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner),
    max_leaves=8,
)
snapshots = st.dictionaries(keys, values)


@given(snapshots, snapshots)
def test_a_diff_runs_both_ways_and_changes_neither_end(before, after):
    frozen = json.dumps([before, after])
    changes = json.loads(json.dumps(diff(before, after)))
    assert apply(before, changes) == after
    assert apply(before, one_way(changes)) == after
    assert revert(after, changes) == before
    assert json.dumps([before, after]) == frozen


def test_a_change_to_one_object_in_a_list_repeats_nothing_else():
    was = [{"pcr": 1, "left": 9}, {"pcr": 2, "left": 4}]
    now = [{"pcr": 1, "left": 9}, {"pcr": 2, "left": 3}, {"pcr": 3}]
    assert diff(was, now) == {"1": {"left": [4, 3]}, "2": [{"pcr": 3}]}


def test_undoing_a_removal_puts_the_fighter_back_in_place(gm):
    gm.do("add Cole\nremove ada\nundo")
    assert gm.get("combatants") == ["Ada", "Bran", "Cole"]


def test_redo_follows_the_line_last_visited(gm):
    gm.do("note first\nundo\nnote second\nundo\nredo")
    assert gm.get("notes") == ["second"]
    gm.do("branch switch main\nundo\nredo")
    assert gm.get("notes") == ["first"]
    gm.refused("redo")


def test_branches_are_named_listed_and_switched(gm):
    gm.do("note first\nnote more\ngoto 2\nnote second\nbranch name What if")
    assert gm.do("branch").value == [
        {"name": "main", "steps": 4, "current": False},
        {"name": "What if", "steps": 3, "current": True},
    ]
    gm.refused("branch name MAIN")
    gm.do("branch switch 1")
    assert (gm.get("notes"), gm.get("step")) == (["first", "more"], 4)
    gm.do("note last\nbranch switch what")
    assert (gm.get("notes"), gm.get("branches")) == (["second"], 2)


def test_history_is_facts_and_runs_no_rule(gm, monkeypatch):
    gm.do("start\ndice 6 6\nattack bran\nundo")
    monkeypatch.setattr(gm.fight.system, "adjust", None)
    gm.do("redo")
    assert gm.get("bran.hits") == 2


def test_a_seek_in_a_long_fight_decodes_no_more_than_the_way_from_a_checkpoint(gm):
    for skill in range(3, 351):
        gm.do(f"set ada.skill {skill}")
    known = gm.table.encounter.history
    history = gm.table.encounter.history = History(known.encoded, known.place, known.state)
    gm.do("goto 230")
    assert gm.get("ada.skill") == 230
    assert len(history._decoded) < 40
    gm.refused("goto 351")


def test_a_checkpoint_serves_a_branch_that_began_with_another_first_step(gm):
    gm.do("goto 0\nadd Cole")
    for depth in range(2, 121):
        gm.do(f"note {depth}")
    gm.do("goto 101")
    assert gm.get("combatants") == ["Cole"]
    assert gm.get("notes")[-1] == "101"


def test_a_house_rule_is_a_step_like_any_other(gm):
    gm.do("rule damage 4\nstart\ndice 6 6\nattack bran")
    assert gm.get("bran.status") == "dead"
    gm.do("undo\nundo\nundo\nstart\ndice 6 6\nattack bran")
    assert gm.get("bran.hits") == 2
