"""Turning fog on and off, and giving or taking the players' knowledge of an area."""

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.arguments import optional
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import POINT
from tracker.engine.space.cells import Cells
from tracker.engine.space.geometry import Point, Rect

COMMANDS = Commands()
CORNERS = optional("corner", POINT, "X,Y"), optional("opposite", POINT, "X,Y")


@COMMANDS.declare("fog on")
def fog_on(fight: AnyFight) -> None:
    """Show players only the terrain that the party has seen, and the fighters that it sees now."""
    if fight.system.views.unit is None:
        raise Refusal(f"{fight.system.title} has no map, so it has no fog", "value")
    fight.state.fog.on = True
    fight.log("Fog is on: players see only what their characters have seen")
    if not fight.party_sight.eyes:
        fight.log("No player character is here to see anything yet")


@COMMANDS.declare("fog off")
def fog_off(fight: AnyFight) -> None:
    """Show players the whole map. What the party has seen is kept for when fog is next on."""
    fight.state.fog.on = False
    fight.state.fog.as_last_seen = []
    for fighter in fight.fighters:
        fighter.sight, fighter.seen_as = "seen", ""
    fight.log("Fog is off: players see the whole map")


@COMMANDS.declare("fog reveal", *CORNERS)
def fog_reveal(fight: AnyFight, corner: Point | None = None, opposite: Point | None = None) -> None:
    """Show players the terrain of a rectangle, or of the whole map, but not who is in it."""
    fog = fight.state.fog
    area = _area(fight, corner, opposite) or _whole_map(fight)
    if max(area.right - area.left, area.bottom - area.top) > limits.REVEALED_SIDE:
        raise Refusal(f"Reveal an area at most {limits.REVEALED_SIDE:,} across", "value")
    fog.seen = (Cells.read(fog.seen) | Cells.centred_in(area)).stored
    fog.as_last_seen = [patch for patch in fog.as_last_seen if not patch.area.meets(area)]
    fight.log(f"Players are shown {_in_words(corner, opposite)}")


@COMMANDS.declare("fog conceal", *CORNERS)
def fog_conceal(
    fight: AnyFight, corner: Point | None = None, opposite: Point | None = None
) -> None:
    """Take a rectangle, or everything, off the players' map. What they see now stays."""
    fog = fight.state.fog
    area = _area(fight, corner, opposite)
    fog.seen = Cells.read(fog.seen).without(area).stored if area else {}
    fight.log(f"Players forget {_in_words(corner, opposite)}, but for what they see now")


def _area(fight: AnyFight, corner: Point | None, opposite: Point | None) -> Rect | None:
    if not fight.state.fog.on:
        raise Refusal("Fog is off, so players see the whole map; fog on turns it on")
    if corner is None:
        return None
    if opposite is None:
        raise Refusal("Give two opposite corners, or none for the whole map", "syntax")
    # Half a tile takes in the corners' own tiles, and half a cell the cells that they lie in.
    return Rect.around([corner, opposite]).grown(
        0.5 if fight.system.views.unit == "tiles" else 0.25
    )


def _whole_map(fight: AnyFight) -> Rect:
    if not fight.state.terrain:
        raise Refusal("There is no terrain to reveal", "value")
    return Rect.around([corner for patch in fight.state.terrain for corner in patch.area.corners])


def _in_words(corner: Point | None, opposite: Point | None) -> str:
    return f"the map from {corner} to {opposite}" if corner else "the whole map"
