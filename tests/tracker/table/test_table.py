"""A line is resolved once, and the table is the one way to change an encounter."""

import pytest

from tracker.engine.language.words import split_line
from tracker.table import Table


@pytest.fixture
def table(home):
    """On branch 2 after Ada and Cora. The main line has Ada and Bran."""
    table = Table.open(home, "Gate", create=True)
    for line in ("system mud-open", "add Ada", "add Bran", "undo", "add Cora"):
        assert table.run(line).refusal is None
    return table


def names(table):
    return [each.name for each in table.fight.fighters]


@pytest.mark.parametrize(
    ("line", "name", "arguments", "scope", "forced"),
    [
        ("save as Old Gate", "save as", ["Old", "Gate"], "table", False),
        ("Branch NAME x=y", "branch name", ["x=y"], "encounter", False),
        ("remove Ada", "remove", ["Ada"], "fight", False),
        ("FORCE remove Ada", "remove", ["Ada"], "fight", True),
        ("force", "force", [], "fight", False),
    ],
)
def test_a_line_is_resolved(table, line, name, arguments, scope, forced):
    call = table.resolve(split_line(line))
    assert (call.command.name, call.scope, call.forced) == (name, scope, forced)
    assert [word.text for word in call.arguments] == arguments
    assert call.line == line


def test_a_line_is_resolved_in_the_game_that_another_window_chose(home):
    table = Table.open(home, "Gate", create=True)
    wojac = table.resolve(split_line("attack")).command
    Table.open(home, "Gate").run("system mud-open")
    assert "has not started" in table.run("attack").refusal.message
    assert table.resolve(split_line("attack")).command != wojac


def test_goto_takes_a_branch(table):
    assert table.run("goto 3 branch=1").lines == ["At step 3 of 3"]
    assert names(table) == ["Ada", "Bran"]
    assert "no branch 3" in table.run("goto 1 branch=3").refusal.message


def test_a_branch_is_renamed_from_another(table):
    assert table.run("branch rename 1 With Bran").lines == ["Branch 1 is now With Bran"]
    listed = [(each["name"], each["current"]) for each in table.run("branch").value]
    assert listed == [("With Bran", False), ("branch 2", True)]
    assert table.run("branch rename 2 with bran").refusal.code == "name"


def test_commands_run_together_are_all_or_none(table, home):
    reply = table.run_together(["goto 3 branch=1", "amend drop 9"], seen=table.encounter)
    assert reply.refusal.code == "value"
    assert names(table) == names(Table.open(home, "Gate")) == ["Ada", "Cora"]


def test_commands_meant_for_an_older_state_are_refused(table, home):
    seen = table.encounter
    Table.open(home, "Gate").run("add Dara")
    table.follow()
    assert table.run_together(["undo"], seen).refusal.code == "storage"
    assert names(table) == ["Ada", "Cora", "Dara"]


def test_an_amendment_is_told_in_parts(table):
    table.run("remove Ada")
    table.run("add Dara")
    reply = table.run("amend drop 2")
    assert [each.kind for each in reply.remarks[:3]] == ["plain", "stopped", "advice"]
    assert (reply.remarks[-1].kind, reply.remarks[-1].step) == ("was", 2)
