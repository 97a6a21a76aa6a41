"""A player's link, for a program that runs under the GM's own login."""

from tracker.engine.errors import Refusal
from tracker.hosting.host_files import HostFiles
from tracker.hosting.links import seat_links
from tracker.store.home import Home
from tracker.store.sharing.seatings import Seatings


def link_of(home: Home, player: str) -> str:
    """At the running host that has a seat for them. A refusal names no other player or fight."""
    seatings = Seatings(home).read()
    hosted = [(each, status) for each in seatings if (status := HostFiles(home, each.id).status())]
    if not hosted:
        raise Refusal("No fight is being hosted; ask the GM to open the seats")
    links = [
        seat_links(status.url, seating)[seat.player]
        for seating, status in hosted
        if (seat := seating.seat_of(player))
    ]
    if not links:
        raise Refusal(f'The table has no seat for "{player}"; ask the GM for one', "name")
    if len(links) > 1:
        raise Refusal(f'"{player}" has seats at {len(links)} tables; ask the GM to close one')
    return links[0]
