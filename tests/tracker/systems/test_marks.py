"""What `why` and the manual mark as the book's holds no number that `numbers` marks as ours."""

from collections.abc import Mapping

import pytest

from tests.support.gm import GameMaster
from tracker import systems
from tracker.engine.dice.sums import BOOK, HOUSE, Sum
from tracker.engine.errors import Refusal
from tracker.engine.fight import Fight
from tracker.engine.library import ManualRow
from tracker.engine.rule_numbers.rules import Rules, book, house, settings, with_setting
from tracker.engine.rule_numbers.terms import added, source_of, taken_off
from tracker.table import Table


class Row(Rules):
    harm: int


class Aim(Rules):
    near: int = book("Added when near.")
    dark: int = house("Taken off in the dark.")


class Game(Rules):
    aim: Aim = house("Aiming.")
    printed: dict[str, Row] = book("The book's rows.")
    ours: list[Row] = house("Our rows.")


GAME = Game(aim=Aim(near=2, dark=3), printed={"axe": Row(harm=1)}, ours=[Row(harm=4)])


def test_a_term_has_the_value_and_the_mark_of_its_number():
    assert added("near", GAME.aim, "near") == ("near", 2, BOOK)
    assert taken_off("dark", GAME.aim, "dark") == ("dark", -3, HOUSE)
    assert taken_off("dark", GAME.aim, "dark", when=False).value == 0


def test_one_house_number_among_several_makes_the_mark():
    assert source_of(GAME, "aim.near", "printed.harm") == BOOK
    assert source_of(GAME, "aim.near", "ours.harm") == HOUSE


def test_a_row_alone_does_not_guess_its_mark():
    with pytest.raises(LookupError, match=r"Row\.harm"):
        source_of(GAME.ours[0], "harm")


@pytest.mark.parametrize(("keys", "mark"), [(["aim.near", "printed"], BOOK), (["aim"], HOUSE)])
def test_a_row_of_the_manual_has_the_mark_of_its_numbers(keys, mark):
    row = {"topic": "aim", "rule": "Aiming", "does": "It adds 2.", "numbers": keys}
    assert ManualRow.of(row, settings(GAME)).source == mark


def test_a_row_of_the_manual_cannot_quote_a_number_that_is_gone():
    row = {"topic": "aim", "rule": "Aiming", "does": "It adds 2.", "numbers": ["aim.nea"]}
    with pytest.raises(LookupError, match=r"aim\.nea"):
        ManualRow.of(row, settings(GAME))


def sums_in(values, path=""):
    for name, value in values.items():
        if isinstance(value, Sum):
            yield f"{path}{name}", value
        elif isinstance(value, Mapping):
            yield from sums_in(value, f"{path}{name}.")


def sums_under(fight, rules):
    other = Fight(fight.system, fight.state, rules, fight.library)
    return dict(sums_in({each.name: fight.system.derived(other, each) for each in fight.fighters}))


def with_each_house_number_changed(rules):
    """Rows of catalogues are left out: there are hundreds, and a few share each formula."""
    for setting in settings(rules):
        is_number = type(setting.value) in (int, float)
        if setting.source == HOUSE and is_number and len(setting.path) <= 2:
            try:
                yield setting.key, with_setting(rules, setting, str(setting.value + 1))
            except Refusal:
                continue


@pytest.mark.parametrize("system", systems.names())
def test_a_sum_that_a_house_number_moves_has_a_house_term_that_moves(home, system):
    gm = GameMaster(Table.demo(home, system, 1, False))
    # Load is the share that one sum is of another, and each of those has its own marks.
    gm.attempt("rule encumbrance off")
    before = sums_under(gm.fight, gm.fight.rules)
    for key, rules in with_each_house_number_changed(gm.fight.rules):
        for path, after in sums_under(gm.fight, rules).items():
            moved = [term for term in after.terms if term not in before[path].terms]
            assert not moved or HOUSE in [term.source for term in moved], f"{key} moves {path}"


@pytest.mark.parametrize(
    ("system", "value", "key", "mark"),
    [
        ("wojac", "reach", "frame.leg", HOUSE),
        ("wojac", "jump_height", "movement.jump_height_divisor", HOUSE),
        ("wojac", "lactate_threshold", "metabolism.threshold_divisor", HOUSE),
        ("wojac", "max_torque", "load.torque_factor", BOOK),
        ("wojac-countdown", "lactate_threshold", "metabolism.threshold_divisor", BOOK),
    ],
)
def test_why_and_numbers_give_one_mark(gm, system, value, key, mark):
    gm.do(f"system {system}\nrule encumbrance off\nadd Ada")
    assert gm.do(f"why ada.now.{value}").value["terms"][-1]["source"] == mark
    assert gm.do(f"numbers {key}").lines[0].endswith(f"({mark})")


def test_the_manual_marks_the_followers_25_as_numbers_does(gm):
    rows = gm.do("system wojac\nrules following").value
    assert [row["source"] for row in rows if "25 lower" in row["does"]] == [HOUSE]
    assert list(gm.do("numbers hitting.followed").lines) == ["hitting.followed = 25 (house)"]
