"""What a game's file holds. data/plain/tables/game.toml is one, and docs/your-game.md the guide."""

import re
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, StringConstraints, field_validator, model_validator

from tracker.facade import Fight, Refusal, Rules, fold, house, limits, shorten, unknown
from tracker.systems.plain.fighter import LONGEST_FORMULA, LONGEST_TEXT, Fighter, PlainState
from tracker.systems.plain.formulas import formula_of

MOST = 1_000_000
MOST_KEYS = 60
MOST_SEGMENTS = 30
# Words of commands and of imported files, which a key would hide.
TAKEN = ("now", "from", "system", "own_gear", "secret", "until", "for")

Kind = Literal["number", "decimal", "text", "switch"]
KINDS: dict[type, Kind] = {int: "number", float: "decimal", str: "text", bool: "switch"}
BLANKS: dict[str, Any] = {"number": 0, "decimal": 0.0, "text": "", "switch": False}

Title = Annotated[str, StringConstraints(max_length=limits.NAME_LENGTH)]
Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
ANY_CASE = BeforeValidator(lambda word: fold(word) if isinstance(word, str) else word)
Fate = Annotated[Literal["dead", "unconscious", "active"], ANY_CASE]
Label = Annotated[str, StringConstraints(to_lower=True, min_length=1, max_length=40)]


class SheetField(Rules):
    title: Title = house("What the sheet calls it.", default="")
    about: Text = house("What it means.", default="")
    kind: Kind = house("number, decimal, text or switch.")
    default: bool | int | float | str = house("Its value where none is given.")
    least: int = house("The lowest that it may be.", default=-MOST, ge=-MOST, le=MOST)
    most: int = house("The highest that it may be.", default=MOST, ge=-MOST, le=MOST)
    column: Title = house("The heading of its column, if it has one.", default="")

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """The default shows the kind, and the kind says how a typed default is read."""
        if not isinstance(given, dict):
            return given
        kind = given.get("kind", KINDS.get(type(given.get("default", 0))))
        if not isinstance(kind, str) or kind not in BLANKS:
            raise ValueError("give a default that is a number, text, true or false, or a kind")
        blank = given.get("least", 0) if kind == "number" else BLANKS[kind]
        return given | {"kind": kind, "default": _as_kind(given.get("default", blank), kind)}

    @model_validator(mode="after")
    def _default_fits(self) -> Self:
        is_number = self.kind in ("number", "decimal")
        if is_number and not self.least <= float(self.default) <= self.most:
            raise ValueError(f"its default must lie from {self.least:,} to {self.most:,}")
        return self


def _as_kind(value: Any, kind: str) -> Any:
    text = str(value).strip().casefold()
    if kind == "text" and isinstance(value, str) and len(value) <= LONGEST_TEXT:
        return value
    if kind == "switch" and text in ("true", "on", "false", "off"):
        return text in ("true", "on")
    if kind == "number" and re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        return int(text)
    if kind == "decimal" and re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]+)?", text):
        return float(text)
    raise ValueError(f'its default "{shorten(str(value))}" does not fit its kind, {kind}')


class GamePool(Rules):
    title: Title = house("What the sheet calls it.", default="")
    about: Text = house("What it means.", default="")
    default: int = house("Its size where none is given.", default=10, ge=0, le=MOST)
    column: Title = house("The heading of its column, if not its title.", default="")
    refills: Annotated[Literal["turn", "round", "rest", "sleep", "never"], ANY_CASE] = house(
        "When it fills again: turn, round, rest, sleep or never.", default="never"
    )
    temporary: bool = house("Whether it has temporary points, which go first.", default=False)
    knocks_out: bool = house("Whether someone falls unconscious when it is empty.", default=False)


class Chart(Rules):
    field: Annotated[str, BeforeValidator(lambda name: key_for(str(name)))] = house(
        "The field that the chart goes by.", default="speed"
    )
    segments: int = house("How many a round has.", default=1, ge=1, le=MOST_SEGMENTS)
    acts: dict[str, list[int]] = house("By speed, the segments in which one acts.", default={})

    @model_validator(mode="after")
    def _rows_fit(self) -> Self:
        for speed, segments in self.acts.items():
            if not re.fullmatch(r"-?[0-9]{1,6}", speed):
                raise ValueError(f'acts has the row "{shorten(speed)}", which is no whole number')
            if not segments or not all(1 <= each <= self.segments for each in segments):
                raise ValueError(f"acts.{speed} must list segments from 1 to {self.segments}")
        return self


class Game(Rules):
    map: bool = house("Show the map. It also appears once it has any terrain.", default=False)
    feet: bool = house("Show distances in feet, and read an imported pace so.", default=False)
    round_seconds: float = house("The length of a round.", default=6, ge=1, le=86_400)
    clock: Annotated[Literal["initiative", "sides", "chart"], ANY_CASE] = house(
        "How turns go round: initiative, sides or chart.", default="initiative"
    )
    initiative: str = house(
        "The dice for whoever has no init. They may name fields.",
        default="1d20",
        max_length=LONGEST_FORMULA,
    )
    lowest_first: bool = house("The lowest initiative acts first.", default=False)
    reroll: bool = house("Initiative is rolled again each round.", default=False)
    together: bool = house("Copies of one kind share a roll for initiative.", default=False)
    health: str = house("The pool that damage comes off.", default="")
    at_zero: Fate = house("What a foe is at 0 health: dead, unconscious or active.", default="dead")
    players_at_zero: Fate = house(
        "The same for a player character. An active one keeps a turn.", default="active"
    )

    fields: dict[str, SheetField] = house("The sheet's values.", default={}, max_length=MOST_KEYS)
    pools: dict[str, GamePool] = house(
        "What is spent and regained.", min_length=1, max_length=MOST_KEYS
    )
    conditions: dict[Label, Text] = house("What each condition means.", default={})
    chart: Chart = house("The speed chart.", default_factory=Chart)

    file: str = house("The game's file, without .toml.", default="", pattern=r"^[\w-]{0,60}$")
    title: Title = house("The game's name.", default="")
    about: Text = house("One line on it, for the list of games.", default="")
    credit: Text = house("Who wrote it.", default="")

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        pools = given.get("pools", {"hp": {"title": "Hit points", "column": "HP"}})
        first = next(iter(pools), "") if isinstance(pools, dict) else ""
        health = given.get("health") or first
        return given | {"pools": pools, "health": key_for(str(health))}

    @field_validator("fields", "pools", mode="before")
    @classmethod
    def _as_tables(cls, given: Any) -> Any:
        """`AC = 10` is short for the table of a field `ac`, with that title and that default."""
        if not isinstance(given, dict):
            return given
        tables: dict[str, Any] = {}
        for typed, value in given.items():
            if (name := key_for(typed)) in tables:
                raise ValueError(f"{name} is there twice")
            title = (typed[:1].upper() + typed[1:]).replace("_", " ")[: limits.NAME_LENGTH]
            table = value if isinstance(value, dict) else {"default": value}
            tables[name] = {"title": title} | table
        return tables

    @field_validator("conditions", mode="before")
    @classmethod
    def _as_table(cls, given: Any) -> Any:
        if isinstance(given, list):
            return dict.fromkeys(map(str, given), "")
        for name, meaning in given.items() if isinstance(given, dict) else ():
            if not isinstance(meaning, str):
                raise ValueError(
                    f'write {shorten(name)} = "what it means"; how long it lasts is said in play'
                )
        return given

    @field_validator("initiative", mode="before")
    @classmethod
    def _as_text(cls, given: Any) -> Any:
        return str(given) if type(given) is int else given

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        self._require_free_keys()
        if self.health not in self.pools:
            raise ValueError(f"health: {unknown('pool', self.health, self.pools).message}")
        try:
            formula_of(self.initiative, dict.fromkeys(self.numbers, 1))
        except Refusal as fault:
            raise ValueError(f"initiative: {fault.message}") from None
        if self.clock == "chart" and not self.chart.acts:
            raise ValueError("chart.acts is missing, and this clock needs it")
        if self.clock == "chart" and self.chart.field not in self.numbers:
            fault_in_field = unknown("field", self.chart.field, self.numbers)
            raise ValueError(f"chart.field: {fault_in_field.message}")
        return self

    def _require_free_keys(self) -> None:
        made = [(f"fields.{name}", name) for name in self.fields]
        for name in self.pools:
            made += [(f"pools.{name}", each) for each in (name, f"max_{name}", f"temp_{name}")]
        taken = {*TAKEN, *Fighter.model_fields, *dir(Fighter)}
        for where, name in made:
            if not re.fullmatch(r"[^\W\d_]\w{0,39}", name):
                raise ValueError(f"{where}: a key is a letter, then letters, digits or _, up to 40")
            if name in taken or name.startswith("model_"):
                raise ValueError(f"{where}: the key {name} is taken; choose another")
            taken.add(name)

    @property
    def numbers(self) -> list[str]:
        """The keys that dice may name."""
        fields = [name for name, field in self.fields.items() if field.kind == "number"]
        return [*fields, *self.pools]


def key_for(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip().casefold())


PlainFight: TypeAlias = Fight[PlainState[Fighter], Fighter, Game]
