"""Where the gear dialogs find gear and leave it: a fight, or the roster."""

import re
from collections.abc import Mapping
from typing import Protocol

from screens.panes.units import length
from screens.toolkit.screen import BaseScreen
from tracker.engine.fight import AnyFight
from tracker.engine.gear.catalogues import Piece
from tracker.engine.gear.definitions import described

METRES_AN_INCH = 0.0254

_INCHES = re.compile(r"(\d+(?:\.\d+)?) in\b")


class GearSource(Protocol):
    @property
    def screen(self) -> BaseScreen: ...

    @property
    def fight(self) -> AnyFight:
        """It is for looking at only."""

    def define(self, name: str, like: str | None, figures: Mapping[str, str]) -> None:
        """As the command `gear`."""

    def delete(self, name: str) -> None: ...


def summary(screen: BaseScreen, piece: Piece) -> str:
    """Its type and figures, in the GM's units."""

    def converted(inches: re.Match[str]) -> str:
        return length(float(inches[1]) * METRES_AN_INCH, "metres", screen.feet)

    return _INCHES.sub(converted, described(piece))
