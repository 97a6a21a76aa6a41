"""The seat screen's type, for annotations in the modules that the screen itself imports."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from screens.seat import screen

SeatScreen: TypeAlias = "screen.SeatScreen"
