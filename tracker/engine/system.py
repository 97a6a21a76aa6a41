"""The interface that a rule system plugs into."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeAlias

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.fight import Fight
from tracker.engine.fight_log import S
from tracker.engine.gear.catalogues import Equipment
from tracker.engine.gear.looting import Looting
from tracker.engine.improvisation import Improvisation
from tracker.engine.language.commands import Commands
from tracker.engine.log.entries import Entry
from tracker.engine.marching.pace import Marching
from tracker.engine.rule_numbers.renames import Renames
from tracker.engine.rule_numbers.rules import R
from tracker.engine.state import F, OrderKind, PlaceInRound, State
from tracker.engine.views.choices import Choice, Suggestion
from tracker.engine.views.game_views import Views


class Terrain(NamedTuple):
    """A kind of terrain. Painting one replaces whatever else lies there in the same layer."""

    glyph: str
    about: str
    layer: str = "ground"
    level: str = ""  # What its level means, if it has one: "Height in metres".
    thin: bool = False  # Whether it can be a line at any angle.
    usual: float = 1  # The level that the screen offers.
    opaque: bool = False  # Whether it blocks sight.


class Reading(NamedTuple):
    """A key's value as it is read from a published sheet, and the headings that this uses up."""

    key: str
    value: Any
    headings: Sequence[str]


class Published(NamedTuple):
    readings: list[list[Reading]]  # For each sheet.
    warnings: Sequence[str] = ()


WALL = Terrain("█", "Blocks movement and attacks.", thin=True, opaque=True)


class System(ABC, Generic[S, F, R]):
    """A game's rules. An instance holds no state: everything is in the fight it is handed.

    Rules are deterministic. They read no clock, no random state and no order of a set.
    """

    name: str
    title: str
    about: str
    credit: str
    # Raise this with any change of arithmetic, so that a half-done action is not resumed under it.
    version = 1

    state_type: type[S]
    fighter_type: type[F]
    rules_type: type[R]
    renames = Renames()  # Of the fields of those three, so that what was stored still opens.

    commands: Commands
    vocabulary = Commands()  # Those, over the commands of every system. Loading fills it in.
    keys: Mapping[str, str] = {}  # The key of each of `choices`, by the id that keymaps know it by.
    other_words: Mapping[str, str] = {}  # By the same ids, more words by which `/` finds them.
    views: Views[S, F, R]
    improvisation: Improvisation[Any, F] = Improvisation()
    conditions: Mapping[str, str] = {}  # The labels that take effect, and what each does.
    equipment: Equipment | None = None  # Its tables of gear, if it has any.
    looting: Looting | None = None  # How gear is taken from the ground and the fallen.
    marching: Marching[Any, Any] | None = None  # How the party walks as one, on a map.
    terrain: Mapping[str, Terrain] = {"wall": WALL}
    scenes: Mapping[str, Sequence[str]] = {}  # The scene keys that take effect, and their values.
    order_kinds: Sequence[OrderKind] = ("attack", "hold")  # Those that `suggest` honours.

    has_seconds = False  # Whether its rules count them. If not, short times are told in rounds.
    has_dice = True  # Whether playing it rolls any.
    has_victory = True  # Whether the last side standing wins. If not, the GM ends the fight.

    @cached_property
    def has_autopilot(self) -> bool:
        """Whether `suggest` plays the game, as it is taken to if the system has its own."""
        return type(self).suggest is not System.suggest

    @cached_property
    def opaque_terrain(self) -> tuple[str, ...]:
        return tuple(name for name, kind in self.terrain.items() if kind.opaque)

    @property
    def plays_to_a_win(self) -> bool:
        """Whether a fight can be played out with nobody at the keys."""
        return self.has_autopilot and self.has_victory

    @property
    def scene_keys(self) -> list[str]:
        """Light and weather can always be noted, even where they change no roll."""
        return list(dict.fromkeys([*self.scenes, "light", "weather"]))

    def under(self, rules: R) -> "System[S, F, R]":
        """The system that plays these rules: another, if they shape its sheet and views.

        This may refuse rules that do not fit together. A fight stores `stored_as` and its rules.
        """
        return self

    @property
    def stored_as(self) -> str:
        """The name of the installed system from which `under` makes this one."""
        return self.name

    # The clock

    @abstractmethod
    def round_seconds(self, rules: R) -> float: ...

    def stamp(self, fight: Fight[S, F, R]) -> str:
        """The time, as short as can be, for a log entry."""
        return f"R{fight.state.round}" if fight.state.round else ""

    def place_in_round(self, fight: Fight[S, F, R]) -> PlaceInRound | None:
        """How far the round has gone. None if the clock's seconds say all that there is to say."""
        order, turn = fight.state.order, fight.state.turn
        if turn is None or turn not in order[1:]:
            return None
        return PlaceInRound(turn=turn, count=order.index(turn))

    def has_reached(self, fight: Fight[S, F, R], place: PlaceInRound) -> bool:
        """Whether this round has come as far as a place in an earlier one."""
        order, turn = fight.state.order, fight.state.turn
        if turn is None or turn not in order:
            return True
        # If whoever had that turn is gone, the place has passed to the next in line.
        count = order.index(place.turn) if place.turn in order else place.count
        return order.index(turn) >= count

    def public_stamp(self, fight: Fight[S, F, R]) -> str:
        """The same for players, in a game whose clock could give away someone hidden."""
        return self.stamp(fight)

    @abstractmethod
    def start(self, fight: Fight[S, F, R]) -> Rule[None]:
        """Open round 1, setting `state.order` and beginning the first turn."""

    @abstractmethod
    def end_turn(self, fight: Fight[S, F, R]) -> Rule[None]: ...

    @abstractmethod
    def settle(self, fight: Fight[S, F, R]) -> Rule[None]:
        """After each command of a fight under way: pass on a turn that cannot go on.

        Its fighter may have fallen, been removed or run out of points; or it may be nobody's
        turn, and someone has been revived.
        """

    def advance(self, fight: Fight[S, F, R]) -> Rule[None]:
        """Move the clock on by its smallest unit, everyone passing."""
        began = fight.state.seconds
        while fight.state.seconds == began and fight.active is not None:
            yield from self.end_turn(fight)

    def rest(self, fight: Fight[S, F, R], seconds: float, sleep: bool) -> Rule[None]:
        """Everyone rests, in or out of a fight. Pass the time, and recover what it restores."""
        fight.pass_time(seconds)
        yield from nothing()

    def rest_gives(self, fight: Fight[S, F, R], seconds: float) -> str:
        """A few words on what a rest so long gives back, for the screen's list of lengths."""
        return ""

    def rest_choices(self, fight: Fight[S, F, R]) -> list[Choice]:
        """The game's own ways to rest, which the screen offers after the usual lengths."""
        return []

    # Fighters

    def arrive(self, fight: Fight[S, F, R], fighter: F, given: Collection[str]) -> None:
        """Someone was added. Fill in what was not given and depends on what was."""

    def adjust(self, fight: Fight[S, F, R], fighter: F, keys: Collection[str]) -> None:
        """The GM has given these keys: refuse what the tables lack, and let the rest follow.

        This runs before `arrive` for someone new, and with 'conditions' when one changes.
        A change inside a key gives its path too, such as 'wounds.0.points'.
        """

    def leave(self, fight: Fight[S, F, R], fighter: F) -> None:
        """Someone is about to be removed. Forget every mention of them."""

    def call_off(self, fight: Fight[S, F, R], fighter: F, target: F) -> None:
        """The target has become an ally. End whatever the fighter was doing to them."""

    def passing_conditions(self, fight: Fight[S, F, R], fighter: F) -> Collection[str]:
        """The labels that end with the fight for this fighter, whoever wins it."""
        return ()

    def regroup(self, fight: Fight[S, F, R], fighter: F) -> None:
        """The fighter's side holds the field. Untie them, and gather what they dropped."""

    def warnings(self, fight: Fight[S, F, R], fighter: F) -> list[str]:
        """The character-building limits that this sheet breaks."""
        return []

    def read_published(self, rules: R, sheets: Sequence[Mapping[str, Any]]) -> Published:
        """What a file's sheets mean, where they are in a form that the game is published in.

        Each sheet is its values by the file's own headings. What is left alone is read as usual.
        """
        return Published([[] for _ in sheets])

    def derived(self, fight: Fight[S, F, R], fighter: F) -> Mapping[str, Any]:
        """The values under `NAME.now`: a Sum, a plain value, or a mapping of them by name."""
        return {}

    def paths(self, fight: Fight[S, F, R]) -> Mapping[str, Any]:
        """Further values for `get`, such as `segment`."""
        return {}

    # Playing

    @abstractmethod
    def choices(self, fight: Fight[S, F, R]) -> list[Choice]:
        """The game's own actions, each with its key, the commonest first.

        This is called for every frame of a fight under way, so leave the work to the menus.
        For a seat, this, `suggest` and `opening` are handed only what it knows of the fight.
        """

    def suggest(self, fight: Fight[S, F, R]) -> Suggestion | None:
        """The autopilot's next command, which must be legal and honour lasting orders.

        Taking suggestions must soon end the turn. None means that nobody can act.
        Without an autopilot, this is only what Enter does.
        """
        return Suggestion("end", "end the turn") if fight.anyone_left else None

    def decider(self, fight: Fight[S, F, R]) -> F | None:
        """Whoever the next suggestion is for."""
        return fight.active

    def opening(self, fight: Fight[S, F, R]) -> Choice | None:
        """Something that the GM should be offered now, unasked, such as the party's boosts.

        The screen offers it once for each label and round.
        """
        return None

    def follow_up(self, fight: Fight[S, F, R], entry: Entry) -> Choice | None:
        """Something that the GM should be offered after this entry, such as dealing its damage."""
        return None

    def threats(self, fight: Fight[S, F, R], fighter: F) -> list[str]:
        """The ids of the foes who could strike this fighter now. A new one halts `onward`."""
        return []

    def faults(self, fight: Fight[S, F, R]) -> list[str]:
        """The invariants that are broken. Legal play never breaks one; the tests hold that."""
        return []


AnySystem: TypeAlias = System["State[Any]", Any, Any]
