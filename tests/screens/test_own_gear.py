"""Making gear, and handing it over, by keys alone."""

from screens.roster.screen import RosterScreen
from tests.support.gm import GameMaster
from tests.support.screen import playing, showing
from tracker.store.roster.roster import Roster
from tracker.table import Table


def own_gear(home):
    return {piece.name: piece.row for piece in Roster(home).library.own_gear("wojac")}


async def keys(player, *parts):
    """Words are typed, and what is in angle brackets is pressed."""
    for part in parts:
        player.send(*([part[1:-1]] if part.startswith("<") else part))
        await player.settle()


async def test_a_name_typed_in_the_roster_form_is_made_there_and_can_be_deleted(home):
    async with showing(home, lambda: RosterScreen("wojac")) as player:
        await keys(player, "nAda")
        form = player.screen.form
        form.go_to([field.name for field in form.draft.fields].index("wields"))
        await keys(player, "katana", "<enter>")
        assert "make it, like the sword…" in player.text
        await keys(player, "<enter>", "<enter>", "<down>", "0")
        assert "! Length cannot be 0" in player.text
        await keys(player, "<backspace>", "1.27")
        assert "Stab: 1.27 m to 1.98 m" in player.text  # An arm is 28 inches.
        await keys(player, "<enter>", "<ctrl+s>")
        assert Roster(home).get("wojac", "Ada").keys == {"wields": ["katana"]}
        assert own_gear(home)["katana"].length == 50

        await keys(player, "g", "<enter>", "xy")
        assert "katana is still with Ada" in player.text
        await keys(player, "xg", "<enter>", "xy")
        assert own_gear(home) == {}


async def test_gear_is_made_in_a_fight_in_feet_and_handed_over(home):
    table = Table.open(home, "Yard", create=True, seed=1)
    GameMaster(table).do("""
        system wojac
        add Ada side=party motor=90 wields=knife carries=rope at=0,0
        add Bo side=party at=1,0
        add Orc at=40,0
        start
    """)
    async with playing(table) as player:
        player.app.config.units = "feet"
        await keys(player, "ewields", "<enter>", "katana", "<enter>", "<enter>", "<down>", "4")
        assert "Stab: 4 ft to 6.3 ft" in player.text
        await keys(player, "<enter>", "carries", "<enter>", "<enter>", "potion")
        await keys(player, "<enter>", "<enter>", "0.2", "<enter>", "<escape>")
        assert player.gm.get("ada.wields") == ["katana"]
        assert player.gm.get("ada.carries") == ["rope", "potion"]
        assert (own_gear(home)["katana"].length, own_gear(home)["potion"].weight) == (48, 0.2)

        await keys(player, "x")
        await player.click("give")
        await keys(player, "21")
        assert player.gm.get("bo.carries") == ["potion"]


async def test_whoever_would_give_something_is_led_to_grant_it(home):
    table = Table(home, seed=1)
    GameMaster(table).do("system mud-d100\ngear rope\ngear flask\nadd Ada carries=rope")
    async with playing(table) as player:
        await keys(player, "/give item", "<enter>", "1", "flask", "<enter>")
        assert player.gm.get("ada.carries") == ["rope", "flask"]
        await keys(player, "e", "skill with")
        assert player.text.count("│  skill with") + player.text.count("│› skill with") == 1


async def test_the_list_to_add_from_gives_techniques_by_name(home):
    table = Table(home, seed=1)
    GameMaster(table).do("system gezo")
    async with playing(table) as player:
        await keys(player, "Amage")
        assert "techniques Sunlance," in player.text and "name=" not in player.text
