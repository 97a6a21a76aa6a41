"""Who plays whom, and the secrets of their links.

This is kept apart from the encounters, so that no undo, export or copy of a fight holds a secret.
"""

import os
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import Field

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant, Model
from tracker.engine.text import fold
from tracker.store.encounters.encounter_file import Printable
from tracker.store.files.database import Database
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.home import Home

SECRET_BYTES = 16
SECRET = r"[A-Za-z0-9_-]{22}"


def new_secret() -> str:
    return urlsafe_b64encode(os.urandom(SECRET_BYTES)).decode().rstrip("=")


class SeatedFighter(Model):
    """Known by name, which lasts from fight to fight, or else by id, which outlasts a renaming."""

    name: Printable
    id: str
    encounter: str  # The id of the encounter in which they have that id.

    def find(self, fight: AnyFight, encounter: str) -> Combatant | None:
        """A foe may come by the name in a later fight, or by the id after an undo.

        So either of the two alone will do only for a player character.
        """
        fighters: list[Combatant] = fight.fighters
        named = next((each for each in fighters if each.name == self.name), None)
        numbered: Combatant | None = fight.find(self.id) if encounter == self.encounter else None
        if named and named is numbered:
            return named
        return next((each for each in (named, numbered) if each and each.player), None)


class Seat(Model):
    player: Printable
    fighters: list[SeatedFighter]
    secret: str = Field(default_factory=new_secret, pattern=f"^{SECRET}$", repr=False)


class Seating(Model):
    """One party's seats, in all the encounters to which they have followed it."""

    id: str = Field(default_factory=lambda: os.urandom(8).hex(), pattern="^[0-9a-f]+$")
    encounters: list[str] = Field(default=[])  # By id.
    playing: str = ""  # The path of the one that the host is to serve.
    saved_party: str = ""  # The game whose roster holds this party, since `party save`.
    seats: list[Seat] = Field(default=[])
    watch_secret: str = Field(default_factory=new_secret, pattern=f"^{SECRET}$", repr=False)
    port: int = Field(default=0, ge=0, le=65535)  # The last one used, so that links last.
    was_arranged: bool = False  # Until someone has been seated, a host seats the party.
    approve: bool = False
    open_odds: bool = False

    def seat_of(self, player: str) -> Seat | None:
        return next((each for each in self.seats if fold(each.player) == fold(player)), None)


class Seatings:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.database = Database(home.data / "seats.json", "seatings", Seating)

    def read(self) -> list[Seating]:
        with self._without_secrets():
            return self.database.read()

    @contextmanager
    def editing(self) -> Iterator[list[Seating]]:
        self.home.folder()
        with self._without_secrets(), self.database.editing() as seatings:
            yield seatings

    @contextmanager
    def _without_secrets(self) -> Iterator[None]:
        """What is wrong with the file is not said, since that may quote a secret."""
        try:
            yield
        except Damaged:
            way_out = "delete it, and seat the players afresh"
            raise Refusal(f"{self.database.path} is damaged; {way_out}", "storage") from None
