"""The rulebook that `B` opens."""

from tests.support.screen import playing
from tracker.table import Table


async def test_a_rule_is_shown_with_the_books_heading_and_no_line_number(home):
    async with playing(Table.demo(home, "janus", seed=1, saved=False)) as player:
        await player.press("B", *"boxcars", "enter")
        assert "book · see 2s and 12s" in player.text
        assert "line 24" not in player.text
