"""Dice as people write them. Each total is worked by hand from the faces."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.engine.dice.notation import read_formula
from tracker.engine.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2D6 - d4 + 3 -1", "6 5 2", 11),
        ("1 0d2", "1 1 1 1 1 2 2 2 2 2", 15),
        ("2d20kh1+5", "3 17", 22),
        ("2d20kl", "3 17", 3),
        ("4d6 kh3", "1 6 2 5", 13),
        ("3d6!", "6 2 3 4", 15),
        ("d6!", "6 6 1", 13),
        ("4dF", "3 3 1 2", 1),
        ("2d%", "42 00", 142),
        ("3d+1", "1 2 3", 7),
        ("2W6", "4 5", 9),
        ("1d6*10", "4", 40),
        ("2+3*d6", "4", 14),
        ("(2+3)*d6", "4", 20),
        ("60 / 1d8", "7", 8),
        ("-(d6+1)/2", "2", -2),
        ("(((1d6)))", "3", 3),
        ("d8[fire]+2[cold]", "5", 7),
    ],
)
def test_a_roll_comes_to_its_total(gm, typed, faces, total):
    assert gm.do(f"dice {faces}\nroll {typed}").value == total
    assert gm.get("dice_left") == 0


def test_a_bare_number_is_itself(gm):
    assert gm.do("roll 12").value == 12


def test_words_after_the_dice_are_a_label(gm):
    (entry,) = gm.do("dice 11\nroll d20 + 2 dexterity save 2").log
    assert entry.text == "The GM rolls d20+2 for dexterity save 2: 13"
    assert [(term.label, term.value) for term in entry.sums[0].terms] == [
        ("d20: 11", 11),
        ("added", 2),
    ]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("1d1!", "for ever"),
        ("1d20rr<21", "rerolling (rr)"),
        ("1d6rol1", "(ro)"),
        ("1d6ra1", "(ra)"),
        ("1d2e2", "(e)"),
        ("10d6mi2", "(mi)"),
        ("10d6ma5", "(ma)"),
        ("10d6k1k2", "(k)"),
        ("4d6 dl1", "(dl)"),
        ("(10d6kh5)kl2", "(kl)"),
        ("(1d4, 2+2)kh1", "commas"),
        ("60 // 1d6", "(//)"),
        ("1d% % 10", "remainder"),
        ("5d10>7", "successes"),
        ("d20 advantage", "2d20kh1"),
        ("2d6kh3", "3 cannot be kept"),
        ("(2d6", "left open"),
        ("d6/0", "divides by 0"),
        ("999999999*999999999", "at most"),
        ("(" * 30 + "1" + ")" * 30, "20 deep"),
    ],
)
def test_the_rest_is_refused_by_name(gm, typed, named):
    assert named in gm.refused(f"roll {typed}").message


@pytest.mark.parametrize(
    "text", ["", "d", "0d6", "d1", "6d0", "1001d6", "600d6+600d6", "2d6+", "2d6 d4", "d20 + str"]
)
def test_a_bad_formula_is_refused(text):
    with pytest.raises(Refusal):
        read_formula(text)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text("0126dDwFkhl%!+-*/() []x²٣", max_size=14))
def test_any_text_is_read_or_refused(text):
    try:
        formula = read_formula(text)
    except Refusal as refusal:
        assert refusal.code == "value"
    else:
        assert formula.sum.parts
