"""Pressing keys on the real app, and reading what it shows."""

from contextlib import asynccontextmanager

from textual import events

from screens.app import LungeApp
from screens.fight.screen import FightScreen
from tests.support.gm import GameMaster


class Player:
    """Counts its keys, so that a test can hold a task to a budget."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.pressed = 0

    @property
    def screen(self):
        return self.app.screen

    @property
    def gm(self):
        return GameMaster(self.screen.table)

    @property
    def text(self):
        return self.screen.canvas_widget.canvas.text()

    async def press(self, *keys):
        """Pilot.press waits for the CPU to idle after each key, which is slow on a busy machine."""
        for key in keys:
            self.send(key)
            await self.settle()
        assert "Lunge hit an error" not in self.text, self._report()

    def send(self, *keys):
        """All at once, as they come over a slow link."""
        for key in keys:
            self.pressed += 1
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key(key, character))

    async def type(self, text):
        await self.press(*("space" if character == " " else character for character in text))

    async def command(self, line):
        await self.press(":")
        await self.paste(line)
        await self.press("enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text):
        """Click the last place where this text shows."""
        rows = self.screen.canvas_widget.canvas.cells
        y = max(y for y, row in enumerate(rows) if text in "".join(row))
        x = max(x for x in range(len(rows[y])) if "".join(rows[y][x:]).startswith(text))
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def settle(self):
        """A pause waits only for the screen that was showing when it began."""
        await self.pilot.pause(0)
        waited_for = None
        while waited_for is not self.screen:
            waited_for = self.screen
            await self.pilot.pause(0)

    def _report(self):
        return "".join(path.read_text() for path in (self.app.home.data / "reports").iterdir())


@asynccontextmanager
async def showing(home, first_screen, size=(80, 24)):
    async with LungeApp(home, first_screen).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)


def playing(table, size=(80, 24)):
    return showing(table.home, lambda: FightScreen(table), size)
