"""Speaking to the table and setting reminders, by keys."""

from tests.support.screen import playing
from tracker.table import Table


async def test_a_line_is_said_and_a_reminder_set_and_dropped(home):
    table = Table.demo(home, "janus", seed=1, saved=False)
    async with playing(table) as player:
        await player.press('"', "enter")
        await player.type("2+2=4 #1")
        await player.press("enter")
        assert next(table.encounter.public_entries()).text == "2+2=4 #1"
        await player.press("!")
        await player.type("Gong")
        await player.press("enter", "2")
        assert player.gm.get("reminders") == ["Gong"]
        assert ": Gong" in player.text
        await player.press("!", "2")
        assert player.gm.get("reminders") == []
