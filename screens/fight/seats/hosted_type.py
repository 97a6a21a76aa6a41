"""The type of a fight's seats, for annotations in the modules that it imports itself."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from screens.fight.seats import hosted_fight

HostedFight: TypeAlias = "hosted_fight.HostedFight"
