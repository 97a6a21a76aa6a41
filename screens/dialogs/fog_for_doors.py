"""A new fight gets fog when its map gets doors, which are there to hide what lies behind them."""

from tracker.engine.fight import AnyFight
from tracker.table import Table


def turn_fog_on_for_doors(table: Table, before: AnyFight) -> list[str]:
    """Call this after a command. It gives what the GM must be told, if anything."""
    state = table.fight.state
    if state.phase != "setup" or state.fog.on or _has_doors(before) or not _has_doors(table.fight):
        return []
    if refusal := table.run("fog on").refusal:
        return [f"This map has doors, but fog is still off: {refusal.message}"]
    return ["The map has doors, so fog is on: players see only what the party sees"]


def _has_doors(fight: AnyFight) -> bool:
    return bool(fight.state.terrain.only("door", "doorway"))
