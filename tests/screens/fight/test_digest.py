"""A wound never scrolls away unseen."""

import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table

THUGS = range(1, 10)


@pytest.fixture
def table(home):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        system mud-open
        add Ada side=blue player=yes
        add Thug x9 side=red
        start
    """)
    return table


def hurt_thugs(player):
    card = player.text.partition("What happened")[2]
    return {number for number in THUGS if f"Thug {number} takes" in card}


@pytest.mark.parametrize("turn_the_page", ["down", "pagedown", "space"])
async def test_wounds_that_do_not_fit_are_on_the_next_page_or_the_next_card(table, turn_the_page):
    async with playing(table) as player:
        await player.command("hurt thug* 1")
        first = hurt_thugs(player)
        assert f"{9 - len(first)} of them wounds or falls" in player.text
        await player.press(turn_the_page)
        assert hurt_thugs(player) == set(THUGS) - first


async def test_it_leaves_every_fighters_row_in_view(table):
    async with playing(table) as player:
        await player.command("hurt thug* 1")
        rows, card, _ = player.text.partition("What happened")
        assert card
        assert all(f"Thug {number} " in rows for number in THUGS)


async def test_what_was_undone_is_not_told_later(table):
    async with playing(table) as player:
        await player.command("hurt thug* 1")
        await player.press("u", "space")
        assert "What happened" not in player.text


async def test_a_steps_movement_is_folded_in_the_log_and_its_lines_still_open(home):
    table = Table.demo(home, "wojac", seed=1, saved=False)
    GameMaster(table).do("set *.player no\nonward")
    async with playing(table) as player:
        lines = player.screen.log_lines(1000)
    entries = [entry for _, entry in table.encounter.entries()][::-1]
    assert len(lines) < len(entries)
    assert [each.entry for each in lines if each.entry.sums] == [e for e in entries if e.sums]
