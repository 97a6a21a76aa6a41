import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.engine.space.geometry import Point
from tracker.store.roster.roster import Roster
from tracker.table import Table

SYSTEM = "mud-open"
GUARDS = [f"Guard {number}" for number in range(1, 6)]
HALL = "#######\n#A...g#\n#....g#\n#######\n"


@pytest.fixture
def gm(home):
    gm = GameMaster(Table.open(home, "Gate", create=True, seed=1))
    gm.do(f"system {SYSTEM}")
    return gm


def kinds_at(gm, x, y):
    return [patch.kind for patch in gm.fight.terrain_at(Point(x, y))]


async def click_map(player, x, y, times=2):
    for _ in range(times):
        await player.pilot.click(offset=player.screen.panes.camera.cell(Point(x, y)))
        await player.settle()


async def test_five_guards_take_at_most_twelve_keys(home, gm):
    for name in ("Ada", "Gus", "Gunnar"):
        Roster(home).save(SYSTEM, name, {"player": True})
    async with playing(gm.table) as player:
        await player.type("Agua")
        await player.press("enter", "5", "enter")
        assert player.pressed <= 12
    assert gm.get("combatants") == GUARDS
    assert gm.get("guard5.ob") == Roster(home).get(SYSTEM, "Guard").keys["ob"]


async def test_the_whole_party_is_one_choice_and_one_step(home, gm):
    roster = Roster(home)
    for name in ("Zoë [/] O'Neil", "武蔵"):
        roster.save(SYSTEM, name, {"player": True})
    roster.save(SYSTEM, "Wolf", {})
    async with playing(gm.table) as player:
        await player.press("enter", "enter")
        assert gm.get("combatants") == ["Zoë [/] O'Neil", "武蔵"]
        await player.press("A")
        assert "the whole party" not in player.text
        await player.press("escape", "u")
    assert gm.get("combatants") == []


async def test_a_side_is_chosen_or_named_and_copies_follow_it(gm):
    async with playing(gm.table) as player:
        await player.type("Ag")
        await player.press("enter", "s")
        await player.paste("the watch")
        await player.press("enter", "up", "enter")
        await player.type("Ag")
        await player.press("enter", "enter")
    assert [gm.get(f"guard{number}.side") for number in (1, 2, 3)] == ["the watch"] * 3


async def test_a_count_that_is_refused_changes_nothing(gm):
    async with playing(gm.table) as player:
        await player.type("Ag")
        await player.press("enter", "0", "enter")
        assert "Add 1 to 1,000 copies" in player.text
    assert gm.get("combatants") == []


async def test_someone_new_opens_their_sheet(gm):
    async with playing(gm.table) as player:
        await player.type('AO"Neil #1')
        await player.press("enter", "1", "enter")
        assert "O\"Neil #1's sheet" in player.text
    (fighter,) = gm.fight.fighters
    assert (fighter.name, fighter.player, fighter.side) == ('O"Neil #1', True, "party")


async def test_hidden_reinforcements_are_placed_as_they_come_and_then_revealed(gm):
    gm.do("add Ada player=yes at=0,0\nadd Troll side=raiders at=8,0\nstart")
    async with playing(gm.table, (120, 36)) as player:  # Here each metre has a row to click.
        await player.type("Ag")
        await player.press("enter", "2", "h", "enter")
        assert "Place Guard 1 (then 1 more)" in player.text
        await click_map(player, 4, 0)
        await player.press("tab", "enter")
        assert [gm.get(f"guard{number}.at") for number in (1, 2)] == [[4, 0], [4, 1]]
        assert gm.get("guard1.side") == "raiders"
        await player.press("v")
        assert "Guard" not in player.text
        await player.press("v")
        await player.click("]Guard 2")
        await player.press("V")
    assert (gm.get("guard1.hidden"), gm.get("guard2.hidden")) == (True, False)


async def test_placing_runs_through_a_side_until_escape(gm):
    gm.do("add Guard x3 at=0,0\nadd Ada player=yes at=9,0")
    async with playing(gm.table) as player:
        await player.press("P", "up")
        step = player.screen.panes.camera.step
        await player.press("enter", "enter", "up", "escape")
        assert player.screen.mode is None
    assert [gm.get(f"guard{number}.y") for number in (1, 2, 3)] == [-step, 1, 2]


async def test_walls_are_painted_by_mouse_and_run_on_by_keys(gm):
    gm.do("add Ada at=0,0\nadd Bran side=b at=8,6")
    async with playing(gm.table, (160, 48)) as player:
        await player.press("T")
        await player.click("1 █ wall")
        await click_map(player, 2, 1)
        await click_map(player, 5, 2)
        await player.press("enter", "J", "J", "L", "L", "enter", "escape")
    assert kinds_at(gm, 3, 1.5) == kinds_at(gm, 5.3, 2.3) == ["wall"]
    assert kinds_at(gm, 3, 3) == []


async def test_a_pasted_map_is_shown_and_can_be_mended_before_it_is_drawn(gm):
    gm.do("add Ada player=yes")
    async with playing(gm.table) as player:
        await player.paste(HALL.replace("\n", "\r"))
        assert "#A...g#" in player.text and "A Ada" in player.text
        await player.press("enter")
        assert "nobody's mark" in player.text and not gm.fight.state.terrain
        await player.type("g = Guard")
        await player.press("escape", "escape", "ctrl+s")
        assert player.screen.mode is None
    assert [gm.get(f"{name}.at") for name in ("ada", "guard1", "guard2")] == [
        [1, 1],
        [5, 1],
        [5, 2],
    ]
    assert (kinds_at(gm, 0, 1), kinds_at(gm, 2, 1)) == (["wall"], [])


async def test_a_typed_map_says_whom_it_takes_out_of_a_wall(gm):
    gm.do("add Ada at=0,1")
    async with playing(gm.table) as player:
        await player.type("M#.")
        await player.press("enter", "enter", "backspace", "#", "up", "end", "#", "ctrl+s")
        assert "Moved onto the floor: Ada" in player.text
    walls = [(x, y) for y in range(3) for x in range(3) if kinds_at(gm, x, y)]
    assert walls == [(0, 0), (2, 0), (0, 1)]


async def test_a_game_without_distances_takes_no_map(gm):
    gm.do("system janus")
    async with playing(gm.table) as player:
        await player.paste(HALL)
        assert "This game has no distances" in player.text


async def test_a_sheet_made_in_the_roster_joins_without_leaving_the_fight(gm):
    async with playing(gm.table) as player:
        await player.type("CnWolf")
        await player.press("ctrl+s", "escape", "A", "enter", "enter")
        assert gm.get("combatants") == ["Wolf"]


async def test_only_the_living_of_this_fight_go_on_and_the_feed_goes_with_them(home, gm, tmp_path):
    Roster(home).save(SYSTEM, "Absent", {"player": True})
    gm.do("add Ada player=yes\nadd Bran player=yes\nadd Guard\nstart\nset bran.status dead")
    gm.do(f'share "{tmp_path / "feed"}"')
    async with playing(gm.table) as player:
        await player.press("N")
        assert "still under way" in player.text
        await player.press("y", "n", "enter")
        assert player.screen.table.name == "Gate 2"
        assert player.gm.get("combatants") == ["Ada"]
        assert "Bran is kept as dead" in player.text
        assert (player.screen.table.feed, gm.table.feed) == (tmp_path / "feed", None)
    assert gm.fight.state.phase == "finished"


async def test_with_no_party_there_is_no_next_fight(gm):
    gm.do("add Guard")
    async with playing(gm.table) as player:
        await player.press("N")
        assert "No player character" in player.text


async def test_enter_alone_never_replaces_a_namesake_in_the_roster(home, gm):
    Roster(home).save(SYSTEM, "Ada", {"player": True, "ob": 99})
    gm.do("add Ada player=yes ob=10")
    async with playing(gm.table) as player:
        await player.press("N")
        assert "The roster has another sheet for Ada" in player.text
        await player.press("enter")
        assert player.screen.mode is None
        assert Roster(home).get(SYSTEM, "Ada").keys["ob"] == 99
        await player.press("N", "y", "n", "enter")
    assert Roster(home).get(SYSTEM, "Ada").keys["ob"] == 10
