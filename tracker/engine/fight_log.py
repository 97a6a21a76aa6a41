"""Writing a fight's log, and deciding as each entry is made who may read it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from tracker.engine.dice.sums import Sum
from tracker.engine.fog.dormant_foes import dormant_among, yet_to_see_the_party
from tracker.engine.fog.party_sight import PartySight
from tracker.engine.fog.sightings import Sightings
from tracker.engine.log.entries import (
    Attacked,
    Entry,
    Event,
    Moved,
    Wording,
    Wounded,
    arrival,
    fighters_in,
)
from tracker.engine.log.mentions import Names
from tracker.engine.log.unseen_blows import plain_telling, without_name
from tracker.engine.severity import Severity
from tracker.engine.state import (
    Combatant,
    F,
    State,
    WithNumbers,
    WoundTime,
)
from tracker.engine.text import listing

S = TypeVar("S", bound="State[Any]")

Public: TypeAlias = bool | str | WithNumbers

WOUND_TIMES_KEPT = 30


class FightLog(ABC, Generic[S, F]):
    """What players may read depends on whom the party sees, so that is kept up here too."""

    def __init__(self, state: S) -> None:
        self.state = state
        self.entries: list[Entry] = []
        self.untold_rolls: list[Wording] = []  # The next entry takes them.
        # In a simulation nothing is logged. A rule may skip work that only the log needs.
        self.quiet = False
        # How far from an actor anything can have changed, for a system that settles only those
        # near. It is None whenever the GM has had a hand in things.
        self.reach_of_actions: float | None = None
        self._names: tuple[tuple[int, int], Names] | None = None
        self._sightings: Sightings | None = None
        self._untold_sightings: list[Entry] = []

    @abstractmethod
    def stamp(self) -> str:
        """The time, as an entry gives it."""

    @abstractmethod
    def public_stamp(self) -> str: ...

    @property
    @abstractmethod
    def party_sight(self) -> PartySight: ...

    @property
    def fighters(self) -> list[F]:
        """Everyone, as added."""
        return list(self.state.combatants.values())

    def find(self, fighter_id: str | None) -> F | None:
        fighter: F | None = self.state.combatants.get(fighter_id or "")
        return fighter

    def look(self, *walks: Moved) -> None:
        """With fog on, note what the party sees now, and what it saw on the walks just made.

        Every command and every entry of the log does this, so a rule seldom needs to.
        """
        if self.state.fog.on or self._untold_sightings:
            self._note_sightings(walks)
            self._tell_sightings()

    def _note_sightings(self, walks: Sequence[Moved]) -> bool:
        """Whether players saw the whole of the walks. Who came and went waits to be told."""
        self._tell_sightings()
        if not self.state.fog.on:
            return True
        sightings = self._sightings = self._sightings or Sightings(self.party_sight)
        was_seen = True
        if self.quiet:
            sightings.mark_fighters()
        else:
            for walk in walks:
                if walker := self.find(walk.who):
                    was_seen &= sightings.follow(walker, walk.path)
            sightings.look()
        for sighting in sightings.news:
            names = {each.id: each.public_name for each in sighting.fighters}
            text = sighting.in_words([each.name for each in sighting.fighters])
            entry = Entry(when=self.stamp(), text=text)
            self._make_public(entry, sighting.in_words(list(names.values())), names)
            self._untold_sightings.append(entry)
            for fighter in sighting.fighters:
                fighter.seen_since = entry.when
        sightings.news.clear()
        if woken := sightings.woken:
            sightings.woken = []
            self._note_waking(woken, "sees someone, and wakes", "see someone, and wake")
        return was_seen

    def _tell_sightings(self) -> None:
        if not self.quiet:
            self.entries += self._untold_sightings
        self._untold_sightings.clear()

    def leave_dormant(self, fighters: Sequence[F]) -> None:
        """With fog on, those of these foes who do not see the party wait until they do."""
        if self.state.fog.on and self.state.phase == "fighting":
            for fighter in yet_to_see_the_party(self.party_sight, fighters):
                fighter.status = "dormant"

    def wake(self, dormant: Sequence[Combatant]) -> None:
        for fighter in dormant:
            fighter.status = "active"
        if dormant:
            self._note_waking(dormant, "wakes", "wake")
            self._tell_sightings()

    def _note_waking(self, woken: Sequence[Combatant], one: str, many: str) -> None:
        self.reach_of_actions = None
        text = f"{listing(each.name for each in woken)} {one if len(woken) == 1 else many}"
        self._untold_sightings.append(Entry(when=self.stamp(), text=text))

    def log(
        self,
        text: str,
        *,
        public: Public = False,
        event: Event | None = None,
        sums: Sequence[Sum] = (),
        about: Sequence[Combatant] | None = None,
        as_felt: str = "",
    ) -> None:
        """Write an entry. It stays private unless `public` is True or gives other wording.

        It is private, too, if it concerns someone unseen: anyone in its event or its wording.
        Where the wording has other names, of a side or a thing, `about` lists the fighters in it.

        But players read of an attack if they see one of the two, with "something" for the other.
        `as_felt` words that, if the game can say more than hit or miss without telling who it was.
        """
        if self.quiet:
            return
        was_seen = self._note_sightings([event] if isinstance(event, Moved) else ())
        # A door opens before anyone is seen through it, but a foe is seen before they strike.
        if any(self.named_in(text).keys() & (e.names or ()) for e in self._untold_sightings):
            self._tell_sightings()
        entry = self._entry(text, event, sums)
        if wording := _wording(text, public):
            names = self.named_in(wording) if about is None else {e.id: e.name for e in about}
            concerned = [each for each in map(self.find, fighters_in(event)) if each]
            names |= {each.id: each.name for each in concerned}
            self._tell_unseen_player(entry, wording, names)
            if isinstance(event, Attacked) and self.any_hidden(names):
                wording, names = self._half_seen(event, as_felt) or (wording, names)
            if was_seen and not self.any_hidden(names):
                self._make_public(entry, *self.with_aliases(wording, names))
            if entry.public and isinstance(public, WithNumbers) and public.fighter.shows_numbers:
                closed, _ = self.with_aliases(public.otherwise, names)
                entry.rivals_read = Wording(public.fighter.side, closed)
        if self.untold_rolls:
            self._tell_rolls(entry)

    def _tell_unseen_player(self, entry: Entry, wording: str, names: dict[str, str]) -> None:
        """If a player character alone keeps an entry from the table, their seat reads it."""
        unseen = [each for each in map(self.find, names) if each and each.unseen]
        if len(unseen) == 1 and unseen[0].player:
            entry.own = Wording(unseen[0].id, self.with_aliases(wording, names)[0])
            entry.public_when = self._other_public_stamp(entry)

    def _tell_rolls(self, entry: Entry) -> None:
        """Players know their own rolls even in a private entry, unless a secret called for it."""
        rolls, self.untold_rolls = self.untold_rolls, []
        if entry.public is None:
            concerned = {*self.named_in(entry.text), *fighters_in(entry.event)}
            rolls = [
                each
                for each in rolls
                if (roller := self.find(each.of))
                and roller.player
                and not self.any_hidden(concerned - {each.of})
            ]
        if rolls:
            entry.rolls, entry.public_when = tuple(rolls), self._other_public_stamp(entry)

    def _entry(self, text: str, event: Event | None = None, sums: Sequence[Sum] = ()) -> Entry:
        entry = Entry(when=self.stamp(), text=text, event=event, sums=tuple(sums))
        if not self.quiet:
            self.entries.append(entry)
        return entry

    def _make_public(self, entry: Entry, wording: str, names: dict[str, str]) -> None:
        entry.public, entry.names = wording, names
        entry.public_when = self._other_public_stamp(entry)

    def _other_public_stamp(self, entry: Entry) -> str | None:
        return when if (when := self.public_stamp()) != entry.when else None

    def _half_seen(self, attack: Attacked, as_felt: str) -> tuple[str, dict[str, str]] | None:
        """The public wording and the name in it, if just one of the two is in sight."""
        attacker, target = (self.state.combatants[each] for each in fighters_in(attack))
        unseen, seen = (attacker, target) if self.any_hidden([attacker.id]) else (target, attacker)
        if self.any_hidden([seen.id]) or not self.any_hidden([unseen.id]):
            return None
        text = as_felt or plain_telling(attacker, target, attack.hit)
        return without_name(text, unseen, seen), {seen.id: seen.name}

    def log_wound(
        self,
        victim: F,
        text: str,
        *,
        public: Public,
        sums: Sequence[Sum] = (),
        seems: Severity = "wounded",
    ) -> None:
        """Write of a wound, and mark it on the timeline. `seems` is all that `public` tells."""
        if self.quiet:
            return
        self.wake(dormant_among([victim]))
        self.log(text, public=public, event=Wounded(who=victim.id), sums=sums)
        entry = self.entries[-1]
        time = WoundTime(when=entry.when)
        if entry.public:
            time.public_when = entry.public_when or entry.when
            victim.show_wound(seems)
        victim.wound_times = [*victim.wound_times, time][-WOUND_TIMES_KEPT:]

    def log_healing(
        self, patient: F, text: str, *, public: Public, event: Event | None = None
    ) -> None:
        """Write of a healing, after which players cannot tell how much harm is left."""
        if self.quiet:
            return
        self.log(text, public=public, event=event)
        if self.entries[-1].public and patient.seems != "none":
            patient.seems = "mending"

    def log_arrival(self, newcomers: Sequence[Combatant]) -> None:
        """Tell that these, of one side, have joined."""
        side = newcomers[0].side
        self.look()
        seen = [each for each in newcomers if not each.unseen]
        public = arrival([each.name for each in seen], side) if seen else False
        self.log(arrival([each.name for each in newcomers], side), public=public, about=seen)
        if not self.quiet and self.entries[-1].public:
            self.entries[-1].joins = side

    def named_in(self, text: str) -> dict[str, str]:
        """The names that this text holds, by fighter id."""
        roll_call = self.state.added, len(self.state.combatants)
        if self._names is None or self._names[0] != roll_call:
            self._names = roll_call, Names({each.id: each.name for each in self.fighters})
        return self._names[1].named_in(text)

    def with_aliases(self, text: str, names: dict[str, str]) -> tuple[str, dict[str, str]]:
        """The text and the names in it, as players know them."""
        public = {each: self.state.combatants[each].public_name for each in names}
        return (text if public == names else Names(names).reworded(text, public)), public

    def note_renaming(self) -> None:
        """Call this after changing anyone's name."""
        self._names = None

    def any_hidden(self, fighter_ids: Iterable[str]) -> bool:
        return any(self.state.combatants[each].unseen for each in fighter_ids)


def _wording(text: str, public: Public) -> str:
    if isinstance(public, WithNumbers):
        return text if public.fighter.shows_numbers else public.otherwise
    return text if public is True else public or ""
