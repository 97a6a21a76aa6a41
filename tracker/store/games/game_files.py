"""Games that are defined in one TOML file each: our examples, and the GM's own.

The plain system plays them. `games/starfall.toml` is the system `plain-starfall`.
"""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.library import Library
from tracker.engine.rule_numbers.rules import Rules
from tracker.engine.system import AnySystem
from tracker.engine.text import listing, printable
from tracker.engine.validation import validated
from tracker.store.files.plain_text import decode, read_toml, require_tame
from tracker.store.files.read_write import read_file, refusing_os_errors, write_atomically
from tracker.store.home import Home

PLAYED_BY = "plain"
FIGHTERS = "fighters"
LARGEST_MEGABYTES = 1
GAMES_KEPT = 32
LONGEST_NAME = 60


class GameFile(NamedTuple):
    system: AnySystem
    rules: Rules
    fighters: dict[str, dict[str, Any]]  # Its ready-made ones.


def is_a_game(name: str) -> bool:
    return name.casefold().startswith(f"{PLAYED_BY}-")


def name_for(stem: str) -> str:
    words = re.findall(r"[^\W_]+", stem.casefold())
    return f"{PLAYED_BY}-{'-'.join(words)[:LONGEST_NAME] or 'game'}"


def own_folder(home: Home) -> Path:
    return home.config / "games"


def examples() -> dict[str, Path]:
    return _files_in(systems.data_folder(PLAYED_BY) / "games")


def game_paths(home: Home | None) -> dict[str, Path]:
    """By system name. One of the GM's own hides an example of the same name."""
    return examples() | (_files_in(own_folder(home)) if home else {})


def _files_in(folder: Path) -> dict[str, Path]:
    # Editors and macOS leave hidden files beside the real ones.
    with refusing_os_errors(f"read {folder}"):
        return {name_for(path.stem): path for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))}


def read_game(library: Library, path: Path) -> GameFile:
    """A refusal names the file and the key."""
    content = read_file(path, LARGEST_MEGABYTES)
    try:
        return _game_in(library, content, name_for(path.stem))
    except Refusal as fault:
        raise Refusal(printable(f"{path}: {fault.message}"), "value") from None


@lru_cache(maxsize=GAMES_KEPT)
def _game_in(library: Library, content: bytes, name: str) -> GameFile:
    tables = read_toml(decode(content))
    require_tame(tables)
    if not tables:
        raise Refusal("It is empty")
    fighters = tables.pop(FIGHTERS, {})
    plain = systems.load(PLAYED_BY)
    rules = validated(plain.rules_type, tables | {"file": name.removeprefix(f"{PLAYED_BY}-")})
    return GameFile(plain.under(rules), rules, _checked(library, rules, fighters))


def _checked(library: Library, rules: Rules, fighters: Any) -> dict[str, dict[str, Any]]:
    """Each is tried out in an empty fight."""
    from tracker.store.roster.sheet_preview import SheetPreviewer

    if not isinstance(fighters, dict):
        raise Refusal(f"{FIGHTERS} must be a table, with each fighter under their name")
    previewer = SheetPreviewer(library, PLAYED_BY, rules)
    checked = {}
    for name, keys in fighters.items():
        if not isinstance(keys, dict):
            raise Refusal(f"{FIGHTERS}.{name} must be a table of keys, such as {{ player = true }}")
        preview = previewer.preview(name, {key.casefold(): value for key, value in keys.items()})
        for key, fault in preview.errors.items():
            if key not in previewer.keys and ";" not in fault:
                fault += f"; the file's pools and fields are {listing(_own_keys(rules))}"
            raise Refusal(f"{FIGHTERS}.{name}.{key}: {fault}")
        checked[preview.name] = preview.keys
    return checked


def _own_keys(rules: Rules) -> list[str]:
    tables = rules.model_dump(include={"pools", "fields"})
    return [*tables["pools"], *tables["fields"]]


def add_game(library: Library, home: Home, source: Path, title: str = "") -> Path:
    """Copy a sound file among the GM's games, under another title if one is given."""
    read_game(library, source)
    content = read_file(source, LARGEST_MEGABYTES)
    name = name_for(title or source.stem)
    if taken := _files_in(own_folder(home)).get(name):
        raise Refusal(f"You have that game already, in {taken}", "name")
    if title:
        content = _retitled(decode(content), title).encode()
    path = own_folder(home) / f"{name.removeprefix(f'{PLAYED_BY}-')}.toml"
    with refusing_os_errors(f"write {path}"):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, [content])
    return path


def _retitled(example: str, title: str) -> str:
    lines = {"title": json.dumps(title, ensure_ascii=False), "about": '""', "credit": '""'}
    return re.sub(
        r"(?m)^(title|about|credit) = .*$", lambda old: f"{old[1]} = {lines[old[1]]}", example
    )
