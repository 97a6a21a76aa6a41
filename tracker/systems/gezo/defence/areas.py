"""Areas of effect: who is in one, and how well each outruns it (lines 142-154)."""

import math
from typing import NamedTuple

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_half_up
from tracker.engine.space.geometry import Point
from tracker.systems.gezo.mobility.tiles import (
    HALF_A_TILE,
    around,
    can_dash_to,
    tiles_between,
    walled_off,
)
from tracker.systems.gezo.offence.attack_means import Means
from tracker.systems.gezo.offence.blows import BandReading, Blow
from tracker.systems.gezo.offence.holds import holds_of
from tracker.systems.gezo.sheet import CORNERED, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import movement
from tracker.systems.gezo.techniques.definition import Shape
from tracker.systems.gezo.turns.actions import why_locked


class Dash(NamedTuple):
    """A run from an area. With no share, it is no use."""

    speed: Sum
    share: float | None = None  # Of the damage, for a graze.
    is_clean: bool = False
    goal: Point | None = None  # Where a clean dodge ends, if there is a map.


class Area(NamedTuple):
    """A line or a cone runs from its origin toward its aim, as far as its length."""

    shape: Shape
    origin: Point
    aim: Point
    radius: int
    length: int
    altitude: int = 0
    side: str | None = None  # Of its target. Without a map, it covers just that side.

    @classmethod
    def of(cls, means: Means, origin: Point, aim: Point) -> "Area":
        if (technique := means.technique) is None:
            return cls("circle", origin, aim, 0, 0)
        return cls(technique.shape, origin, aim, technique.radius, technique.range)

    @classmethod
    def about(cls, user: Fighter, means: Means, target: Fighter) -> "Area":
        area = cls.of(means, user.at, target.at)
        altitude = user.altitude if area.shape == "burst" else target.altitude
        return area._replace(altitude=altitude, side=target.side)

    @property
    def source(self) -> Point:
        """Where it spreads from."""
        return self.aim if self.shape == "circle" else self.origin

    @property
    def is_round(self) -> bool:
        return self.shape in ("circle", "burst")

    def holds(self, at: Point, rise: int = 0) -> bool:
        """A cone is a quarter of a circle."""
        if self.is_round:
            return tiles_between(self.source, at, rise) <= self.radius
        (ahead_x, ahead_y), x, y = self._heading, at.x - self.origin.x, at.y - self.origin.y
        along, across = x * ahead_x + y * ahead_y, math.hypot(x * ahead_y - y * ahead_x, rise)
        half_width = along if self.shape == "cone" else self.radius + HALF_A_TILE
        is_within = round(across - half_width, 6) <= 0
        return along > 0 and is_within and tiles_between(self.origin, at) <= self.length

    def outline(self) -> list[Point]:
        """Of a line or a cone, for the map."""
        if self.shape == "cone":
            turns = [math.radians(degrees) for degrees in range(-45, 46, 15)]
            arc = [self._point(self.length * math.cos(t), self.length * math.sin(t)) for t in turns]
            return [self.origin, *arc, self.origin]
        corners = [(0, 1), (self.length, 1), (self.length, -1), (0, -1), (0, 1)]
        return [self._point(along, side * self.radius) for along, side in corners]

    @property
    def _heading(self) -> Point:
        x, y = self.aim.x - self.origin.x, self.aim.y - self.origin.y
        return Point(x / far, y / far) if (far := math.hypot(x, y)) else Point(1, 0)

    def _point(self, along: float, across: float) -> Point:
        (x, y), start = self._heading, self.origin
        return Point(start.x + along * x - across * y, start.y + along * y + across * x)


def covers(fight: GezoFight, area: Area, at: Point, altitude: int = 0) -> bool:
    if not fight.rules.distance:
        return False
    return area.holds(at, altitude - area.altitude) and not walled_off(fight, area.source, at)


def caught_in(fight: GezoFight, user: Fighter, area: Area) -> list[Fighter]:
    """Everyone in the area but its user: allies and the fallen too."""
    others = [each for each in fight.fighters if each is not user and each.on_the_field]
    if not fight.rules.distance:
        return [each for each in others if each.side == area.side]
    return [each for each in others if covers(fight, area, each.at, each.altitude)]


def rooted(fight: GezoFight, fighter: Fighter) -> bool:
    """Whether they cannot leave their tile to dodge."""
    helpless_aloft = fighter.altitude > 0 and not fighter.air_tier
    held = bool(holds_of(fight, fighter) or why_locked(fight, fighter))
    return helpless_aloft or held or fighter.has(CORNERED)


def dash_from(fight: GezoFight, blow: Blow, centre: Point, reading: BandReading) -> Dash:
    rules, target = fight.rules.areas, blow.target
    pace = movement(fight, target)
    spare = max(0.0, reading.reflex.total - reading.speed.total) * rules.spare_reflex
    speed = pace.plus(Term("spare Reflex", spare))._replace(label="Dodging speed")
    tiles = round_half_up(pace.total)
    if reading.band == "full-hit" or tiles <= blow.means.radius or rooted(fight, target):
        return Dash(speed)
    goal = next(iter(ways_out_of(fight, blow, centre)), None)
    lag = round_half_up(reading.speed.total - speed.total)
    if (goal is None and fight.rules.distance) or lag > rules.graze_lag:
        return Dash(speed)
    band = fight.rules.bands[reading.band]
    share = fight.rules.damage.graze if lag <= rules.light_lag else rules.heavy_graze
    clean = lag < 0 and "dodge" in (*band.free, *band.committed)
    return Dash(speed, share, clean, goal if clean else None)


def ways_out_of(fight: GezoFight, blow: Blow, centre: Point) -> list[Point]:
    """The tiles just outside an area to which its target can dash, the nearest first."""
    if not fight.rules.distance:
        return []
    dodger, area = blow.target, Area.of(blow.means, blow.origin or centre, centre)
    tiles = round_half_up(movement(fight, dodger).total)
    if area.is_round:
        spots = around(area.source, area.radius + 1)
    else:
        spots = _just_outside(area, dodger.at, min(tiles, area.length + area.radius + 1))
    return [
        spot
        for spot in sorted(spots, key=dodger.at.distance_to)
        if not area.holds(spot)
        and tiles_between(dodger.at, spot) <= tiles
        and can_dash_to(fight, dodger, spot)
    ]


def _just_outside(area: Area, start: Point, tiles: int) -> list[Point]:
    """In each of the eight directions, the first tile that the area does not hold."""
    rays = zip(*(around(start, distance) for distance in range(1, tiles + 1)), strict=True)
    firsts = (next((spot for spot in ray if not area.holds(spot)), None) for ray in rays)
    return [spot for spot in firsts if spot is not None]
