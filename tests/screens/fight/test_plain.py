"""The plain system, by its keys."""

import pytest

from screens.home.screen import HomeScreen
from tests.support.screen import playing, showing


async def test_a_fight_is_run_within_its_budget_of_keys(gm):
    gm.do("system plain\nadd Ada player=on hp=20\nadd Rat x2 hp=15\nadd Ogre init=5 hp=30")
    async with playing(gm.table) as player:
        await player.press("enter", "1", "7", "down", "9", "enter")
        assert gm.get("order") == ["Ada", "Rat 1", "Rat 2", "Ogre"]
        assert "─ Map" not in player.text
        assert "Hint: every step is saved" in player.text  # None tells of the autopilot.
        await player.press("h", "4", "1", "2", "enter")
        assert "18/30" in player.text
        await player.press("c", "2", "p", "r", "enter")
        assert gm.get("rat1.conditions") == ["prone"]
        await player.press("c", "3", *"hexed", "space", *"until", "enter", "4")
        assert "hexed until Ada" in player.text
        assert gm.fight.fighters[2].conditions[0].edge.at == "start"
        await player.press("b", "7", "down", "down", "f", "down", "h", "enter")
        assert gm.get("rat*.hp") == {"Rat 1": 8, "Rat 2": 12}
        await player.press("space")
        assert gm.get("turn") == "Rat 1"
        await player.press("m")
        assert "─ Map" in player.text


async def test_a_game_of_ones_own_is_begun_mended_and_played_from_the_home_screen(home):
    async with showing(home, HomeScreen) as player:
        await player.press("d", "end", "enter", "2", *"Noon", "enter", "escape")
        path = home.config / "games" / "noon.toml"
        sound = path.read_text(encoding="utf-8")
        path.write_text(sound.replace("segments = 5", "segments = 4"), encoding="utf-8")
        await player.press("escape", "d", "end", "up", "enter")
        assert "noon.toml" in player.text.replace("│", "").replace(" ", "").replace("\n", "")
        path.write_text(sound, encoding="utf-8")
        await player.press("escape", "enter")
        assert "Noon demo" in player.text
        assert "segment 1" in player.text


async def test_rolled_damage_is_offered_and_the_map_is_in_the_sheets_feet(gm):
    gm.do('system plain\nadd Ada player=on init=9 actions="Axe: 1d20+4 to hit, 1d6+2 damage"')
    gm.do("add Ogre init=5 hp=30\nstart\ndice 15 4")
    async with playing(gm.table) as player:
        await player.press("a", "1")
        assert "19 to hit, 6 damage. Hurt whom by 6?" in player.text
        await player.press("enter", "enter", "m")
        assert (gm.get("ogre.hp"), gm.get("turn")) == (24, "Ada")
        assert "─ feet ─" in player.text
        player.app.config.units = "metres"
        assert not player.screen.feet


async def test_a_text_maps_squares_are_five_feet(gm):
    gm.do("system plain\nadd Ada player=on\nadd Ogre")
    async with playing(gm.table) as player:
        await player.press("M", *"A.O", "ctrl+s")
        assert gm.get("ogre.x") - gm.get("ada.x") == pytest.approx(10 * 0.3048)


@pytest.mark.parametrize(
    ("action", "dice", "asked"),
    [
        ("2d6+1 to hit, 1d6 damage", "6 6 3", "Hurt whom by 3?"),
        ("1d20+4 to hit, 1d6+2 piercing plus 1d4 fire", "9 3 2", "Hurt whom by 7?"),
        ("1d20 to hit, 1d8 slashing, or 1d10 in two hands", "9 3 7", "Hurt whom by 3?"),
        ("heals 2d4+2", "1 3", "Heal whom by 6?"),
        ("1d20+3 to hit, blinded for 1d4 rounds", "9 2", ""),
    ],
)
def test_only_the_dice_of_damage_or_healing_are_offered(gm, action, dice, asked):
    gm.do(f'system plain\nadd Ada init=9 actions="Deed: {action}"\nstart\ndice {dice}')
    entry = gm.do("act deed").log[-1]
    offer = gm.fight.system.follow_up(gm.fight, entry)
    assert (offer.does.title.rpartition(". ")[2] if offer else "") == asked
