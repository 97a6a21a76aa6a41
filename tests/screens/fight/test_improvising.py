"""What no rule covers, by keys alone."""

import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        rule encumbrance off
        add Ada side=blue motor=150 carries=knife at=0,0
        add Bran side=red at=40,0
        set *.auto_pcr 0
        start
    """)
    return table


async def test_an_action_uses_something_up_at_a_price(table):
    async with playing(table) as player:
        await player.press("p", "enter")
        assert "Action is not filled in" in player.text
        await player.paste('jams the "door" # ap=9')
        await player.press("down", "right", "down", "3", "enter")
        assert 'Ada jams the "door" # ap=9' in player.text
        assert (player.gm.get("ada.ap"), player.gm.get("ada.carries")) == (-2, [])


async def test_a_wound_is_picked_to_deal_and_to_heal(table):
    async with playing(table) as player:
        await player.press("J", "enter")
        await player.click("leg")
        await player.click("broken")
        assert [each["harm"] for each in player.gm.get("ada.wounds")] == ["broken"]
        await player.press("J", "enter")
        await player.click("heal: leg broken")
        assert player.gm.get("ada.wounds") == []


async def test_a_bonus_is_given_without_its_key(table):
    async with playing(table) as player:
        await player.press("c", "enter")
        await player.paste("bonus")
        await player.press("enter")
        await player.paste("motor control")
        await player.press("enter", "2", "0", "down", "down", "3", "s", "enter")
        (condition,) = table.fight.fighters[0].conditions
        assert (condition.modifiers, condition.until) == ({"motor": 20}, 3)
