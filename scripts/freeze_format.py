"""Freeze a home in the current format, for tests/formats: python -m scripts.freeze_format.

Run it once for each format, just before that is released.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from screens.config import FILE_NAME, load_config
from tracker import systems
from tracker.analysis.export import ExportSource, export_to
from tracker.analysis.recording import LineOfPlay
from tracker.engine.language.words import quote
from tracker.store.encounters.formats import latest_format
from tracker.store.home import Home
from tracker.store.roster.roster import Roster
from tracker.table import Table

FORMATS = Path(__file__).parent.parent / "tests" / "formats"
TURNS = 4
MOST_TURNS = 40
CONFIG = """\
theme = "light"
units = "feet"
ascii = false

[keys]
undo = ["u", "ctrl+z"]
attack = "y"
"""
# What no demo stores: a dungeon in fog, the GM's own gear and rulings, and seats.
DUNGEON = """\
system wojac
gear Frostbrand like=sword weight=1
add Brenna player=yes side=party wields=Frostbrand
add Wolf from=Wolf alias=Shadow
add Ogre from=Ogre
map "#########" "#B..+..O#" "#..W#...#" "#########" size=2 B=Brenna W=Wolf O=Ogre
terrain pit 3,3 4,4 secret
fog on
seat Sam Brenna
start
condition Brenna blessed melee=+10
remind Torches every=1m
auto
post
"""
OWN_GAME = """\
system barrow
add Ada player=yes side=party
add Wight
start
hurt Wight 1
"""


def do(table: Table, line: str) -> Any:
    reply = table.run(line)
    if reply.refusal:
        raise reply.refusal
    return reply.value


def play_a_turn(table: Table) -> None:
    do(table, "auto" if table.fight.system.has_autopilot else "end")
    while question := table.question:
        do(table, f"answer {question.default}")


def play(home: Home, system: str) -> Table:
    """Part of the demo, with a branch, left asking. The default game's reaches a checkpoint."""
    table = Table.demo(home, system, seed=1, saved=False)
    table.save_as(system)
    for _ in range(TURNS):
        play_a_turn(table)
    for line in ("undo", "undo", "roll 2d6", "branch name what if", "bookmark add Here"):
        do(table, line)
    do(table, 'note Zoë says "hold the [gate]"')
    do(table, "party save")
    while system == systems.DEFAULT and table.encounter.history.depth <= 100:
        do(table, "roll 2d6")
    do(table, "set *.dice table")
    for _ in range(MOST_TURNS):
        if table.question or table.fight.decided or not table.fight.system.has_autopilot:
            break
        do(table, "auto")
    return table


def scripted(home: Home, name: str, script: str) -> Table:
    table = Table.open(home, name, create=True, seed=1)
    for line in script.splitlines():
        do(table, line)
        while question := table.question:
            do(table, f"answer {question.default}")
    return table


def held_in(table: Table) -> dict[str, Any]:
    paths = ("system", "step", "branches", "combatants", "turn")
    held = {path: do(table, f"get {path}") for path in paths}
    line = LineOfPlay.as_played(table.encounter)
    return {
        **held,
        "question": table.question.text if table.question else None,
        "sheets": {name: do(table, f"get {quote(name)}") for name in held["combatants"]},
        "log": [entry.text for place in range(1, line.last + 1) for entry in line.entries(place)],
    }


def main() -> None:
    folder = FORMATS / str(latest_format())
    if folder.exists():
        sys.exit(f"Format {latest_format()} is frozen already")
    home = Home.locate(folder / "home")
    encounters = {system: held_in(play(home, system)) for system in systems.names()}
    shutil.copy(systems.data_folder("plain") / "games" / "barrow.toml", home.folder("games"))
    for name, script in (("dungeon", DUNGEON), ("barrow", OWN_GAME)):
        encounters[name] = held_in(scripted(home, name, script))
    last = Table.open(home, systems.DEFAULT, viewing=True)
    export_to(
        folder / "for-players.json", ExportSource(last.name, last.encounter, None, True), "json"
    )
    (home.config / FILE_NAME).write_text(CONFIG, encoding="utf-8")
    (home.folder("rules") / "wojac.toml").write_text("encumbrance = false\n", encoding="utf-8")
    held = {
        "encounters": encounters,
        "roster": [[each.system, each.name, each.keys] for each in Roster(home).own()],
        "config": load_config(home).config.model_dump(),
    }
    (folder / "held.json").write_text(json.dumps(held, indent=1) + "\n", encoding="utf-8")
    shutil.rmtree(home.data / "backups")
    for lock in home.data.rglob(".*.lock"):
        lock.unlink()


if __name__ == "__main__":
    main()
