"""The files that ship with Lunge, and the GM's own on top of them."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from tracker import systems
from tracker.engine.errors import Refusal, UnusableFile
from tracker.engine.gear.catalogues import Piece
from tracker.engine.gear.definitions import read_piece
from tracker.engine.language.words import quote
from tracker.engine.library import ManualRow
from tracker.engine.rule_numbers.rules import Rules, settings
from tracker.engine.system import AnySystem
from tracker.engine.text import fold, listing, shorten
from tracker.engine.validation import validated
from tracker.store.games.game_files import (
    PLAYED_BY,
    GameFile,
    game_paths,
    is_a_game,
    name_for,
    own_folder,
    read_game,
)
from tracker.store.games.house_rules import merged, rule_files, with_house_rules
from tracker.store.home import Home, expanded

if TYPE_CHECKING:
    from tracker.store.games.rulebook import Rulebook
    from tracker.store.roster.roster_file import GearEntry

Sheets = dict[str, dict[str, Any]]
FightReader = Callable[[str], dict[str, Any]]


class FileLibrary:
    """Without a home, it holds only what ships with Lunge."""

    default_system = systems.DEFAULT

    def __init__(self, home: Home | None = None, read_fight: FightReader | None = None) -> None:
        self.home = home
        self._read_fight = read_fight
        self._games_home = home  # A demo does without the GM's rules, but may be of their game.
        self._tell_roster_fault: Callable[[str], None] | None = None

    @contextmanager
    def despite_the_roster(self, tell: Callable[[str], None]) -> Iterator[None]:
        """Meanwhile, a roster that cannot be read is told of, and `sheets` does without it."""
        outer, self._tell_roster_fault = self._tell_roster_fault, tell
        try:
            yield
        finally:
            self._tell_roster_fault = outer

    def system_names(self) -> list[str]:
        """Those that can be played: our own, the games in files, and the plug-ins."""
        games = [name for name, fault in self.games().items() if not fault]
        return list(dict.fromkeys([*systems.built_in(), *games, *systems.names()]))

    def games(self) -> dict[str, str]:
        """By name, each game that is defined in a file, and what is wrong with it, if anything."""
        faults = {}
        for name, path in game_paths(self._games_home).items():
            try:
                read_game(self, path)
                faults[name] = ""
            except Refusal as fault:
                faults[name] = fault.message
        return faults

    def system(self, name: str) -> AnySystem:
        if is_a_game(name):
            return self._game(name).system
        try:
            return systems.load(name)
        except Refusal:
            if name_for(name) not in game_paths(self._games_home):
                raise
        return self._game(name_for(name)).system

    def _game(self, name: str) -> GameFile:
        paths = game_paths(self._games_home)
        if (path := paths.get(name.casefold())) is None:
            where = f" in {own_folder(self._games_home)}" if self._games_home else ""
            known = listing(paths, "or")
            raise Refusal(f'The game "{shorten(name)}" has no file{where}; choose {known}', "name")
        return read_game(self, path)

    def _installed(self, name: str) -> AnySystem:
        """What plays it. A saved fight goes on although its game's file is gone or faulty."""
        return systems.load(PLAYED_BY if is_a_game(name) else name)

    def shipped_rules(self, system: str) -> Rules:
        if is_a_game(system):
            return self._game(system).rules
        rules_type = self.system(system).rules_type
        try:
            rules: Rules = validated(rules_type, shipped_tables(system))
        except Refusal as fault:
            tables = systems.data_folder(system) / "tables"
            raise Refusal(f"{tables}: {fault.message}", "value") from None
        return rules

    def rules(self, system: str) -> Rules:
        rules, equipment = self.house_rules(system), self._installed(system).equipment
        return equipment.with_pieces(rules, self.own_gear(system)) if equipment else rules

    def own_gear(self, system: str) -> list[Piece]:
        """A roster that cannot be read stops no fight."""
        if self.home is None or not self.home.roster.exists():
            return []
        from tracker.store.roster.roster_file import RosterFile

        try:
            return self.read_gear(system, RosterFile(self.home).read_gear())
        except Refusal as fault:
            if tell := self._tell_roster_fault:
                tell(f"Your own gear is left out: {fault.message}")
            return []

    def read_gear(self, system: str, entries: "list[GearEntry]") -> list[Piece]:
        """A definition that does not fit the game is passed over, and stays in the file."""
        if (equipment := self._installed(system).equipment) is None:
            return []
        pieces = []
        for entry in (each for each in entries if each.system == system):
            try:
                pieces.append(read_piece(equipment, entry.name, entry.definition, []))
            except Refusal as fault:
                if tell := self._tell_roster_fault:
                    tell(f"The roster's {entry.name} is left out: {fault.message}")
        return pieces

    def house_rules(self, system: str) -> Rules:
        """The shipped tables with the GM's files laid over them, but not the roster's gear."""
        if self.home is None or is_a_game(system):
            return self.shipped_rules(system)
        paths = [path for each in systems.lineage(system) for path in rule_files(self.home, each)]
        if not paths:
            return self.shipped_rules(system)
        game = self.system(system)
        rules: Rules = with_house_rules(
            game.rules_type, shipped_tables(system), paths, game.renames
        )
        return rules

    def fault_in_rules(self, system: str) -> str:
        """What is wrong with the GM's files of house rules, if anything."""
        if is_a_game(system):
            return ""
        try:
            self.house_rules(system)
        except Refusal as fault:
            return fault.message
        return ""

    def floor_plan(self, file: str) -> str:
        from tracker.store.maps import read_map

        try:
            return read_map(expanded(file)).model_dump_json(exclude_defaults=True)
        except Refusal as fault:
            raise UnusableFile(fault.message, fault.code) from None

    def saved_fight(self, name: str) -> dict[str, Any]:
        if self._read_fight is None:
            raise Refusal("Only an open encounter can read another")
        return self._read_fight(name)

    def manual(self, system: str) -> list[ManualRow]:
        system = PLAYED_BY if is_a_game(system) else system
        every = settings(self.shipped_rules(system))
        rulings = [ManualRow.of(row, every) for row in _shipped(system, "manual.toml")["rule"]]
        if rulebook := self.rulebook(system):
            for ruling in rulings:
                ruling.heading = rulebook.heading_for(ruling.lines)
        return rulings

    def rulebook(self, system: str) -> "Rulebook | None":
        """The text that the manual cites, if it cites one."""
        from tracker.store.games.rulebook import Rulebook

        folder = rulebook_folder(system)
        if not (systems.data_folder(folder) / "rulebook.toml").is_file():
            return None
        return Rulebook(**_shipped(folder, "rulebook.toml"))

    def ready_made(self, system: str) -> Sheets:
        if not is_a_game(system):
            return _shipped(system, "roster.toml")
        try:
            return self._game(system).fighters
        except Refusal:
            return {}

    def own_sheets(self, system: str) -> Sheets:
        if self.home is None:
            return {}
        from tracker.store.roster.roster_file import RosterFile

        entries = [entry for entry in RosterFile(self.home).read() if entry.system == system]
        renames = self._installed(system).renames
        return {entry.name: renames.in_fighter(entry.keys) for entry in entries}

    def sheets(self, system: str) -> Sheets:
        """The GM's own first. One of them hides a ready-made fighter of the same name."""
        try:
            own = self.own_sheets(system)
        except Refusal as fault:
            if self._tell_roster_fault is None:
                raise
            self._tell_roster_fault(f"{fault.message}. Only ready-made fighters are on offer")
            own = {}
        taken = {fold(name) for name in own}
        shipped = self.ready_made(system).items()
        return own | {name: keys for name, keys in shipped if fold(name) not in taken}

    def demo(self, system: str) -> str:
        """The sample fight, as a script. That of a game in a file has each of its fighters."""
        if is_a_game(system):
            fighters = map(quote, self._game(system).fighters)
            joining = [f"add {each} from={each}" for each in fighters]
            return "\n".join([f"system {quote(system)}", *joining, "start" if joining else ""])
        return (systems.data_folder(system) / "demo.lunge").read_text(encoding="utf-8")


def rulebook_folder(system: str) -> str:
    """That of the game, unless the manual names another system that comes from the same text."""
    return str(_shipped(system, "manual.toml").get("rulebook", systems.lineage(system)[0]))


@cache
def shipped_tables(system: str) -> dict[str, Any]:
    """Every file in the system's `tables` folder, on top of those of the game that it varies."""
    tables: dict[str, Any] = {}
    for each in systems.lineage(system):
        for path in sorted(systems.data_folder(each).glob("tables/*.toml")):
            tables = merged(tables, _shipped(each, f"tables/{path.name}"))
    return tables


@cache
def _shipped(system: str, name: str) -> dict[str, Any]:
    return tomllib.loads((systems.data_folder(system) / name).read_text(encoding="utf-8"))
