"""The turns that have one sensible answer, which a screen may play without stopping.

No command reads this, so a script meets every turn.
"""

from collections.abc import Sequence

from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Entry, Fell, Ruled, Wounded
from tracker.engine.state import Combatant
from tracker.engine.views.choices import Suggestion

# Anything else, such as giving up when cornered, is the player's to decide.
RUNNING = ("move", "flee", "end")


def waiting_player(fight: AnyFight) -> Combatant | None:
    """The player whom `onward` has stopped for, if it has."""
    decider = fight.decider
    return decider if decider and decider.player and decider.orders is None else None


def flight(fight: AnyFight) -> str | None:
    """The command that takes a fleeing player further, if this is their turn and there is one."""
    player = waiting_player(fight)
    if player is None or player.status != "fleeing" or player is not fight.active:
        return None
    suggestion = fight.system.suggest(fight)
    return suggestion.command if suggestion and suggestion.command.split()[0] in RUNNING else None


def idle_turn(fight: AnyFight) -> Suggestion | None:
    """What a player does with this turn, if there is nothing better to do in it."""
    player = waiting_player(fight)
    if player is None or player is not fight.active:
        return None
    suggestion = fight.system.suggest(fight)
    if suggestion is None or suggestion.is_routine:
        return suggestion
    commonest = next(iter(fight.system.choices(fight)), None)
    cannot_attack = commonest is not None and commonest.refusal is not None
    return suggestion if cannot_attack and suggestion.command == "end" else None


def needs_attention(before: AnyFight, after: AnyFight, log: Sequence[Entry]) -> bool:
    """Whether a reminder came, a player was hurt or fell, or one under orders was threatened."""
    players = {each.id for each in after.fighters if each.player}
    for event in (entry.event for entry in log):
        if isinstance(event, Ruled) or (isinstance(event, Wounded | Fell) and event.who in players):
            return True
    return bool(_threats(after) - _threats(before))


def _threats(fight: AnyFight) -> set[tuple[str, str]]:
    return {
        (player.id, foe)
        for player in fight.fighters
        if player.player and player.takes_turns and player.orders
        for foe in fight.system.threats(fight, player)
        if foe != player.orders.target
    }
