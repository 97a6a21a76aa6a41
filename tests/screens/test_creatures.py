"""Making a beast, and carrying the fallen, by keys alone."""

from screens.roster.screen import RosterScreen
from tests.support.gm import GameMaster
from tests.support.screen import playing, showing
from tracker.store.roster.roster import Roster
from tracker.table import Table


async def test_shape_and_natural_weapons_are_picked_in_the_roster_form(home):
    async with showing(home, lambda: RosterScreen("wojac")) as player:
        await player.type("nWarg")
        form = player.screen.form
        form.go_to([field.name for field in form.draft.fields].index("shape"))
        await player.press("right", "down", "space", "1", "space", "3", "space", "2")
        await player.press("space", "3", "ctrl+s")
    keys = Roster(home).get("wojac", "Warg").keys
    assert keys == {"shape": "quadruped", "natural": ["bite", "claws"]}


async def test_a_fallen_friend_is_dragged_and_put_down(home):
    table = Table.open(home, "Yard", create=True, seed=1)
    GameMaster(table).do("""
        system wojac
        add Ada side=party motor=90 at=0,0
        add Bo side=party status=unconscious at=0.5,0
        add Orc at=40,0
        start
    """)
    async with playing(table) as player:
        await player.press("x")
        assert "carry Bo" in player.text
        await player.press("enter")
        assert player.gm.get("bo.conditions") == ["dragged"]
        await player.press("x")
        assert "put Bo down" in player.text
        await player.press("enter")
        assert player.gm.get("bo.conditions") == []
