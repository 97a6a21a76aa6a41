"""The keys that lead from the home screen to another."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from screens.home.game_picker import pick_system
from screens.toolkit.keys import Keys
from screens.toolkit.modes.fight_name import ask_fight_name
from tracker.engine.language.words import quote
from tracker.store.encounters.encounter_admin import copy_as_prepared
from tracker.table import Table

if TYPE_CHECKING:
    from screens.home.screen import HomeScreen

OTHER_SCREEN_KEYS = Keys()


def _create_on_map(screen: "HomeScreen", name: str, system: str, path: Path) -> None:
    from screens.dialogs.fog_for_doors import turn_fog_on_for_doors
    from screens.dialogs.import_dialog import map_account, map_from

    table = Table(screen.home)
    table.choose_system(system)
    empty = table.fight
    reply = table.run(map_from(path, empty))
    if reply.refusal:
        raise reply.refusal
    of_fog = turn_fog_on_for_doors(table, empty)
    table.save_as(name)
    screen.narrow("")
    screen.close_all()
    fight = screen.lunge.navigation.open_fight(table)
    fight.open(map_account(fight, path, [*reply.lines, *of_fog]))


def _create(screen: "HomeScreen", name: str, system: str, imported: Collection[str] = ()) -> None:
    """Of those just imported, the party joins at once. Foes wait to be asked how many."""
    table = Table(screen.home)
    sheets = table.library.own_sheets(system) if imported else {}
    party = [
        f"add {quote(each)} from={quote(each)}"
        for each, sheet in sheets.items()
        if each in imported and sheet.get("player") and sheet.get("status") != "dead"
    ]
    table.choose_system(system)
    for command in party:
        if refusal := table.run(command).refusal:
            raise refusal
    table.save_as(name)
    screen.narrow("")
    screen.play(table)


@OTHER_SCREEN_KEYS.on("open", "enter")
def open_fight(screen: "HomeScreen") -> None:
    """Open the fight where it was left. With none saved, play the sample fight."""
    screen.open_current()


@OTHER_SCREEN_KEYS.on("new_fight", "n")
def new_fight(screen: "HomeScreen") -> None:
    """Name a fight, choose its rules, and set it up."""

    def choose_rules(name: str) -> None:
        pick_system(screen, f"The rules for {name}", partial(_create, screen, name))

    ask_fight_name(screen, "Name the new fight", "New fight", choose_rules)


@OTHER_SCREEN_KEYS.on("demo", "d", label="try a demo")
def demo(screen: "HomeScreen") -> None:
    """Play a fresh copy of any rule system's sample fight."""
    pick_system(screen, "A sample fight in", screen.play_demo)


@OTHER_SCREEN_KEYS.on("replay", "r", "R")
def replay(screen: "HomeScreen") -> None:
    """Step through what happened in the fight. Looking changes nothing."""
    if table := screen.current_table(viewing=True):
        screen.lunge.navigation.open_replay(table)


@OTHER_SCREEN_KEYS.on("run_again", "a")
def run_again(screen: "HomeScreen") -> None:
    """Open a copy of the fight as it stood before it started. The first stays as it is."""
    name = copy_as_prepared(screen.home, str(screen.current().path))
    screen.narrow("")
    screen.play(Table.open(screen.home, name), with_recap=False)


@OTHER_SCREEN_KEYS.on("roster", "c", "C")
def roster(screen: "HomeScreen") -> None:
    """Open the roster of characters and templates."""
    screen.lunge.navigation.open_roster(screen.likely_system())


@OTHER_SCREEN_KEYS.on("import", "i", "I", label="import sheets")
def import_sheets(screen: "HomeScreen") -> None:
    """Bring characters into the roster from a spreadsheet, TOML or JSON, or begin on a map."""
    from screens.dialogs.import_dialog import choose_import
    from tracker.store.importing.summary import Imported

    def offer_fight(imported: Imported) -> None:
        names = {*imported.added, *imported.updated, *imported.unchanged}
        create = partial(_create, screen, system=imported.systems[0], imported=names)
        ask_fight_name(screen, "Name a fight for them", "New fight", create)

    def offer_map(system: str, path: Path) -> None:
        create = partial(_create_on_map, screen, system=system, path=path)
        ask_fight_name(screen, "Name a fight on this map", path.stem, create)

    def choose_file(system: str) -> None:
        next_step = "They are in the roster. Next, you can begin a fight with them."
        choose_import(screen, system, next_step, offer_fight, partial(offer_map, system))

    pick_system(screen, "Import sheets for", choose_file)
