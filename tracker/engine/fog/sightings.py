"""Keeping the state up with what the party sees: who is in view, and what ground is remembered."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tracker.engine.fog.party_sight import PartySight, is_clear, is_lookout, strides
from tracker.engine.space.cells import CELL, Cells
from tracker.engine.space.geometry import Point
from tracker.engine.space.terrain import Layout
from tracker.engine.state import Combatant
from tracker.engine.text import split_number

NEAR = 1.5 * CELL  # From the centre of a cell to the far side of its neighbour.


class Sighting(NamedTuple):
    what: Literal["found", "lost", "glimpsed"]
    fighters: Sequence[Combatant]


class Sightings:
    """One for each fight with fog on. `news` waits for the log."""

    def __init__(self, sight: PartySight, terrain: Layout) -> None:
        self.sight = sight
        self.state = sight.state
        self.news: list[Sighting] = []
        self._terrain = terrain  # As it was at the last look.
        self._scene: object = None

    def look(self) -> None:
        state = self.state
        fighters = state.combatants.values()
        everyone = [(e.id, e.x, e.y, e.hidden, e.player, e.status) for e in fighters]
        scene = state.phase, state.terrain, state.fog.seen, everyone
        if scene == self._scene:
            return
        self._note_changed_doors()
        # Setting up moves people to places where they never were.
        self._take_in(self.sight.ground(), for_good=state.phase != "setup")
        self._mark_fighters()
        self._scene = state.phase, state.terrain, state.fog.seen, everyone

    def follow(self, walker: Combatant, path: Sequence[Point]) -> None:
        """Take in what is seen along a walk, or of one. Call it before the look at its end."""
        sight, points = self.sight, list(strides(path))
        walls = sight.walls
        if is_lookout(walker):
            self._take_in(sight.ground(points), for_good=True)
            others = (each for each in self.state.combatants.values() if each.sight != "seen")
            passed = [e for e in others if any(is_clear(walls, eye, e.at) for eye in points)]
        else:
            passed = [walker] if walker.sight != "seen" and any(map(sight.reaches, points)) else []
        if glimpsed := [each for each in passed if not (each.hidden or sight.sees(each))]:
            self._meet(glimpsed)
            self.news.append(Sighting("glimpsed", glimpsed))

    def _take_in(self, ground: Cells, for_good: bool) -> None:
        fog = self.state.fog
        fog.as_last_seen = [e for e in fog.as_last_seen if not ground.within(e.area.grown(NEAR))]
        if for_good:
            fog.seen = (Cells.read(fog.seen) | ground).stored

    def _note_changed_doors(self) -> None:
        """Keep a piece as it was when it turns into another kind. Painting corrects their map."""
        was, now, fog = self._terrain, self.state.terrain, self.state.fog
        self._terrain = now
        if was == now:
            return
        kept = {patch.shape: patch for patch in fog.as_last_seen}
        if len(was) == len(now):
            for old, new in zip(was, now, strict=True):
                if old.kind != new.kind and old.shape == new.shape:
                    kept.setdefault(old.shape, old)
        shapes = {patch.shape for patch in now} if kept else ()
        fog.as_last_seen = [patch for shape, patch in kept.items() if shape in shapes]

    def _mark_fighters(self) -> None:
        fighters = list(self.state.combatants.values())
        walls, eyes = self.sight.walls, self.sight.eyes
        in_view = {
            each.id
            for each in fighters
            if not each.hidden and (each.player or any(is_clear(walls, e, each.at) for e in eyes))
        }
        found = [each for each in fighters if each.id in in_view and each.sight != "seen"]
        lost = [each for each in fighters if each.id not in in_view and each.sight == "seen"]
        if self.state.phase == "setup":
            self._meet_afresh(fighters, in_view)
            lost = []
        self._meet(found)
        for fighter in found:
            fighter.sight = "seen"
        for fighter in lost:
            fighter.sight = "lost"
        # Players are not told that the GM has hidden someone, nor that one of them has come.
        if told := [each for each in lost if not each.hidden]:
            self.news.append(Sighting("lost", told))
        if told := [each for each in found if not each.player]:
            self.news.append(Sighting("found", told))

    def _meet_afresh(self, fighters: Sequence[Combatant], in_view: set[str]) -> None:
        """Until the start, only those now in view have been met."""
        for fighter in fighters:
            if fighter.sight != "lost":
                fighter.sight, fighter.seen_number = "unmet", None
        self._meet(shown := [each for each in fighters if each.id in in_view])
        for fighter in shown:
            fighter.sight = "seen"

    def _meet(self, fighters: Iterable[Combatant]) -> None:
        """Copies are numbered for players as they are met, or Guard 3 would betray two more."""
        for fighter in fighters:
            if fighter.sight != "unmet":
                continue
            stem, own = split_number(fighter.alias or fighter.name)
            if own is not None and not fighter.player:
                lowest = min(self._numbers_free(stem), default=own)
                fighter.seen_number = None if lowest == own else lowest
            fighter.sight = "lost"

    def _numbers_free(self, stem: str) -> set[int]:
        numbers, given = set(), set()
        for each in self.state.combatants.values():
            its_stem, number = split_number(each.alias or each.name)
            if its_stem == stem and number is not None and not each.player:
                numbers.add(number)
                if each.sight != "unmet":
                    given.add(number if each.seen_number is None else each.seen_number)
        return numbers - given
