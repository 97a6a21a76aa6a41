"""Hidden fighters on the screen: laying an ambush, and the offer to reveal them."""

from tests.support.screen import playing

OFFER = "Show players Lurker?"


async def test_a_blow_brings_one_offer_to_reveal(gm):
    gm.do("system janus\nadd Ada player=yes\nadd Lurker hidden=on\nstart")
    async with playing(gm.table) as player:

        async def until_the_offer():
            for _ in range(4):
                if OFFER not in player.text:
                    await player.press("G")
            return OFFER in player.text

        assert await until_the_offer()
        await player.press("n")
        assert not await until_the_offer()
        assert gm.get("lurker.hidden")
        await player.press("u", "u", "u", "u")
        assert await until_the_offer()
        await player.press("y")
        assert not gm.get("lurker.hidden")
