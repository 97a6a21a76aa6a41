"""Renewing a condition, and orders that lose their point."""

import pytest


def test_a_secret_condition_stays_secret_when_it_is_renewed(gm):
    gm.do("condition ada poisoned secret")
    (entry,) = gm.do("condition ada poisoned for=1h").log
    assert entry.public is None
    assert "stays secret" in entry.text
    assert gm.fight.fighters[0].condition("poisoned").secret


def test_a_secret_condition_that_was_cleared_can_be_given_openly(gm):
    gm.do("condition ada poisoned secret\nclear ada poisoned")
    assert gm.do("condition ada poisoned").log[0].public == "Ada is poisoned"


@pytest.mark.parametrize(
    ("first", "remark"),
    [
        ("for=2d", ", in place of one that had 2d left"),
        ("", ", in place of one that had no end"),
        ("for=10m", ""),
    ],
)
def test_a_condition_that_cuts_a_longer_one_short_says_so(gm, first, remark):
    gm.do(f"condition ada cursed {first}")
    (entry,) = gm.do("condition ada cursed for=1h").log
    assert entry.text == f"Ada is cursed for 1h{remark}"


def test_an_order_against_someone_who_was_an_ally_all_along_stands(gm):
    gm.do("set *.side party\nadd Cy\norder ada attack bran")
    gm.do("set bran.side party\nset cy.side party")
    assert gm.fight.fighters[0].orders.kind == "attack"
