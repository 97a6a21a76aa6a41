"""Areas of effect: who is in one, and how well each outruns it (lines 142-154)."""

from typing import NamedTuple

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_half_up
from tracker.engine.space.geometry import Point
from tracker.systems.gezo.mobility.tiles import around, can_dash_to, tiles_between, walled_off
from tracker.systems.gezo.offence.blows import BandReading, Blow
from tracker.systems.gezo.offence.holds import holds_of
from tracker.systems.gezo.sheet import CORNERED, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import movement
from tracker.systems.gezo.turns.actions import why_locked


class Dash(NamedTuple):
    """A run from an area. With no share, it is no use."""

    speed: Sum
    share: float | None = None  # Of the damage, for a graze.
    is_clean: bool = False
    goal: Point | None = None  # Where a clean dodge ends, if there is a map.


class Area(NamedTuple):
    centre: Point
    radius: int
    altitude: int = 0
    side: str | None = None  # Of its target. Without a map, it covers just that side.

    @classmethod
    def about(cls, target: Fighter, radius: int) -> "Area":
        return cls(target.at, radius, target.altitude, target.side)


def covers(fight: GezoFight, area: Area, at: Point, altitude: int = 0) -> bool:
    if not fight.rules.distance:
        return False
    near = tiles_between(area.centre, at, altitude - area.altitude) <= area.radius
    return near and not walled_off(fight, area.centre, at)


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
    dodger, radius = blow.target, blow.means.radius
    tiles = round_half_up(movement(fight, dodger).total)
    return [
        spot
        for spot in sorted(around(centre, radius + 1), key=dodger.at.distance_to)
        if tiles_between(centre, spot) > radius
        and tiles_between(dodger.at, spot) <= tiles
        and can_dash_to(fight, dodger, spot)
    ]
