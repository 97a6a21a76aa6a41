"""Keeping the state up with what the party sees: who is in view, and what ground is remembered."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from tracker.engine.fog.dormant_foes import who_see_a_foe, who_see_a_walk, yet_to_see_the_party
from tracker.engine.fog.party_sight import PartySight, is_clear, is_lookout, strides
from tracker.engine.fog.seen_names import name_for_players
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant
from tracker.engine.text import listing

_WORDING = {
    "found": ("comes into view", "come into view"),
    "lost": ("is lost from view", "are lost from view"),
    "glimpsed": ("is glimpsed", "are glimpsed"),
}


class Sighting(NamedTuple):
    what: Literal["found", "lost", "glimpsed"]
    fighters: Sequence[Combatant]

    def in_words(self, names: Sequence[str]) -> str:
        one, many = _WORDING[self.what]
        return f"{listing(names)} {one if len(names) == 1 else many}"


class Sightings:
    """One for each fight with fog on. `news` and `woken` wait for the log."""

    def __init__(self, sight: PartySight) -> None:
        self.sight = sight
        self.state = sight.state
        self.news: list[Sighting] = []
        self.woken: list[Combatant] = []
        # These are as they were at the last look.
        self._terrain = self.state.terrain
        self._present = set(self.state.combatants)
        self._scene: object = None

    def look(self) -> None:
        if self._scene != self._scene_now():
            self._note_changed_doors()
            # Setting up moves people to places where they never were.
            if self.state.phase != "setup":
                self.sight.remember(self.sight.eyes)
            self.mark_fighters()
            self._scene = self._scene_now()

    def _scene_now(self) -> object:
        state = self.state
        everyone = [
            (e.id, e.x, e.y, e.hidden, e.sight, e.player, e.status, e.name, e.alias)
            for e in state.combatants.values()
        ]
        return state.phase, state.terrain, state.fog.seen, everyone

    def follow(self, walker: Combatant, path: Sequence[Point]) -> bool:
        """Take in what is seen along a walk, or of one. Whether players saw the whole of it."""
        sight, points = self.sight, list(strides(path))
        walls, fighters = sight.walls, self.state.combatants.values()
        in_view = [walker.player or sight.reaches(point) for point in points]
        if is_lookout(walker):
            sight.remember(points)
            others = (each for each in fighters if each.sight != "seen")
            passed = [e for e in others if any(is_clear(walls, eye, e.at) for eye in points)]
        else:
            passed = [walker] if walker.sight != "seen" and any(in_view) else []
        told = {each.id for news in self.news for each in news.fighters}
        if glimpsed := [e for e in passed if not (e.hidden or e.id in told or sight.sees(e))]:
            for fighter in glimpsed:
                fighter.sight = "lost"
            name_for_players(fighters)
            self.news.append(Sighting("glimpsed", glimpsed))
        self._wake(who_see_a_walk(sight, walker, points))
        return all(in_view)

    def _wake(self, fighters: list[Combatant]) -> None:
        for fighter in fighters:
            fighter.status = "active"
        self.woken += fighters

    def _note_changed_doors(self) -> None:
        """Keep a piece as it was when it turns into another kind. Painting corrects their map."""
        was, now, fog = self._terrain, self.state.terrain, self.state.fog
        self._terrain = now
        if was == now or self.state.phase == "setup":
            return
        kept = {patch.shape: patch for patch in fog.as_last_seen}
        if len(was) == len(now):
            for old, new in zip(was, now, strict=True):
                if old.kind != new.kind and old.shape == new.shape:
                    kept.setdefault(old.shape, old)
        shapes = {patch.shape for patch in now} if kept else ()
        fog.as_last_seen = [patch for shape, patch in kept.items() if shape in shapes]

    def mark_fighters(self) -> None:
        fighters, is_setup = self.state.combatants.values(), self.state.phase == "setup"
        # Until the start, only those now in view have been met.
        arrived = [each for each in fighters if is_setup or each.id not in self._present]
        self._present = set(self.state.combatants)
        in_view = self.sight.in_view()
        for fighter in arrived:
            fighter.sight, fighter.seen_as = "seen" if fighter.id in in_view else "unmet", ""
        if self.state.phase == "fighting":
            for fighter in yet_to_see_the_party(self.sight, arrived) if arrived else ():
                fighter.status = "dormant"
            self._wake(who_see_a_foe(self.sight))
        self._note_comings_and_goings(fighters, in_view)
        name_for_players(fighters)

    def _note_comings_and_goings(self, fighters: Collection[Combatant], in_view: set[str]) -> None:
        found = [each for each in fighters if each.id in in_view and each.sight != "seen"]
        lost = [each for each in fighters if each.id not in in_view and each.sight == "seen"]
        for fighter in found:
            fighter.sight = "seen"
        for fighter in lost:
            fighter.sight = "lost"
        # Players are not told that the GM has hidden someone, nor that one of them is back.
        if told := [each for each in lost if not each.hidden]:
            self.news.append(Sighting("lost", told))
        if told := [each for each in found if not each.player]:
            self.news.append(Sighting("found", told))
