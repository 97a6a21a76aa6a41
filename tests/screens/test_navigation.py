"""Keys that arrive in one read each reach the screen that the key before them led to."""

from textual import events

from screens.fight.screen import FightScreen
from screens.home.screen import HomeScreen
from screens.roster.screen import RosterScreen
from tests.support.screen import playing, showing
from tracker.table import Table


async def test_keys_and_pastes_typed_ahead_reach_the_new_screen_in_order(home):
    async with playing(Table.demo(home, "janus", seed=1)) as player:
        player.send("escape", "C", "s", "a")
        player.app.post_message(events.Paste("bc"))
        player.send("d")
        await player.settle()
        assert isinstance(player.screen, RosterScreen)
        assert player.screen.search == "abcd"


async def test_keys_typed_ahead_go_on_through_screens_that_open_and_close(home):
    async with showing(home, HomeScreen) as player:
        player.send("enter", "R", "q", "C", "q", "q", "e", *"Ambush", "enter", "enter")
        await player.settle()
        assert isinstance(player.screen, FightScreen)
        assert player.screen.table.name == "Ambush"
