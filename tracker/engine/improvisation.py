"""What a game says of actions and wounds that its rules do not cover."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.state import Combatant, Model
from tracker.engine.views.choices import Choice

if TYPE_CHECKING:
    from tracker.engine.fight import AnyFight

G = TypeVar("G", bound="AnyFight")
F = TypeVar("F", bound=Combatant)


class Price(NamedTuple):
    """One of a game's currencies."""

    title: str
    about: str
    usual: float = 0  # What an action costs when no price at all is named.
    most: float = 100
    is_whole: bool = False


THE_TURN = Price("Turns", "1 takes the turn, and 0 is free.", usual=1, most=1, is_whole=True)


class Check(Model):
    key: str
    difficulty: int


class Attempt(Model):
    """An action that no rule covers. Its text reads on from the fighter's name."""

    text: str
    ap: float = 0
    mp: float = 0
    check: Check | None = None
    using: str = ""  # What it uses up.


class Improvisation(Generic[G, F]):
    """As it stands, an action takes the turn, and there are no checks and no wounds."""

    prices: Mapping[str, Price] = {"ap": THE_TURN}  # By keyword: `ap`, `mp` or both.
    check_keys: Sequence[str] = ()
    usual_difficulty = 0
    about_difficulty = ""
    about_order = ""  # What takes the place of `reorder` and `delay`, if the game has neither.

    def attempt(self, fight: G, actor: F, attempt: Attempt) -> Rule[bool | None]:
        """Pay the price, and `resolve` the attempt when the game's clock says so."""
        passed = yield from self.resolve(fight, actor, attempt)
        if attempt.ap:
            yield from fight.system.end_turn(fight)
        return passed

    def resolve(self, fight: G, actor: F, attempt: Attempt) -> Rule[bool | None]:
        """Tell of it, and make its check. The value is None if it has none."""
        if attempt.using and attempt.using not in self.carried(actor):
            fight.log(f"Too late: {actor.name} no longer has the {attempt.using}")
            return None
        fight.log(f"{actor.name} {attempt.text}", public=True)
        if attempt.using:
            self.carried(actor).remove(attempt.using)
            fight.log(f"{actor.name}'s {attempt.using} is used up", public=actor.numbers_or())
        if attempt.check is None:
            return None
        return (yield from self.check(fight, actor, attempt.check.key, attempt.check.difficulty))

    def check(self, fight: G, fighter: F, key: str, difficulty: int) -> Rule[bool]:
        """Make and log the game's own kind of check, on one of `check_keys`."""
        yield from nothing()
        return True

    def carried(self, fighter: F) -> list[str]:
        """The fighter's own list of what can be used up."""
        return []

    def wound_choices(self, fight: G, fighter: F) -> list[Choice]:
        """The ways to hurt this fighter, and then the wounds that can be healed."""
        return []
