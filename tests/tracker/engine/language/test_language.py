"""What can be typed, and what is said about what cannot."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.gm import GameMaster
from tracker import systems
from tracker.engine.language.words import quote, split_line
from tracker.engine.text import printable
from tracker.table import Table


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add  Ada # a comment", ["add", "Ada"]),
        ("note no#comment", ["note", "no#comment"]),
        ('add "St. Away" side="the #1 side"', ["add", "St. Away", "side=the #1 side"]),
        ('add "The ""Rat"""', ["add", 'The "Rat"']),
        ("add D'Arc", ["add", "D'Arc"]),
        ('note ""', ["note", ""]),
    ],
)
def test_words(line, words):
    assert [word.text for word in split_line(line)] == words


@given(st.text().map(printable))
@example('"')
@example("#x")
def test_any_text_survives_quoting(text):
    assert [word.text for word in split_line(quote(text))] == [text]


def test_inside_quotes_dots_stars_and_equals_are_letters(gm):
    gm.do('add "St. A*=y" skill=2\nset "St. A*=y".skill 3')
    assert gm.get('"st. a*=y".skill') == 3
    assert gm.get("*.skill") == {"Ada": 0, "Bran": 0, "St. A*=y": 3}


def test_an_exact_name_wins_over_a_prefix(gm):
    gm.do("add Guard x12\nset guard1.skill 1")
    assert (gm.get("guard1.skill"), gm.get("guard12.skill")) == (1, 0)


def test_a_fighter_may_share_a_name_with_a_path_or_a_command(gm):
    gm.do("add Order skill=2\nadd Secret\ncondition secret prone")
    assert (gm.get("order.skill"), gm.get("order")) == (2, [])
    assert gm.get("secret.conditions") == ["prone"]


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("atack bran", "syntax", 'did you mean "attack"'),
        ("udno", "syntax", 'did you mean "undo"'),
        ("remove", "syntax", "NAME is missing"),
        ("remove ada bran", "syntax", 'Unexpected "bran"'),
        ("remove brna", "name", 'did you mean "Bran"'),
        ("remove z*", "name", "Nobody matches"),
        ('add "Cole', "syntax", "never closed"),
        ("add Old Tom", "syntax", "in quotes"),
        ("add ADA", "name", "already a fighter named"),
        ("add Cole skil=1", "value", 'did you mean "skill"'),
        ("add Cole skill=1 SKILL=2", "syntax", "twice"),
        ("add Cole skill=1.5", "value", 'skill must be a whole number, not "1.5"'),
        ("add Cole skill=99999999999", "value", "within"),
        ("add Cole brace=maybe", "value", "ask or never"),
        ("add Cole at=1", "value", "not a position"),
        ("add Cole at=1e9,0", "value", "not a position"),
        ("add Cole x0", "value", "1 to 1,000"),
        ("add Cole from=vetran", "name", 'did you mean "Veteran"'),
        (f"add {'x' * 61}", "value", "1 to 60"),
        ("add \x1b[31mRed", "syntax", "U+001B"),
        ("set ada.x inf", "value", "finite"),
        ("set ada.name bran", "name", "already a fighter named"),
        ("set ada.now.bonus 3", "name", "worked out"),
        ("set ada.id c9", "name", "Unknown key"),
        ("set ada 3", "syntax", "NAME.KEY"),
        ("get ada.conditions.0", "name", "no item 0"),
        ("get ronud", "name", 'did you mean "round"'),
        ("condition ada prone for=3", "value", "not a duration"),
        ("rest 99999h", "value", "at most a year"),
        ("rule damge 1", "name", 'did you mean "damage"'),
        ("rule damage 0", "value", "must be at least 1"),
        ("end", "rule", "has not started"),
        ("answer yes", "question", "No question is open"),
        ("system toy", "rule", "no fighters"),
        pytest.param("note " + "x" * 10_000, "syntax", "10,000", id="a long line"),
    ],
)
def test_a_refusal_names_the_cause(gm, line, code, cause):
    refusal = gm.refused(line)
    assert (refusal.code, cause in refusal.message) == (code, True), refusal.message


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("att", ["attack"]),
        ("attack ", ["Ada", "Bran"]),
        ("force attack b", ["Bran"]),
        ("branch s", ["switch"]),
        ("add Cole sk", ["skill="]),
        ("add Cole from=v", ["from=Veteran"]),
        ("get ada.now", ["Ada.now.bonus"]),
        ('add "Co', []),
    ],
)
def test_completion(gm, line, words):
    assert gm.table.complete(line).words == words


ODD_WORDS = ["*", "*.hidden", "0", "-1", "1e9", "nan", "1,1", "9999,0", "x2", "1r", "8h", '""', "="]
ODD_WORDS += ["max", "off", "none", "away", "to", "a=b", "..", "٣", "²", "0,0"]


@pytest.mark.parametrize("system", systems.names())
@given(st.data())
def test_any_line_is_refused_or_leaves_a_valid_fight(home, system, data):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    names = [command.name for command in gm.table.commands() if command.name != "share"]
    for _ in range(6):
        line = data.draw(st.sampled_from(["", "", "force "])) + data.draw(st.sampled_from(names))
        for _ in range(data.draw(st.integers(0, 4))):
            offered = gm.table.complete(f"{line} ").words or ODD_WORDS
            words = st.sampled_from(offered) | st.sampled_from(ODD_WORDS) | st.text(max_size=5)
            line += " " * (not line.endswith("=")) + data.draw(words)
        before = gm.table.encounter.memento()
        if refusal := gm.attempt(line).refusal:
            assert printable(refusal.message) == refusal.message
            assert gm.table.encounter.memento() == before
