"""From a spreadsheet to a second fight, pressing only what the screen says to press."""

import pytest

from screens.home.screen import HomeScreen
from tests.support.screen import showing
from tracker import systems
from tracker.engine.fighters.sheets import KEPT_IN_ROSTER, read_sheet

PARTY = ["Ada", "Zoë [/] O'Neil", "武蔵"]
# The columns of a party that should beat five guards, and the key that the fight will change.
GAMES = {
    "wojac": ("Strength;Motor Control;Melee;Wields", "95;95;300;spear", "pcr"),
    "janus": ("Dexterity;Quickness;Weapon;Weapon bonus", "3;2;sword;3", "wounds"),
}
MOST_KEYS = 150


async def follow(player, words, *keys):
    assert words in player.text, player.text
    await player.press(*keys)


def party_sheets(player):
    fighters = player.gm.fight.fighters
    return {each.name: read_sheet(each, KEPT_IN_ROSTER) for each in fighters if each.player}


@pytest.mark.parametrize("system", GAMES)
async def test_the_party_goes_from_a_spreadsheet_to_a_second_fight(
    home, tmp_path, monkeypatch, system
):
    headings, values, spent = GAMES[system]
    rows = ["Thursday's party", f"Name;{headings}", *(f"{name};{values}" for name in PARTY)]
    (tmp_path / "party.csv").write_text("\n".join(rows), encoding="utf-8-sig")
    monkeypatch.chdir(tmp_path)
    async with showing(home, HomeScreen) as player:
        await follow(player, "i import sheets", "i")
        await follow(player, "Import sheets for", str(systems.names().index(system) + 1))
        await follow(player, "› party.csv", "enter")
        await follow(player, "›1 player characters", "enter")
        assert "Name a fight" not in player.text
        await follow(player, f"Read 3 sheets for {system}", "enter")
        await follow(player, "Name a fight for them", *"Gate", "enter")

        fresh = party_sheets(player)
        await follow(player, "enter add the other side", "enter")
        await follow(player, "› Guard", "enter")
        await follow(player, "How many?", "5", "enter")
        player.screen.table.encounter.random.seed(1)
        assert "S see each side's chance" in player.text
        await follow(player, "party 3, foes 5", "enter")

        while not player.screen.view().board.verdict or player.gm.question:
            assert player.pressed < MOST_KEYS
            await player.press("enter" if player.screen.mode else "G")
        await follow(player, "N next fight", "N")
        await follow(player, "›1 rest 10m", "enter")
        rested = party_sheets(player)
        assert any("Everyone rests for 10m" in each.text for each in player.screen.log_lines(20))
        await follow(player, "Name the next fight Gate 2", "enter")

        assert player.screen.table.name == "Gate 2"
        assert player.gm.get("combatants") == PARTY
        assert party_sheets(player) == rested
        assert any(rested[name][spent] != fresh[name][spent] for name in PARTY)
        await player.press("escape", "q")
        await follow(player, "Victory to party", "enter")
        assert party_sheets(player) == rested
