from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table


async def test_the_party_takes_some_spoils_and_enters_a_prepared_fight(home, tmp_path):
    (tmp_path / "crypt.txt").write_text("#########\n#<..+...#\n#########\n", "utf-8")
    crypt = GameMaster(Table.open(home, "Crypt", create=True))
    crypt.do(f'system wojac\nmap from "{tmp_path / "crypt.txt"}"\nadd Ghoul at=7,1')
    road = GameMaster(Table.open(home, "Road", create=True))
    road.do("system wojac\nadd Ada side=party player=on\nadd Guard from=Guard\nstart")
    road.do("fog on\nset guard.status dead")
    async with playing(road.table) as player:
        await player.press("escape", "N", "t", "enter", "enter", "n", "n")
        assert "2 Crypt" in player.text
        await player.press("2")
        assert "Left behind: shield" in player.text
        assert (player.screen.table.name, player.gm.get("ada.carries")) == ("Crypt", ["sword"])
        assert player.gm.fight.fighters[-1].at == (1, 1)
        assert player.gm.fight.state.fog.on
