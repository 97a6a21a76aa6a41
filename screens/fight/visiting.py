"""The keys that look at the fight in another way, and change nothing in it."""

from screens.fight.desk import Desk
from screens.keys import Keys
from tracker.engine.views import GM, PLAYERS

VISITING_KEYS = Keys()


@VISITING_KEYS.on("players_view", "v", label="players' view")
def players_view(desk: Desk) -> None:
    """See exactly what the players see, or go back to your own view."""
    desk.viewer = PLAYERS if desk.viewer.gm else GM
    desk.stage.return_to_the_present()


@VISITING_KEYS.on("replay", "R")
def replay(desk: Desk) -> None:
    """Step through what has happened, branch from it, or mend a mistake."""


@VISITING_KEYS.on("report", "E")
def report(desk: Desk) -> None:
    """Show the after-action report."""


@VISITING_KEYS.on("simulate", "S")
def simulate(desk: Desk) -> None:
    """Play the fight out many times from here, to see each side's chance."""
