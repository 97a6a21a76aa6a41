"""The screen passes over what has one sensible answer, and the GM can always go back to it."""

import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        add Ada side=blue player=yes motor=150 wields=sword dice=table pcr=0 at=0,0
        add Bran side=blue player=yes motor=120 pcr=0 at=1.3,2
        add Cole side=blue player=yes motor=90 pcr=0 at=0,6
        add Guard side=red motor=30 wields=sword at=1.3,0
        set *.auto_pcr 0
        set *.auto_lactate 0
        set *.lunges never
        set *.opportunity never
        order guard hold
        start
        set guard.ap -9
    """)
    return table


async def test_going_on_passes_an_idle_turn_and_undo_returns_to_it(table):
    GameMaster(table).do("set bran.ap -3")
    async with playing(table) as player:
        await player.press("g")
        assert player.gm.get("turn") == "Cole"
        assert "Bran's idle turn" in player.text
        await player.press("u")
        assert player.gm.get("turn") == "Bran"
        await player.command("move 1.3,3")
        assert (player.gm.get("turn"), player.gm.get("bran.y")) == ("Bran", 3)
        await player.press("u", "u")
        assert player.gm.get("turn") == "Ada"


async def test_it_can_be_turned_off_and_a_script_never_skips(table):
    gm = GameMaster(table)
    gm.do("set bran.ap -3\nonward")
    assert gm.get("turn") == "Bran"
    gm.do("undo")
    async with playing(table) as player:
        await player.press("/", *"skipr", "enter", "g")
        assert gm.get("turn") == "Bran"


async def test_a_fleeing_player_runs_without_being_asked(table):
    GameMaster(table).do("set bran.status fleeing")
    async with playing(table) as player:
        await player.press("g")
        assert (player.gm.get("turn"), player.gm.get("bran.y") > 2) == ("Cole", True)
        assert "Bran's flight" in player.text


async def test_a_reminder_is_not_passed_over(table):
    GameMaster(table).do("set ada.ap -3\nremind Bell in=1s\nend\nend")
    async with playing(table) as player:
        await player.press("g")
        assert (player.gm.get("turn"), player.gm.get("segment")) == ("Ada", 2)


def at_the_roll_to_hit(table, melee):
    GameMaster(table).do(f"set ada.melee {melee}\nattack guard stab belly\nend\nend\nend\nend")
    assert "to hit Guard" in table.question.text


@pytest.mark.parametrize(
    ("melee", "face", "follow_up"),
    [(900, "05", "this one subtracts"), (0, "95", "this one adds")],
)
async def test_a_follow_up_die_that_matters_says_which_way_it_counts(table, melee, face, follow_up):
    GameMaster(table).do("set guard.melee 400")
    at_the_roll_to_hit(table, melee)
    async with playing(table) as player:
        await player.press(*face)
        assert follow_up in player.text


def test_a_script_is_asked_for_every_die(table):
    at_the_roll_to_hit(table, melee=900)
    GameMaster(table).do("answer 95")
    assert "after 95" in table.question.text


@pytest.mark.parametrize(("face", "is_asked_again"), [("01", False), ("99", True)])
async def test_where_the_margin_does_the_damage_only_a_miss_is_settled(home, face, is_asked_again):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        system mud-open
        add Ada side=blue at=0,0
        add Bran side=red at=1,0
        start
        set *.dice table
    """)
    async with playing(table) as player:
        await player.press("a", "enter", *face)
    assert (table.question is not None) == is_asked_again


async def test_a_hopeless_chance_is_declined_and_back_reopens_it(table):
    GameMaster(table).do("""
        set guard.melee 900
        set guard.x 2
        end
        end
        end
        set ada.opportunity ask
    """)
    async with playing(table) as player:
        await player.command("move 1.4,0")
        assert (table.question, player.gm.get("ada.ap")) == (None, 1)
        assert "Passed over" in player.text
        await player.command("back")
        assert "with no real chance" in table.question.text


async def test_answers_run_from_yes_through_the_numbers_to_no(table):
    GameMaster(table).do("set guard.x 2\nend\nend\nend\nset ada.opportunity ask\nmove 1.4,0")
    async with playing(table, (160, 30)) as player:
        row = player.text.splitlines()[-2]
    assert row.index("y stab belly") < row.index("2 stab") < row.index("n hold back")


async def test_one_that_cannot_matter_is_rolled_and_backspace_returns_to_it(table):
    at_the_roll_to_hit(table, melee=900)
    async with playing(table) as player:
        await player.press(*"95")
        assert "for hardness" in table.question.text
        assert "Ada's next die" in player.text
        await player.press("backspace")
        assert "after 95" in table.question.text
        await player.press("backspace")
        assert "after" not in table.question.text


@pytest.mark.parametrize("system", ["wojac-countdown", "gezo", "mud-d100", "mud-open"])
async def test_going_on_runs_a_fleeing_player_in_the_other_games(home, system):
    table = Table(home, seed=1)
    GameMaster(table).do(f"""
        system {system}
        add Ada side=blue player=yes at=0,0
        add Bran side=red at=9,0
        order bran hold
        start
        set ada.status fleeing
    """)
    async with playing(table) as player:
        await player.press("g", "g")
        assert player.gm.get("ada.x") < 0
