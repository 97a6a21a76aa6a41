"""The legal moves, as a tree of pickers. Every leaf ends in a command."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.engine.space.geometry import Point
from tracker.engine.views.elements import Ring


class Preview(NamedTuple):
    """What would happen at the point under the map cursor."""

    command: str
    text: str
    path: Sequence[Point] = ()
    rings: Sequence[Ring] = ()
    warning: str = ""
    refusal: str | None = None


class Stop(NamedTuple):
    """A useful place for the map cursor."""

    label: str
    at: Point


class Aim(NamedTuple):
    """Choose a point on the map. The cursor opens on the first stop, and Tab visits the rest."""

    title: str
    preview: Callable[[Point], Preview]
    stops: Callable[[], list[Stop]]


class Menu(NamedTuple):
    """Choose from a list. It opens on its first legal choice, so put the likeliest first."""

    title: str
    choices: Callable[[], list["Choice"]]


class CommandStart(NamedTuple):
    """Open the command line on the start of a command, for the GM to finish."""

    text: str


class Choice(NamedTuple):
    """Something to do: a command, or a further thing to choose.

    `detail` gives its odds and cost. With a `refusal` it is shown dimmed, with that reason;
    without one, its command must succeed. `about` is the id of the fighter to point out.
    """

    label: str
    does: str | Menu | Aim | CommandStart
    detail: str = ""
    refusal: str | None = None
    key: str = ""  # A letter that the fight screen does not use itself.
    about: str | None = None


class Suggestion(NamedTuple):
    """What the autopilot would do next: 'stab Ada in the belly (41%)'."""

    command: str
    label: str
