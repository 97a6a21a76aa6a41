"""Hidden fighters on the screen: laying an ambush, and the offer to reveal them."""

from tests.support.screen import playing

OFFER = "Show players Lurker?"


async def test_a_blow_brings_an_offer_to_reveal_until_it_is_declined(gm):
    gm.do("system janus\nadd Ada player=yes\nadd Lurker hidden=on\nstart")
    async with playing(gm.table) as player:

        async def until_the_offer():
            for _ in range(4):
                if OFFER not in player.text:
                    await player.press("G")
            return OFFER in player.text

        assert await until_the_offer()
        turns = gm.fight.state.turns
        await player.press("g")
        assert OFFER in player.text and gm.fight.state.turns == turns
        await player.press("G")
        assert await until_the_offer()
        await player.press("n")
        assert not await until_the_offer()
        assert gm.get("lurker.hidden")
        await player.press("u", "u", "u", "u")
        assert await until_the_offer()
        await player.press("y")
        assert not gm.get("lurker.hidden")


async def test_someone_added_hidden_is_offered_an_ambush_once_placed(gm):
    gm.do("system wojac\nterrain wall 5,-9 5,9\nadd Ada player=yes at=0,0")
    async with playing(gm.table) as player:
        await player.press("A", *"wolf", "enter", "h", "enter", "enter")
        assert "Have Wolf lie in ambush?" in player.text
        await player.press("L", "escape")
        assert "Have Wolf lie in ambush?" in player.text
        await player.press(":", *"remove ada", "enter")
        assert "Have Wolf lie in ambush?" in player.text
        await player.press("y")
        assert gm.fight.fighters[-1].orders.kind == "ambush"


async def test_enter_marches_to_contact_and_the_rest_of_the_room_can_be_woken(gm):
    gm.do("system wojac\nterrain wall 5,-9 5,9 line\nterrain door 5,-0.5 5,0.5 line\nfog on")
    gm.do("add Ada player=yes at=0,0\nadd Guard at=9,0\nadd Cook at=5.5,6\nadd Spy at=40,0")
    gm.do("terrain wall 30,-9 30,9")
    async with playing(gm.table) as player:
        await player.press("enter")
        assert "march the party on" in player.text
        assert gm.get("ada.pcr") == 3
        await player.press("enter", "enter")
        assert "Wake Cook, nearby?" in player.text
        await player.press("?", "escape")
        assert "Wake Cook, nearby?" in player.text
        await player.press("y", "n", "^", "enter")
        assert [each.status for each in gm.fight.fighters] == ["active"] * 4
