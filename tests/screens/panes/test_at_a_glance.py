"""The smallest screen says who is hurt and how each side stands, with or without colour."""

import re

import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        system mud-open
        add Ada side=blue at=0,0
        add Bran side=blue at=0,3
        add Cole side=red at=4,0 hidden=on
        add Dara side=red at=4,3 status=fleeing
        add Edda side=red at=8,0 status=yielded
        add Finn side=red at=8,3 status=dead
        start
        condition ada blessed
        hurt bran 25
        hurt dara 2
    """)
    return table


def row_of(player, name):
    return next(row for row in player.text.splitlines() if re.search(rf"[\])]{name} ", row))


def map_of(player):
    rows = player.text.splitlines()
    left = rows[2].index("┬─ Map")
    foot = next(y for y, row in enumerate(rows) if "─ Log" in row)
    return "\n".join(row[left + 1 :] for row in rows[3 : foot - 1])


async def test_each_row_and_the_tally_say_it_in_words(table):
    async with playing(table) as player:
        await player.press("escape")
        assert player.text.splitlines()[1].split() == [
            *("(blue)", "2", "standing", "(1", "badly", "hurt)"),
            *("[red]", "1", "standing,", "1", "fleeing,", "2", "out"),
        ]
        words = "light|grave|blessed|hidden|fleeing|yielded|dead"
        names = "Ada", "Bran", "Cole", "Dara", "Edda", "Finn"
        assert [re.findall(words, row_of(player, name)) for name in names] == [
            ["blessed"],
            ["grave"],
            ["hidden"],
            ["light", "fleeing"],
            ["yielded"],
            ["dead"],
        ]


async def test_without_colour_the_map_has_brackets_and_one_dagger(table, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(table) as player:
        await player.press("escape", "-", "-")
        ground = map_of(player)
        assert all(mark in ground for mark in ("(A)", "(B)", "[C]", "[D]", "E"))
        assert ground.count("†") == 1


async def test_conditions_that_do_not_fit_are_counted(table):
    for label in ("deafened", "frightened", "poisoned"):
        GameMaster(table).do(f"condition ada {label}")
    async with playing(table) as player:
        await player.press("escape")
        assert "blessed +3" in row_of(player, "Ada")
