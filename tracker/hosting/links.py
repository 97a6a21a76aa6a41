"""A seat's link: the host's address, with the secret in the fragment, which no request carries."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from tracker.engine.errors import Refusal
from tracker.store.sharing.seatings import SECRET, Seating


class Link(NamedTuple):
    host: str
    port: int
    secret: str

    @classmethod
    def read(cls, text: str) -> "Link":
        """A refusal never repeats the text, which may be most of a secret."""
        try:
            parts = urlsplit(text.strip())
            host, port = parts.hostname, parts.port or 80
        except ValueError:
            host = None
        if not (host and parts.scheme == "http" and re.fullmatch(r"[\w.:-]+", host, re.ASCII)):
            raise Refusal("That is not a seat's link, which begins with http://", "value")
        if not re.fullmatch(SECRET, parts.fragment):
            raise Refusal("That link is not whole: 22 characters follow its #", "value")
        return cls(host, port, parts.fragment)

    def __repr__(self) -> str:
        return f"Link({self.host}:{self.port})"


def seat_links(url: str, seating: Seating) -> dict[str, str]:
    """By player."""
    return {seat.player: f"{url}#{seat.secret}" for seat in seating.seats}


def watch_link(url: str, seating: Seating) -> str:
    return f"{url}#{seating.watch_secret}"
