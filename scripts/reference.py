"""Write the generated part of each docs page from the program's own declarations.

python -m scripts.reference           rewrites the pages
python -m scripts.reference --check   fails if any is out of date
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from screens.cli.arguments import build_parser
from screens.fight.screen import FightScreen
from screens.home.screen import HomeScreen
from screens.panes.screen import PANE_KEYS
from screens.replay.screen import ReplayScreen
from screens.roster.screen import RosterScreen
from screens.seat.screen import SeatScreen
from screens.toolkit.common_keys import COMMON_KEYS
from screens.toolkit.keys import Key, Keys
from tracker import systems
from tracker.engine.commands import COMMON
from tracker.engine.fighters.sheets import as_text, keys_of, read_sheet
from tracker.engine.language.commands import Command
from tracker.engine.state import Combatant
from tracker.store.games.library import FileLibrary, rulebook_folder
from tracker.store.home import Home
from tracker.table import Table

DOCS = Path(__file__).parent.parent / "docs"
MARKER = "<!-- generated below -->"


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    if rows := list(rows):
        yield from ("", title, "", _row(headings), "|" + "---|" * len(headings))
        yield from map(_row, rows)


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(" ".join(cell.replace("|", "\\|").split()) for cell in cells) + " |"


def command_table(title: str, commands: Iterable[Command]) -> Iterator[str]:
    return table(title, ["Command", "Does"], ([f"`{c.usage}`", c.about] for c in commands))


def key_table(title: str, keys: Iterable[Key]) -> Iterator[str]:
    rows = ([" ".join(f"`{each}`" for each in key.keys), key.about, f"`{key.id}`"] for key in keys)
    return table(title, ["Key", "Does", "Id"], rows)


def sheet_table(
    title: str, fighter_type: type[Combatant], but: Iterable[str] = ()
) -> Iterator[str]:
    defaults = read_sheet(fighter_type(id=""))
    rows = []
    for key in keys_of(fighter_type).values():
        if key.name not in but:
            words = f" One of: {', '.join(key.options)}." if key.is_choice else ""
            default = as_text(defaults[key.name])
            rows.append([f"`{key.name}`", key.group, default, f"{key.title}. {key.about}{words}"])
    return table(title, ["Key", "Group", "Default", "Meaning"], rows)


def calls() -> Iterator[Sequence[str]]:
    subparsers = next(each for each in build_parser()._actions if isinstance(each.choices, dict))
    assert isinstance(subparsers, argparse._SubParsersAction)
    for call in subparsers._get_subactions():
        parser = subparsers.choices[call.dest]
        own = [each for each in parser._actions if each.dest not in ("help", "home", "ascii")]
        yield [f"`lunge {' '.join([call.dest, *map(_usage, own)])}`", call.help or ""]


def _usage(option: argparse.Action) -> str:
    """Our own, since argparse's wording differs between versions of Python."""
    value = "|".join(option.choices) if option.choices else str(option.metavar or option.dest)
    flag = option.option_strings[:1]
    text = " ".join(flag if option.nargs == 0 else [*flag, value])
    return text if option.required and option.nargs != "*" else f"[{text}]"


def commands_page(demo: Table) -> Iterator[str]:
    own = {command.name for command in demo.fight.system.vocabulary}
    outer = [command for command in demo.commands() if command.name not in own]
    yield from table("## Calls", ["Call", "Does"], calls())
    yield from command_table("## Commands of every system", [*COMMON, *outer])
    yield from sheet_table("## Keys of every combatant", Combatant)


def keys_page() -> Iterator[str]:
    for title, keys, shared in (
        ("The fight screen", FightScreen.KEYS, PANE_KEYS),
        ("A player's seat", SeatScreen.KEYS, PANE_KEYS),
        ("The replay screen", ReplayScreen.KEYS, PANE_KEYS),
        ("The panes, in a fight, a replay or the players' view", PANE_KEYS, COMMON_KEYS),
        ("The home screen", HomeScreen.KEYS, COMMON_KEYS),
        ("The roster", RosterScreen.KEYS, COMMON_KEYS),
        ("Everywhere", COMMON_KEYS, Keys()),
    ):
        yield from key_table(f"## {title}", (key for key in keys if key not in shared))


def rulebook_note(system: str) -> Iterator[str]:
    if FileLibrary().rulebook(system):
        path = f"data/{rulebook_folder(system)}/rulebook.toml"
        yield from (
            "",
            "A `book` rule is the rulebook's. A `house` rule is Lunge's, where the book is silent",
            "or unclear. *See* gives the book's heading, or the subject of a passage with none.",
            f"[`{path}`](../../{path}) gives the version and checksum",
            "of the text, whose lines the code's comments and tests cite.",
        )


def system_page(demo: Table) -> Iterator[str]:
    fight, system = demo.fight, demo.fight.system
    yield from ("", "## Rules")
    yield from rulebook_note(system.name)
    for topic, rulings in groupby(demo.library.manual(system.name), lambda each: each.topic):
        rows = ([each.rule, each.does, each.source, each.heading] for each in rulings)
        yield from table(f"### {topic}", ["Rule", "What Lunge does", "Source", "See"], rows)
    yield from command_table("## Commands", system.commands)
    yield from sheet_table("## Sheet", system.fighter_type, but=keys_of(Combatant))
    derived = system.derived(fight, fight.fighters[0])
    yield from ("", f"Worked out, under `NAME.now`: {', '.join(f'`{key}`' for key in derived)}.")
    conditions = ([f"`{label}`", about] for label, about in system.conditions.items())
    yield from table("## Conditions", ["Label", "Effect"], conditions)
    if system.views.unit:
        kinds = ([f"`{name}`", kind.glyph, kind.about] for name, kind in system.terrain.items())
        yield from table("## Terrain", ["Kind", "Drawn", "Effect"], kinds)


def pages(home: Home) -> Iterator[tuple[Path, Iterator[str]]]:
    demos = {name: Table.demo(home, name, seed=1, saved=False) for name in systems.names()}
    yield DOCS / "commands.md", commands_page(demos[systems.DEFAULT])
    yield DOCS / "keys.md", keys_page()
    for name, demo in demos.items():
        yield DOCS / "systems" / f"{name}.md", system_page(demo)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check
    stale = []
    with TemporaryDirectory() as folder:
        for path, lines in pages(Home.locate(Path(folder))):
            was = path.read_text(encoding="utf-8")
            now = "\n".join([was.partition(MARKER)[0] + MARKER, *lines, ""])
            if now != was:
                stale.append(path.name)
                if not only_check:
                    path.write_text(now, encoding="utf-8")
    if stale and only_check:
        print(f"Out of date: {', '.join(stale)}. Run: python -m scripts.reference")
    return 1 if stale and only_check else 0


if __name__ == "__main__":
    sys.exit(main())
