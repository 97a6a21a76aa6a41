"""Turning fog on and off, and giving or taking the players' knowledge of an area."""

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fog.dormant_foes import dormant_among
from tracker.engine.language.arguments import optional
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import POINT
from tracker.engine.space.cells import CELL, Cells
from tracker.engine.space.geometry import Point, Rect

COMMANDS = Commands()
PLACE = optional("corner", POINT, "X,Y"), optional("opposite", POINT, "X,Y")


@COMMANDS.declare("fog on")
def fog_on(fight: AnyFight) -> None:
    """Show players only the terrain that the party has seen, and the fighters that it sees now."""
    if fight.system.views.map_unit(fight) is None:
        raise Refusal("This fight has no map, so it has no fog", "value")
    if not fight.state.fog.on:
        for fighter in fight.fighters:
            # So far they have been shown everyone, under their own numbers.
            fighter.sight = "unmet" if fighter.hidden else "seen"
            fighter.seen_as = "" if fighter.hidden else fighter.public_name
    fight.log("Fog is on: players see only what their characters have seen")
    was_on, fight.state.fog.on = fight.state.fog.on, True
    if not was_on:
        fight.leave_dormant(fight.fighters)


@COMMANDS.declare("fog off")
def fog_off(fight: AnyFight) -> None:
    """Show players the whole map. What the party has seen is kept for when fog is next on."""
    fight.state.fog.on = False
    fight.state.fog.as_last_seen = []
    for fighter in fight.fighters:
        fighter.sight, fighter.seen_as = "seen", ""
    fight.log("Fog is off: players see the whole map")
    fight.wake(dormant_among(fight.fighters))


@COMMANDS.declare("fog reveal", *PLACE)
def fog_reveal(fight: AnyFight, corner: Point | None = None, opposite: Point | None = None) -> None:
    """Show players the terrain in view from a point, in a rectangle, or of the whole map.

    They are not shown who is there.
    """
    _require_fog(fight)
    if corner is None:
        ground = _cells_in(_whole_map(fight))
    elif opposite is None:
        ground = fight.party_sight.ground([corner])
    else:
        ground = _cells_in(_area(fight, corner, opposite))
    fight.state.fog.take_in(ground)
    fight.log(f"Players are shown {_in_words(corner, opposite)}")


@COMMANDS.declare("fog conceal", *PLACE)
def fog_conceal(
    fight: AnyFight, corner: Point | None = None, opposite: Point | None = None
) -> None:
    """Take what is in view from a point, a rectangle, or everything off the players' map.

    What the party sees now stays.
    """
    _require_fog(fight)
    ground = fight.state.fog.ground
    if corner and opposite:
        ground = ground.within(_area(fight, corner, opposite))
    elif corner:
        ground = fight.party_sight.ground([corner])
    fight.state.fog.forget(ground)
    fight.log(f"Players forget {_in_words(corner, opposite)}, but for what they see now")


def _require_fog(fight: AnyFight) -> None:
    if not fight.state.fog.on:
        raise Refusal("Fog is off, so players see the whole map; fog on turns it on")


def _area(fight: AnyFight, corner: Point, opposite: Point) -> Rect:
    """With the tiles, or the cells, that its corners lie in."""
    margin = 0.5 if fight.system.views.unit == "tiles" else CELL / 2
    return Rect.around([corner, opposite]).grown(margin)


def _whole_map(fight: AnyFight) -> Rect:
    if not fight.state.terrain:
        raise Refusal("There is no terrain to reveal", "value")
    corners = [corner for patch in fight.state.terrain for corner in patch.area.corners]
    return Rect.around(corners).grown(CELL / 2)


def _cells_in(area: Rect) -> Cells:
    if max(area.right - area.left, area.bottom - area.top) > limits.REVEALED_SIDE:
        raise Refusal(f"Reveal an area at most {limits.REVEALED_SIDE:,} across", "value")
    return Cells.centred_in(area)


def _in_words(corner: Point | None, opposite: Point | None) -> str:
    if corner is None:
        return "the whole map"
    return f"the map from {corner} to {opposite}" if opposite else f"the view from {corner}"
