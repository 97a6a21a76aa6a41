"""The seats of one open encounter. Changing them is no step, so undo leaves them alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.state import Combatant
from tracker.engine.text import unknown
from tracker.store.encounters.listing import existing_file
from tracker.store.encounters.open_encounter import OpenEncounter
from tracker.store.sharing.seatings import Seat, SeatedFighter, Seating, Seatings, new_secret


class Seats:
    def __init__(self, table: OpenEncounter) -> None:
        self.table = table
        self.seatings = Seatings(table.home)
        self._unsaved: list[Seating] = []  # Those of an encounter that has no file.

    @property
    def _encounter_id(self) -> str:
        return self.table.file.header.id if self.table.file else ""

    def read(self) -> Seating | None:
        """This reads a file. It is None until someone has been seated."""
        return self._own_among(self.seatings.read() if self.table.file else self._unsaved)

    def fighters_of(self, seat: Seat) -> list[Combatant]:
        """Those of its fighters who are in this fight."""
        found = (
            each.find(self.table.encounter.fight, self._encounter_id) for each in seat.fighters
        )
        return list({each.id: each for each in found if each}.values())

    def by_player(self) -> dict[str, list[Combatant]]:
        seating = self.read()
        return {seat.player: self.fighters_of(seat) for seat in seating.seats} if seating else {}

    @contextmanager
    def editing(self) -> Iterator[Seating]:
        """The seating, made if there is none, and saved afterwards."""
        if self.table.file is None:
            yield self._own_or_new(self._unsaved)
            return
        with self.seatings.editing() as seatings:
            yield self._own_or_new(seatings)

    def seat(self, player: str, fighters: Sequence[Combatant]) -> Seat:
        """A player who has a seat keeps their link. A fighter leaves whoever else played them."""
        with self.editing() as seating:
            return self._seat(seating, player, fighters)

    def seat_the_party(self) -> None:
        """Give each player character whom nobody plays a seat, under their own name."""
        with self.editing() as seating:
            played = {each.id for seat in seating.seats for each in self.fighters_of(seat)}
            for fighter in self.table.encounter.fight.fighters:
                is_free = fighter.id not in played and not seating.seat_of(fighter.public_name)
                if fighter.player and is_free and len(seating.seats) < limits.SEATS:
                    self._seat(seating, fighter.public_name, [fighter])

    def remove(self, player: str) -> Seat:
        with self.editing() as seating:
            seat = _required(seating, player)
            seating.seats.remove(seat)
            return seat

    def rename(self, player: str, name: str) -> None:
        """They keep their link."""
        with self.editing() as seating:
            seat = _required(seating, player)
            if seating.seat_of(name) not in (None, seat):
                raise Refusal(f"{name} has a seat already", "name")
            seat.player = name

    def renew(self, player: str | None) -> None:
        """Revoke a player's link and make another; or with None, the link that only watches."""
        with self.editing() as seating:
            if player is None:
                seating.watch_secret = new_secret()
            else:
                _required(seating, player).secret = new_secret()

    # From fight to fight

    def bring(self, seating: Seating, left: str | None = None) -> None:
        """Make these seats this encounter's, and turn their host to it.

        `left` is the id of the encounter of which this is a copy, if it is one.
        """
        with self.seatings.editing() as seatings:
            kept = next((each for each in seatings if each.id == seating.id), None)
            if kept is None:
                seatings.append(kept := seating)
            kept.encounters = [each for each in kept.encounters if each]
            self._join(kept, seatings)
            for fighter in (each for seat in kept.seats for each in seat.fighters):
                if fighter.encounter == left:
                    fighter.encounter = self._encounter_id
            kept.playing = str(self.table.file.path) if self.table.file else ""

    def note_path(self) -> None:
        """The encounter that is being served has been renamed."""
        with suppress(Refusal), self.editing() as seating:
            seating.playing = str(self.table.file.path) if self.table.file else ""

    def note_party_saved(self) -> None:
        """The roster's party is now this fight's, so `party add` brings these seats with it."""
        system = self.table.encounter.fight.system.name
        with suppress(Refusal):  # `seats` says what is wrong with their file.
            if self.table.file and self.read():
                with self.seatings.editing() as seatings:
                    for each in seatings:
                        if each.saved_party == system:
                            each.saved_party = ""
                    self._own_or_new(seatings).saved_party = system

    def follow_party(self, earlier_fight: str | None) -> None:
        """Take the seats of that fight, or else of the roster's party, if this one has none.

        A host stays with the fight that it has, since this one may be only in preparation.
        """
        with suppress(Refusal):
            saved = self._seating_of_party(earlier_fight)
            if saved is None or self.read():
                return
            if self.table.file is None:
                self._join(saved, self._unsaved)
                self._unsaved.append(saved)
                return
            with self.seatings.editing() as seatings:
                for each in seatings:
                    if each.id == saved.id:
                        self._join(each, seatings)

    def _seating_of_party(self, earlier_fight: str | None) -> Seating | None:
        seatings = self.seatings.read()
        if earlier_fight is None:
            system = self.table.encounter.fight.system.name
            return next((each for each in seatings if each.saved_party == system), None)
        earlier = existing_file(self.table.home, earlier_fight).read_header().id
        return next((each for each in seatings if earlier in each.encounters), None)

    def _join(self, seating: Seating, seatings: list[Seating]) -> None:
        if earlier := self._own_among(seatings):
            earlier.encounters.remove(self._encounter_id)
        seating.encounters.append(self._encounter_id)

    def _own_among(self, seatings: list[Seating]) -> Seating | None:
        return next((each for each in seatings if self._encounter_id in each.encounters), None)

    def _own_or_new(self, seatings: list[Seating]) -> Seating:
        if (seating := self._own_among(seatings)) is None:
            seatings.append(seating := Seating(encounters=[self._encounter_id]))
        return seating

    def _seat(self, seating: Seating, player: str, fighters: Sequence[Combatant]) -> Seat:
        seating.was_arranged = True
        if (seat := seating.seat_of(player)) is None:
            if len(seating.seats) >= limits.SEATS:
                raise Refusal(f"A table has at most {limits.SEATS} seats", "value")
            seating.seats.append(seat := Seat(player=player, fighters=[]))
        fight, here = self.table.encounter.fight, self._encounter_id
        taken = {each.id: each for each in fighters}
        for other in seating.seats:
            other.fighters = [
                each
                for each in other.fighters
                if not ((found := each.find(fight, here)) and found.id in taken)
            ]
        seat.fighters = [
            SeatedFighter(name=each.name, id=each.id, encounter=here) for each in taken.values()
        ]
        return seat


def _required(seating: Seating, player: str) -> Seat:
    if seat := seating.seat_of(player):
        return seat
    raise unknown("player", player, [each.player for each in seating.seats])
