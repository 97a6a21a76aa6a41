"""The offer to renumber copies, when one of them is hidden."""

import pytest

from tests.support.screen import playing

OFFER = "Players would notice that Guard 2 is missing"


@pytest.fixture
def guards(gm):
    gm.do("add Ada player=yes\nadd Guard x3")
    return gm


def hidden(gm):
    return [each.name for each in gm.fight.fighters if each.hidden]


async def hide_guard_2(player):
    await player.click("]Guard 2")
    await player.press("V")


@pytest.mark.parametrize(("key", "place"), [("y", [8, 4]), ("m", [8, 2])])
async def test_hiding_the_middle_one_offers_to_renumber_in_one_step(guards, key, place):
    async with playing(guards.table) as player:
        await hide_guard_2(player)
        assert OFFER in player.text
        await player.press(key)
        assert (hidden(guards), guards.get("guard2.at")) == (["Guard 3"], place)
        await player.press("u")
        assert hidden(guards) == ["Guard 2"]
        assert OFFER not in player.text


async def test_it_is_offered_once_however_the_gap_came(guards):
    guards.do("remove guard3")
    async with playing(guards.table) as player:
        await hide_guard_2(player)
        assert OFFER not in player.text
        await player.type(":add Guard")
        await player.press("enter")
        assert OFFER in player.text
        await player.type("n:note later")
        await player.press("enter")
        assert OFFER not in player.text


async def test_it_is_not_offered_for_one_whom_the_players_have_met(guards):
    guards.do("start\nend")
    async with playing(guards.table) as player:
        await hide_guard_2(player)
        assert hidden(guards) == ["Guard 2"]
        assert OFFER not in player.text


def test_a_script_is_asked_nothing(guards):
    guards.do("set guard2.hidden on")
    assert (guards.question, hidden(guards)) == (None, ["Guard 2"])
