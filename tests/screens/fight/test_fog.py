from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table


async def test_doors_turn_fog_on_and_the_gm_reveals_from_the_screen(home):
    gm = GameMaster(Table.open(home, "Crypt", create=True))
    gm.do("system wojac\nadd Ada player=on at=1,1\nadd Orc at=5,1")
    async with playing(gm.table) as player:
        await player.type(':map "#######" "#..+..#" "#######"')
        await player.press("enter")
        assert "The map has doors, so fog is on" in player.text
        assert gm.fight.fighters[1].unseen
        await player.press("T", "g", "w")
        assert gm.fight.state.fog.seen
        await player.press("T", "g", "o")
        assert not gm.fight.state.fog.on
        await player.type(":terrain door 5,0 5,0.4")
        await player.press("enter")
        assert not gm.fight.state.fog.on
