"""The smallest screen says who is hurt and how each side stands, with or without colour."""

import re

import pytest

from screens.panes.timeline import draw_legend
from screens.toolkit.drawing.canvas import Canvas
from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.engine.views.board import LiveView
from tracker.engine.views.tally import side_ahead
from tracker.engine.views.viewer import GM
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
            *("(blue)", "2", "up", "(1", "badly", "hurt)"),
            *("[red]", "1", "up,", "1", "fleeing,", "2", "out"),
            *("blue", "ahead"),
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


@pytest.mark.parametrize(
    ("commands", "ahead"),
    [
        ("note nothing yet", ""),
        ("hurt ada 2", ""),
        ("hurt ada 25", "red"),
        ("hurt ada 25\nset cole.status fleeing", ""),
        ("set cole.status dead", "blue"),
        ("set cole.status dead\nset dara.status yielded\nset edda.status dead", None),
    ],
)
def test_the_side_with_clearly_lighter_losses_is_ahead(gm, commands, ahead):
    gm.do("system mud-open\nadd Ada side=blue\nadd Bran side=blue")
    gm.do(f"add Cole side=red\nadd Dara side=red\nadd Edda side=red\nstart\n{commands}")
    assert side_ahead(LiveView(gm.fight, GM).board) == ahead


async def test_the_legend_has_the_marks_in_view_and_the_prompt_nothing_that_is_over(table):
    gm = GameMaster(table)
    gm.do("set dara.status active\nset cole.hidden off")
    while not gm.fight.state.last_blow:
        gm.do("auto")
    async with playing(table) as player:
        await player.press("escape")
        legend, whose_turn = player.text.splitlines()[-4:-2]
        assert "■ wounded" in legend
        assert "stand" not in legend
        assert player.screen.view().board.pending
        assert whose_turn.rstrip().endswith("to act")


async def test_health_has_its_figure_beside_other_pools(home):
    table = Table(home, seed=1)
    GameMaster(table).do("system barrow\nadd Ada\nadd Wight hits=12\nhurt wight 5")
    async with playing(table) as player:
        assert re.search(r"Wight .* 7/12 ━", player.text)


def test_a_mark_of_two_letters_is_in_the_legend_only_when_it_is_in_view(home):
    table = Table(home, seed=1)
    GameMaster(table).do("system mud-d100")
    canvas = Canvas(80, 1)
    draw_legend(canvas, canvas.box, LiveView(table.fight, GM).board, ["o · · MS"], "?")
    assert canvas.text().split() == ["o", "miss", "MS", "marginal", "success,", "failure"]
