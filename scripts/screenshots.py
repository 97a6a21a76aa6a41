"""Make the docs' pictures by playing the demo in the real app: python -m scripts.screenshots."""

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.pilot import Pilot

from screens.app import LungeApp
from screens.fight.screen import FightScreen
from tracker import systems
from tracker.store.home import Home
from tracker.table import Table

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SEED = 3
MOST_KEYS = 400


def save(app: LungeApp, name: str) -> None:
    picture = app.export_screenshot(title="lunge", simplify=True)
    # Without its web font the picture loads nothing from elsewhere.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S)
    picture = picture.replace("Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,')
    (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


async def play_until(pilot: Pilot[None], table: Table, is_time: Callable[[], object]) -> None:
    for _ in range(MOST_KEYS):
        if is_time():
            return
        await pilot.press("enter")
    raise RuntimeError(f"The demo never came to the moment wanted: {table.question}")


async def take(home: Home, size: tuple[int, int], name: str, to_the_end: bool = False) -> None:
    table = Table.demo(home, systems.DEFAULT, SEED, saved=False)
    table.save_as("Gatehouse")
    app = LungeApp(home, lambda: FightScreen(table, with_recap=False))

    def is_a_late_question() -> object:
        return table.question and table.fight.state.seconds > 0

    async with app.run_test(size=size) as pilot:
        if to_the_end:
            await play_until(pilot, table, lambda: table.fight.decided and not table.question)
            await pilot.press("R", *"kkkk")
        else:
            await play_until(pilot, table, is_a_late_question)
            await pilot.press("f20")  # Any key puts the digest away.
        await pilot.pause()
        save(app, name)


async def main() -> None:
    os.environ["COLORTERM"] = "truecolor"
    PICTURES.mkdir(exist_ok=True)
    for size, name in (((80, 24), "fight"), ((140, 42), "fight-large"), ((80, 24), "replay")):
        with TemporaryDirectory() as folder:
            await take(Home.locate(Path(folder)), size, name, to_the_end=name == "replay")


if __name__ == "__main__":
    asyncio.run(main())
