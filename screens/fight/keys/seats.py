"""The keys for a table whose players have seats. What they do is imported when one is pressed."""

from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Keys

SEAT_KEYS = Keys(group="At the table")
# These are keys only while a player is asking for something.
REQUEST_KEYS = Keys(group="At the table")


@SEAT_KEYS.on("seats", "@")
def seats(screen: FightScreen) -> None:
    """Let players play from their phones or terminals: who plays whom, and a QR code for each."""
    from screens.fight.seats.seat_list import open_seats

    open_seats(screen.with_seats())


@SEAT_KEYS.on("non_players", "&", label="run non-players")
def non_players(screen: FightScreen) -> None:
    """Let the non-players run by themselves between the players' decisions, or pause them."""
    them = screen.with_seats().non_players
    if them.are_running:
        them.pause()
    else:
        them.run()


@REQUEST_KEYS.on("allow", "1")
def allow(screen: FightScreen) -> None:
    """Allow what a player asks or proposes."""
    from screens.fight.seats import requests

    requests.allow(screen.with_seats())


@REQUEST_KEYS.on("change", "2")
def change(screen: FightScreen) -> None:
    """Give a command of your own in place of what a player asks or proposes."""
    from screens.fight.seats import requests

    requests.change(screen.with_seats())


@REQUEST_KEYS.on("refuse", "3")
def refuse(screen: FightScreen) -> None:
    """Refuse what a player asks or proposes."""
    from screens.fight.seats import requests

    requests.refuse(screen.with_seats())


@REQUEST_KEYS.on("refuse_with_reason", "4")
def refuse_with_reason(screen: FightScreen) -> None:
    """Refuse it, and tell the player why."""
    from screens.fight.seats import requests

    requests.refuse_with_reason(screen.with_seats())
