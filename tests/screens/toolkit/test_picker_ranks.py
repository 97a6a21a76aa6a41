"""Which rows of a list come before a name that was typed."""

import pytest

from screens.toolkit.modes.picker import LOOSEST_MATCH, Item, rank_of

ROSTER = Item("open the roster…", list, "to make or change a sheet")


@pytest.mark.parametrize("name", ["ash", "orc", "tom"])
def test_a_name_that_only_spans_two_words_of_a_detail_is_no_close_match(name):
    assert rank_of(ROSTER, [name]) >= LOOSEST_MATCH


def test_the_starts_of_its_words_are():
    assert rank_of(ROSTER, ["change", "sh"]) < LOOSEST_MATCH
