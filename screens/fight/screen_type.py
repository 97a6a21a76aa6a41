"""The fight screen's type, for annotations in the modules that the screen itself imports."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from screens.fight import screen

FightScreen: TypeAlias = "screen.FightScreen"
