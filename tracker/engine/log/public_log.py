"""The log as players read it.

An entry is made public or private when it is written, and stays so. There is one exception, since
a GM cannot prepare a fighter in a single step. A *newcomer* is someone who came into view during
the current turn, and has not yet attacked, moved, boosted or been attacked; the set-up counts as
part of the first turn. A newcomer who is hidden was never there, and one who is renamed or given
an alias always had the new name. With fog on, putting a newcomer out of view is like hiding them.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from tracker.engine.fight import AnyFight
from tracker.engine.history.diff import Diff, Snapshot, by_key
from tracker.engine.history.steps import Moment
from tracker.engine.log.entries import Attacked, Boosted, Entry, Moved, arrival
from tracker.engine.log.mentions import Names


class Change(Protocol):
    """A step, or an action that is still unfinished."""

    @property
    def log(self) -> Sequence[Entry]: ...

    @property
    def diff(self) -> Diff: ...


class Newcomers(NamedTuple):
    """What the rest of its turn did to those who were newcomers after one step, by id."""

    hidden: set[str]
    renamed: dict[tuple[str, str], str]  # By the old name too, since an alias is not renamed.
    aliases: dict[str, str]

    def public_name(self, fighter_id: str, was: str) -> str:
        return self.aliases.get(fighter_id) or self.renamed.get((fighter_id, was), was)

    def rename(self, fighter_id: str, was: str, now: str) -> None:
        for earlier in [each for each in self.renamed if each[0] == fighter_id]:
            self.renamed[earlier] = now
        self.renamed[fighter_id, was] = now

    def disguise(self, fight: AnyFight) -> None:
        """Make a copy of the fight after that step look as players remember it."""
        for fighter in fight.fighters:
            fighter.hidden = fighter.hidden or fighter.id in self.hidden
            fighter.seen_as = self.public_name(fighter.id, fighter.public_name)


class PublicEntry(NamedTuple):
    """An entry as players read it, with the ids of those in it."""

    when: str
    text: str
    names: Collection[str]
    working: Sequence[str]
    posts_since: int  # How many posts have ended since it was written.


class _Changed(NamedTuple):
    """What a step did to one fighter's looks. None is no change."""

    hidden: bool | None
    names: Sequence[str]  # The old and the new, if they were renamed.
    alias: str | None


def begins_a_turn(before: Moment, after: Moment) -> bool:
    """Whether the step between these moments is the first of a turn."""
    return before.round > 0 and before.turns != after.turns


def is_private(step: Change) -> bool:
    """Whether the public log, and every seat's, would read the same without this step."""
    is_told = any(e.public is not None or e.ends_post or e.own or e.rolls for e in step.log)
    return not (is_told or any(_taking_part(step.log)) or any(_changes(step.diff)))


def newcomers_of(turn: Sequence[Change]) -> list[Newcomers]:
    """One for each step of a turn."""
    found = [Newcomers(set(), {}, {}) for _ in turn]
    came_at: dict[str, int] = {}
    for place, step in enumerate(turn):
        changes = dict(_changes(step.diff))
        came_at |= {each: place for each, change in changes.items() if change.hidden is False}
        for fighter_id in _taking_part(step.log):
            came_at.pop(fighter_id, None)
        for fighter_id, change in changes.items():
            if fighter_id not in came_at:
                continue
            if change.hidden:
                for newcomers in found[came_at.pop(fighter_id) : place + 1]:
                    newcomers.hidden.add(fighter_id)
                continue
            for newcomers in found[came_at[fighter_id] : place]:
                if len(change.names) == 2:
                    newcomers.rename(fighter_id, *change.names)
                if change.alias:
                    newcomers.aliases[fighter_id] = change.alias
    return found


def public_wording(entry: Entry, newcomers: Newcomers) -> str | None:
    """What players read of an entry, if anything."""
    names = entry.names
    if entry.public is None or not names:
        return entry.public
    seen = {
        fighter_id: newcomers.public_name(fighter_id, name)
        for fighter_id, name in names.items()
        if fighter_id not in newcomers.hidden
    }
    if seen == names:
        return entry.public
    if entry.joins is not None and seen:
        return arrival(list(seen.values()), entry.joins)
    return Names(names).reworded(entry.public, seen) if len(seen) == len(names) else None


def is_withheld(entry: Entry, fight: AnyFight) -> bool:
    """An older file's entry has no ids, so it waits for as long as it names someone hidden."""
    return entry.names is None and fight.any_hidden(fight.named_in(entry.public or ""))


def with_names(entry: Entry, state: Snapshot) -> Entry:
    """An older file's entry, told whom it names from the state after its step."""
    fighters = state["state"]["combatants"]
    names = Names({fighter_id: fighter["name"] for fighter_id, fighter in fighters.items()})
    return entry.model_copy(update={"names": names.named_in(entry.public or "")})


def _taking_part(log: Iterable[Entry]) -> Iterator[str]:
    for entry in log:
        if isinstance(entry.event, Attacked | Moved | Boosted):
            yield from entry.names or ()
        if isinstance(entry.event, Moved):
            yield entry.event.who  # A walk out of view is private.


def _changes(changes: Diff) -> Iterator[tuple[str, _Changed]]:
    """Read from the diff, since working out every state of a long turn would be slow."""
    state = by_key(changes).get("state", {})
    fighters = by_key(state).get("combatants", {})
    for fighter_id, fighter in by_key(fighters).items():
        keys = by_key(fighter)
        hidden, alias, sight, seen_as = (
            keys.get(key, [None])[-1] for key in ("hidden", "alias", "sight", "seen_as")
        )
        if sight == "unmet" or (sight == "lost" and ("x" in keys or "y" in keys)):
            hidden = True
        if hidden is not None or alias is not None or seen_as or "name" in keys:
            yield fighter_id, _Changed(hidden, keys.get("name", ()), seen_as or alias)
