"""How a rule asks for a die or a decision.

A rule is a generator. It calls `yield from roll(...)` or `yield from ask(...)`, and the runner
answers. The GM may boost or override while a question is open, so read the fight after asking,
never before: `x -= yield ...` reads `x` too early.
"""

import math
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from pydantic import SerializerFunctionWrapHandler, model_serializer

from tracker.engine.dice.rolls import Die, Rolled
from tracker.engine.errors import Refusal
from tracker.engine.state import Combatant, Model
from tracker.engine.text import pick


class Option(NamedTuple):
    """One answer: the word that gives it, how it reads, and why it is barred, if it is."""

    word: str
    label: str = ""
    detail: str = ""
    refusal: str | None = None


class Ask(NamedTuple):
    """A decision, put to a fighter or (with None) to the GM.

    `default` is what the autopilot would answer. `public` is the wording that players may see.
    With `is_routine` no other answer is sensible, and the screen gives it unasked.
    """

    key: str
    who: Combatant | None
    text: str
    options: list[Option]
    default: str
    public: str | None = None
    is_routine: bool = False


class Stakes(NamedTuple):
    """All totals below `least` come to the same, and so do all from `most` up."""

    least: float = -math.inf
    most: float = math.inf


class Roll(NamedTuple):
    """A roll. `need` gives what it must show, such as '60 or more', when someone is asked."""

    key: str
    who: Combatant | None
    die: Die
    purpose: str
    need: Callable[[], str] | None = None
    stakes: Callable[[], Stakes] = Stakes

    def is_settled(self, faces: Sequence[int]) -> bool:
        """Whether no follow-up to these faces can change what comes of the roll."""
        if not (direction := self.die.direction(faces)):
            return False
        nearest, stakes = self.die.total([*faces, 1]), self.stakes()
        return nearest >= stakes.most if direction > 0 else nearest < stakes.least


class Fetch(NamedTuple):
    key: str
    read: Callable[[], str]


T = TypeVar("T")
Rule: TypeAlias = Generator[Ask | Roll | Fetch, Any, T]


def roll(
    key: str,
    who: Combatant | None,
    die: Die,
    purpose: str,
    need: Callable[[], str] | None = None,
    stakes: Callable[[], Stakes] = Stakes,
) -> Rule[Rolled]:
    """Roll for someone; the purpose reads on from 'Ada rolls d100', as 'to hit Bran' does."""
    rolled: Rolled = yield Roll(key, who, die, purpose, need, stakes)
    return rolled


def roll_to_reach(
    key: str,
    who: Combatant | None,
    die: Die,
    purpose: str,
    need: Callable[[], int],
    margin: float = 0,
) -> Rule[Rolled]:
    """Roll for a total or more. Passing or failing by more than `margin` makes no difference."""

    def stakes() -> Stakes:
        return Stakes(need() - margin, need() + margin)

    return roll(key, who, die, purpose, lambda: f"{need()} or more", stakes)


def ask(question: Callable[[], Ask | None]) -> Rule[str | None]:
    """The word of the option chosen, or None if there is nothing to ask.

    The question is made afresh after each boost or override, which may have settled it.
    A question with one legal answer is not asked.
    """
    while asked := question():
        legal = [option for option in asked.options if option.refusal is None]
        if len(legal) < 2:
            return legal[0].word if legal else None
        answer: str | None = yield asked
        if answer is not None:
            return answer
    return None


def fetch(key: str, read: Callable[[], str]) -> Rule[str]:
    """What a file holds. It is recorded as a die is, so the step never needs the file again."""
    text: str = yield Fetch(key, read)
    return text


def nothing() -> Rule[None]:
    """The rule that does nothing, for a hook that has no dice to roll."""
    yield from ()


class FacesWanted(Model):
    """What an open roll still needs, so that a screen can take its faces as they are typed."""

    sides: int
    faces_wanted: int


_STORED_IF_SET = ("direction", "is_routine")


class Question(Model):
    """An open question, as it is saved and shown."""

    key: str
    who: str
    who_id: str | None
    text: str
    public: str | None
    options: list[Option]
    default: str
    throw: FacesWanted | None = None
    direction: int = 0  # For a follow-up die: 1 if it adds, and -1 if it subtracts.
    is_routine: bool = False

    @model_serializer(mode="wrap")
    def _without_defaults(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = serialize(self).items()
        return {key: value for key, value in fields if value or key not in _STORED_IF_SET}


def choose(options: list[Option], text: str) -> Option:
    """The option that an answer means. Its first words alone take the first that fits."""
    typed = text.casefold().split()
    fitting = [option for option in options if option.word.casefold().split() == typed]
    fitting = fitting or [
        option for option in options if option.word.casefold().split()[: len(typed)] == typed
    ]
    if not fitting:
        word = pick("answer", text, (option.word for option in options), "value")
        fitting = [option for option in options if option.word == word]
    for option in fitting:
        if option.refusal is None:
            return option
    raise Refusal(fitting[0].refusal or "")
