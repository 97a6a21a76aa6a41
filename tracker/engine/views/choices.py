"""The legal moves, as a tree of pickers. Every leaf ends in a command."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.engine.space.geometry import Point
from tracker.engine.views.elements import Ring
from tracker.engine.views.forms import CommandForm

# Who makes a choice, where it is not one fighter.
RULING = "the GM"
ANYONE = "anyone"  # For a menu whose own choices say who.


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


class Choice(NamedTuple):
    """Something to do: a command, or a further thing to choose.

    `detail` gives its cost. With a `refusal` it is shown dimmed, with that reason; without one,
    its command must succeed. `about` is the id of the fighter to point out.
    """

    label: str
    does: str | Menu | Aim | CommandForm
    detail: str = ""
    refusal: str | None = None
    key: str = ""  # A letter that the fight screen does not use itself.
    about: str | None = None
    odds: str = ""  # Whatever a foe's numbers went into. It is for the GM alone.
    # Who makes it: a fighter's id, RULING or ANYONE. Otherwise it is whoever opened its menu, or
    # whoever the fight is waiting for.
    by: str | None = None
    id: str = ""  # What a keymap calls it. The engine fills this in, from `System.keys`.

    @property
    def odds_and_detail(self) -> str:
        return " · ".join(filter(None, [self.odds, self.detail]))


class Suggestion(NamedTuple):
    """What the autopilot would do next: 'stab Ada in the belly (41%)'."""

    command: str
    label: str
    odds: str = ""  # For the GM alone.
    is_routine: bool = False  # Nothing else is sensible, so going on need not stop for it.

    @property
    def label_and_odds(self) -> str:
        return f"{self.label} ({self.odds})" if self.odds else self.label
