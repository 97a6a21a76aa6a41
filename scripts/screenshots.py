"""Make the docs' pictures by playing the real app: python -m scripts.screenshots [SCENE...].

The scene `seats` also takes the phone's page, for which it needs `chromium` on PATH.
"""

import argparse
import asyncio
import os
import re
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright
from textual.pilot import Pilot

from screens.app import LungeApp
from screens.fight.screen import FightScreen
from tracker.hosting.control import HostedTable
from tracker.hosting.links import seat_links
from tracker.store.home import Home
from tracker.table import Table

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SEED = 3
MOST_KEYS = 400
SMALL, MEDIUM, LARGE = (80, 24), (100, 24), (140, 42)
SECRET_LENGTH = 22

CRYPT = """
########################################
#.......########.........####..........#
#.......########.........####...w..w...#
#..AC...+......+.....g...+..+..........#
#..BD...########.......g.####....O.....#
#.......########....g....####..........#
####+###########.........########+######
####.###############+############.######
####.###############.############.######
##......############.##########......###
##......+.....................+...r..###
##......#######################......###
########################################
"""
CRYPT_ROWS = " ".join(f'"{row}"' for row in CRYPT.split())
INTO_THE_CRYPT = f"""
system wojac
add Ash from=Spearman player=yes
add Bryn from=Sergeant player=yes
add Cole from=Duellist player=yes
add Dara from=Archer player=yes
map {CRYPT_ROWS} g=Guard w=Wolf O=Ogre r="Giant Rat"
fog on
start
march 21,3
"""
IN_THE_MARSH = """
condition ada blinded until=start:imp2
hurt ada 5
end
end
hurt imp1 1d8+3
end
hurt cora 2d6+1
condition cora prone
end
hurt hulk 1d8+3
"""
SEATS = """
seat Ann Dara
seat Ben Cole
seat Kim Ash Edda
"""


def run(table: Table, script: str) -> Table:
    for line in script.strip().splitlines():
        if refusal := table.run(line).refusal:
            raise RuntimeError(f"{line}: {refusal.message}")
    return table


def demo(home: Home, system: str = "wojac", name: str = "Gatehouse") -> Table:
    table = Table.demo(home, system, SEED, saved=False)
    table.save_as(name)
    return table


@asynccontextmanager
async def picture(name: str, table: Table, size: tuple[int, int]) -> AsyncIterator[Pilot[None]]:
    """Open the fight screen, and save it as it stands at the end of the block."""
    app = LungeApp(table.home, lambda: FightScreen(table, with_recap=False))
    async with app.run_test(size=size) as pilot:
        yield pilot
        await pilot.pause()
        svg = app.export_screenshot(title="lunge", simplify=True)
    # Without its web font the picture loads nothing from elsewhere.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.S)
    svg = svg.replace("Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,')
    (PICTURES / f"{name}.svg").write_text(svg, encoding="utf-8")


async def play_until(pilot: Pilot[None], is_time: Callable[[], object]) -> None:
    for _ in range(MOST_KEYS):
        if is_time():
            return
        await pilot.press("enter")
    raise RuntimeError("The fight never came to the moment wanted")


async def fight(home: Home, name: str = "fight", size: tuple[int, int] = SMALL) -> None:
    table = demo(home)
    async with picture(name, table, size) as pilot:
        await play_until(pilot, lambda: table.question and table.fight.state.seconds > 0)
        await pilot.press("f20")  # Any key puts the digest away.


async def fight_large(home: Home) -> None:
    await fight(home, "fight-large", LARGE)


async def replay(home: Home) -> None:
    table = demo(home)
    async with picture("replay", table, SMALL) as pilot:
        await play_until(pilot, lambda: table.fight.decided and not table.question)
        await pilot.press("R", *"kkkk")


async def plain(home: Home) -> None:
    table = run(demo(home, "plain", "The marsh"), IN_THE_MARSH)
    async with picture("plain", table, SMALL):
        pass


async def dungeon(home: Home) -> None:
    table = run(Table(home, seed=SEED), INTO_THE_CRYPT)
    table.save_as("The crypt")
    async with picture("dungeon", table, MEDIUM) as pilot:
        await pilot.press("#")
    async with picture("dungeon-players", table, MEDIUM) as pilot:
        await pilot.press("v", "#")


def use_example_secrets(table: Table) -> None:
    with table.seats.seatings.editing() as seatings:
        for seat in seatings[0].seats:
            seat.secret = f"example-for-{seat.player}".ljust(SECRET_LENGTH, "-")


async def seats(home: Home) -> None:
    """The GM's list of seats, and the page of the player whose turn it is."""
    table = run(demo(home), SEATS)
    use_example_secrets(table)
    hosted = HostedTable(table)

    def is_anns_turn() -> bool:
        is_under_way = table.fight.state.seconds > 0 and not table.question
        return is_under_way and hosted.waited_for() == ["Ann"]

    async with async_playwright() as driver, picture("seats", table, SMALL) as pilot:
        await play_until(pilot, is_anns_turn)
        await pilot.press("@")
        status, seating = hosted.status(), hosted.seating
        assert status and seating
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(
            viewport={"width": 360, "height": 660},
            has_touch=True,
            is_mobile=True,
            color_scheme="dark",
            reduced_motion="reduce",
        )
        await page.goto(seat_links(status.url, seating)["Ann"])
        await page.wait_for_selector("body[data-mood=wanted] #dock:not(.settling)")
        await page.screenshot(path=PICTURES / "phone.png")
        await pilot.pause(1)  # For the list to learn that she has connected.


SCENES = {each.__name__: each for each in (fight, fight_large, replay, plain, dungeon, seats)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    names = parser.parse_args().scenes or list(SCENES)
    if unknown := [name for name in names if name not in SCENES]:
        parser.error(f"there is no scene {unknown[0]}")
    os.environ["COLORTERM"] = "truecolor"
    for name in names:
        with TemporaryDirectory() as folder:
            asyncio.run(SCENES[name](Home.locate(Path(folder))))


if __name__ == "__main__":
    main()
