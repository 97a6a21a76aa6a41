"""Bringing fighters in, from the roster or from nowhere, and taking them out."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from screens.fight.keys.edit import edit
from screens.fight.keys.gm import pick_fighter
from screens.fight.keys.setup.join_prompt import JoinPrompt
from screens.fight.keys.setup.map import place_each
from screens.fight.keys.setup.map_file import draw_map_file
from screens.fight.keys.setup.text_map import text_map
from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import as_text
from tracker.engine.language.kinds import read_label
from tracker.engine.language.words import quote
from tracker.engine.text import fold, listing

FIGHTER_KEYS = Keys(group="Setting up")

Sheet = Mapping[str, Any]

LONGEST_WORDS = 30  # Any longer text is prose, and comes last.


@FIGHTER_KEYS.on("add", "A")
def add(screen: FightScreen) -> None:
    """Add the party, fighters from the roster, or someone new, before or during the fight."""
    library, fight = screen.table.library, screen.table.fight
    with library.despite_the_roster(partial(screen.say, tone="warn")):
        sheets = library.sheets(fight.system.name)
    own = {}
    with suppress(Refusal):
        own = library.own_sheets(fight.system.name)
    here = {fold(each.name) for each in fight.fighters}
    absent = [name for name in own if own[name].get("player") and fold(name) not in here]
    party = [name for name in absent if own[name].get("status") != "dead"]
    # A player character who is here already is seldom wanted twice.
    names = sorted(sheets, key=lambda name: bool(sheets[name].get("player")) and name not in party)
    items = [
        Item(
            name,
            partial(_join, screen, name, sheets[name]),
            "player character" if sheets[name].get("player") else _values(sheets[name]),
            note=_values(sheets[name]),
        )
        for name in names
    ]
    if party:
        items.insert(
            0, Item("the whole party", partial(_bring, screen, "party add nearby"), listing(party))
        )

    def new(name: str) -> Item:
        return Item(name, partial(_add_new, screen, name), "someone new")

    title = "Add from the roster, or type a new name"
    screen.open(Picker(screen, title, [*items, *_other_ways(screen)], searched=True, other=new))


def _other_ways(screen: FightScreen) -> list[Item]:
    ways = [
        Item("import a file…", partial(import_sheets, screen), "sheets, or a map"),
        Item("open the roster…", partial(roster, screen), "to make or change a sheet"),
    ]
    pasting = Item("paste a text map…", partial(text_map, screen), "with the fighters marked on it")
    return [*ways, pasting] if screen.view().board.unit else ways


def _values(sheet: Sheet) -> str:
    """Words, such as gear, say more at a glance than figures do, so they come first."""
    keys = [key for key in sheet if key not in ("name", "player", "side", "dice")]
    keys.sort(key=lambda key: not isinstance(sheet[key], str | list))
    keys.sort(key=lambda key: isinstance(sheet[key], str) and len(sheet[key]) > LONGEST_WORDS)
    given = [key for key in keys if sheet[key] not in ([], {})]
    return " · ".join(f"{key.replace('_', ' ')} {_in_brief(sheet[key])}" for key in given)


def _in_brief(value: Any) -> str:
    """Records, such as techniques, go by their names. Wounds have none, and are counted."""
    if not (isinstance(value, list) and all(isinstance(each, Mapping) for each in value)):
        return as_text(value)
    names = [str(each["name"]) for each in value if each.get("name")]
    return ",".join(names) if len(names) == len(value) else str(len(value))


def _join(screen: FightScreen, name: str, sheet: Sheet) -> None:
    screen.open(
        JoinPrompt(screen, name, sheet, lambda words: _bring(screen, f"{words} from={quote(name)}"))
    )


def _bring(screen: FightScreen, command: str) -> None:
    """Reinforcements, and anyone among walls, are placed at once, since where they are matters."""
    before = set(screen.table.fight.state.combatants)
    screen.run(command)
    new = [each.id for each in screen.table.fight.fighters if each.id not in before]
    board = screen.view().board
    screen.panes.select(new[0])
    has_walls = bool(screen.table.fight.state.terrain.only("wall"))
    if (board.phase == "fighting" or has_walls) and board.unit and not screen.table.question:
        place_each(screen, new)


def _add_new(screen: FightScreen, typed: str) -> None:
    name = read_label(typed)

    def add_as(player: bool, words: str) -> None:
        screen.run(f"{words} player={as_text(player)}")
        screen.panes.select(screen.table.fight.fighters[-1].id)
        edit(screen)

    def join(player: bool) -> None:
        screen.open(JoinPrompt(screen, name, {"player": player}, partial(add_as, player)))

    items = [
        Item("a player character", partial(join, True)),
        Item("a foe, or anyone else", partial(join, False)),
    ]
    screen.open(Picker(screen, f"{name} is", items))


@FIGHTER_KEYS.on("remove", "X")
def remove(screen: FightScreen) -> None:
    """Take someone out of the encounter."""
    pick_fighter(screen, "Remove", lambda fighter: screen.run(f"remove {quote(fighter.name)}"))


@FIGHTER_KEYS.on("hide", "V", label="hide or reveal")
def hide(screen: FightScreen) -> None:
    """Keep whoever is picked out from the players' view, or bring them into it."""
    fighter = screen.subject()
    screen.run(f"set {quote(fighter.name)}.hidden {as_text(not fighter.hidden)}")


@FIGHTER_KEYS.on("roster", "C")
def roster(screen: FightScreen) -> None:
    """Open the roster of characters and templates. The fight waits."""
    screen.close_all()
    screen.lunge.navigation.open_roster(screen.table.fight.system.name)


@FIGHTER_KEYS.on("import", "I", label="import sheets")
def import_sheets(screen: FightScreen) -> None:
    """Bring sheets into the roster from a spreadsheet and add them, or draw a map from a file."""
    from screens.dialogs.import_dialog import choose_import

    system = screen.table.fight.system.name
    draw_map = partial(draw_map_file, screen)
    choose_import(screen, system, "Next, choose whom to add.", lambda _: add(screen), draw_map)
