"""What the replay offers once an amendment has been made."""

import pytest

from screens.fight.screen import FightScreen
from screens.replay.screen import replay_of
from tests.support.gm import GameMaster
from tests.support.screen import showing
from tracker.table import Table


@pytest.fixture
def gm(home):
    """Without Cole, who joins in step 4, step 6 cannot be applied again."""
    gm = GameMaster(Table.open(home, "Bridge", create=True, seed=1))
    gm.do("""
        system janus
        add Ada side=blue
        add Bran side=red
        add Cole side=red
        note first
        condition Cole prone
        note second
        note third
    """)
    return gm


async def leave_out_cole(player):
    await player.press("g", "4", "enter", "a", "x")
    assert "Stopped at step 6" in player.text
    assert "amend resume" not in player.text
    await player.press("enter")


async def test_a_step_that_no_longer_fits_is_left_out_by_key(gm, home):
    async with showing(home, replay_of(home, "Bridge")) as player:
        await leave_out_cole(player)
        assert "2 leave out step 6" in player.text
        await player.press("2")
        assert "2 of 2 later steps applied again" in player.text
        assert player.gm.fight.state.notes == ["first", "second", "third"]
        assert player.gm.get("combatants") == ["Ada", "Bran"]


async def test_enter_plays_on_from_where_the_amendment_stopped(gm, home):
    async with showing(home, replay_of(home, "Bridge")) as player:
        await leave_out_cole(player)
        await player.press("enter")
        assert isinstance(player.screen, FightScreen)
        assert player.gm.fight.state.notes == ["first"]


async def test_an_amendment_that_changes_nothing_makes_no_branch(gm, home):
    async with showing(home, replay_of(home, "Bridge")) as player:
        await player.press("g", "4", "enter", "a", "enter", "enter")
        assert "That is what it was" in player.text
        assert player.gm.get("branches") == 1
