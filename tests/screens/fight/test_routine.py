"""The screen passes over what has one sensible answer, and the GM can always go back to it."""

import pytest

from screens.fight.routine import Routine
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


def go_on(table):
    """As if `g` had just brought the fight to where it is."""
    routine = Routine(table)
    routine.begin(table.fight)
    return routine.pass_over([], table.run)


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


@pytest.mark.parametrize(("rival_at", "stops_at"), [("40,0", "Bran"), ("0,-1.5", "Ada")])
def test_a_follower_is_stopped_for_only_if_another_foe_is_near(table, rival_at, stops_at):
    gm = GameMaster(table)
    gm.do(f"add Rival side=red motor=30 wields=sword lunges=never opportunity=never at={rival_at}")
    gm.do("set ada.opportunity ask\nfollow guard\nend\nend\nend\nanswer no")
    assert gm.get("turn") == "Ada"
    go_on(table)
    assert gm.get("turn") == stops_at


def test_in_the_countdown_the_unaware_are_passed_over_and_a_rout_takes_one_key(home):
    table = Table(home, seed=1)
    gm = GameMaster(table)
    gm.do("""
        system wojac-countdown
        add Ada side=blue player=yes movement=120 pcr=0 at=0,0
        add Bran side=blue player=yes movement=110 pcr=0 auto_lactate=0 at=0,2
        add Guard side=red movement=50 pcr=0 at=30,0
        condition ada unaware
        start
    """)
    assert [each.passes for each in go_on(table).passed] == ["Ada's turn (wait out the round)"]
    assert gm.get("turn") == "Bran"
    gm.do("set guard.status fleeing")
    gm.do(table.fight.system.suggest(table.fight).command)
    assert gm.get("guard.status") == "escaped"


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


# A punch to the head knocks out from 500 and kills from 1,100 + endurance (202-239).
# Up to a hardness of 25, it tries the nerve no more than any blow does.
@pytest.mark.parametrize(
    ("strength", "face", "can_matter"),
    [
        (2000, 95, False),
        (2000, 5, True),
        (500, 95, True),
        (500, 5, True),
        (10, 5, False),
        (10, 95, True),
    ],
)
def test_a_follow_up_die_for_hardness_is_asked_only_if_it_can_matter(
    table, strength, face, can_matter
):
    gm = GameMaster(table)
    gm.do(f"set ada.strength {strength}\nset ada.melee 0\nset ada.motor 2000")
    gm.do("set ada.wields none\nset guard.x 0.6")
    gm.do(f"attack guard punch head\nend\nend\nend\nend\nanswer 50\nanswer {face}")
    assert "for hardness" in table.question.text
    assert table.question.is_routine != can_matter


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
