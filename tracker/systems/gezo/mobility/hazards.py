"""Falling, knockback and held breath (lines 240-252)."""

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.log.entries import Moved
from tracker.engine.space.geometry import Point
from tracker.engine.text import counted
from tracker.systems.gezo.damage.harm import Impact, harm_of
from tracker.systems.gezo.damage.wounds import suffer
from tracker.systems.gezo.mobility.tiles import is_free, tile, tiles_between, walled_off
from tracker.systems.gezo.offence.holds import choked
from tracker.systems.gezo.sheet import FLYING, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import swims


def shift(fight: GezoFight, fighter: Fighter, goal: Point, how: str) -> None:
    """Move someone in a straight line, outside their own movement."""
    moved = Moved(who=fighter.id, path=[fighter.at, goal])
    tiles = counted(tiles_between(fighter.at, goal), "tile")
    fighter.place(goal)
    fight.log(f"{fighter.name} {how} {tiles}", public=True, event=moved)


def fall(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    """A turn in the air."""
    rules = fight.rules.mobility
    if not fighter.altitude or (fighter.has(FLYING) and fighter.status != "unconscious"):
        fighter.fall_speed, fighter.jumped = 0, False
        return
    speed = min(rules.fall_most, fighter.fall_speed + rules.fall)
    fighter.altitude = max(0, fighter.altitude - speed)
    if fighter.altitude:
        fighter.fall_speed = speed
        fight.log(f"{fighter.name} falls {speed} tiles, with {fighter.altitude} to go", public=True)
        return
    jumped, fighter.fall_speed, fighter.jumped = fighter.jumped, 0, False
    fight.log(f"{fighter.name} {'lands' if jumped else 'hits the ground'}", public=True)
    if not jumped:
        impact = Impact(Sum.of("Damage", Term("falling speed", speed)), "leg", "lethal")
        yield from suffer(fight, fighter, harm_of(fight, fighter, impact))


def knock_back(fight: GezoFight, fighter: Fighter, source: Point, tiles: int) -> Rule[None]:
    """Send someone flying. The speed of the flight is its length, as with all movement."""
    if not fight.rules.distance:
        fight.log(f"{fighter.name} is knocked back {counted(tiles, 'tile')}", public=True)
        return
    start = fighter.at
    behind = source if source != start else Point(start.x - 1, start.y)
    objects = [thing.at for thing in fight.state.things]
    stop, collided = start, False
    for distance in range(1, tiles + 1):
        spot = tile(start.toward(behind, -distance))
        if collided := walled_off(fight, start, spot) or spot in objects:
            break
        if is_free(fight, spot, fighter):
            stop = spot
    if stop != start:
        shift(fight, fighter, stop, "is knocked back")
    if collided:
        fight.log(f"{fighter.name} crashes into an obstacle", public=True)
        speed = Sum.of("Damage", Term("speed of the flight", tiles))
        impact = Impact(speed, "torso", fight.rules.mobility.collision_cap)
        yield from suffer(fight, fighter, harm_of(fight, fighter, impact))


def hold_breath(fight: GezoFight, fighter: Fighter) -> None:
    """A turn underwater, or in a choke."""
    rules, underwater = fight.rules.mobility, swims(fight, fighter)
    if not (underwater or choked(fight, fighter)):
        if fighter.breath_held:
            fighter.breath_held = fighter.breathless = 0
        return
    fighter.breath_held += 1
    cost = rules.breath * fighter.breath_held
    if cost <= fighter.left_in("stamina"):
        fighter.draw_on("stamina", cost)
        fight.log(f"{fighter.name} spends {cost} stamina on holding breath")
        return
    fighter.draw_on("stamina", cost)
    fighter.breathless += 1
    # The turn in which breath is lost is not one of the three.
    if fighter.breathless <= rules.drowning:
        fight.log(f"{fighter.name} is out of breath", public=True)
    elif underwater:
        fight.set_status(fighter, "dead", "by drowning")
    else:
        fight.set_status(fighter, "unconscious", "for want of air")
