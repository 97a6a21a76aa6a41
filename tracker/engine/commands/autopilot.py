"""Letting the autopilot play: for a turn, under lasting orders, or on to the next decision."""

from tracker.engine.actions.perform import perform
from tracker.engine.actions.questions import Rule
from tracker.engine.commands.clock import require_someone
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import FIGHTER, FIGHTERS
from tracker.engine.fog.dormant_foes import ERRANDS, dormant_among
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import POINT, one_of
from tracker.engine.progress import reach, stop_if_asked
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant, LastingOrder, OrderKind
from tracker.engine.text import listing
from tracker.engine.views.routine import waiting_player
from tracker.engine.views.suggestions import next_suggestion

COMMANDS = Commands()

# No turn needs this many commands for each fighter; an autopilot that does is going in circles.
MOST_COMMANDS_EACH = 50


@COMMANDS.declare("auto", in_fight=True)
def auto(fight: AnyFight) -> Rule[None]:
    """The autopilot plays the current turn."""
    turn = fight.state.turns
    require_autopilot(fight)
    require_someone(fight)
    for _ in range(MOST_COMMANDS_EACH * len(fight.fighters)):
        if fight.state.turns != turn or not (yield from take_suggestion(fight)):
            return
    raise RuntimeError("The autopilot never ended the turn")


def require_autopilot(fight: AnyFight) -> None:
    if not fight.system.has_autopilot:
        raise Refusal(f"{fight.system.title} has no autopilot, so every turn is yours to play")


def take_suggestion(fight: AnyFight) -> Rule[bool]:
    """Do what the autopilot suggests; False if it has nothing to suggest."""
    if fight.quiet:  # A simulation counts its fights instead.
        stop_if_asked()
    else:
        reach(f"round {fight.state.round}, log line {len(fight.entries):,}")
    suggestion = next_suggestion(fight) if fight.state.phase == "fighting" else None
    if suggestion is None:
        return False
    # The GM's force covers the GM's own command, and none that the autopilot chooses.
    fight.forced = False
    yield from perform(fight, suggestion.command)
    return True


@COMMANDS.declare("onward", in_fight=True)
def onward(fight: AnyFight) -> Rule[None]:
    """Run the fight on to the next real decision, ending a player's turn first.

    It stops for a player without lasting orders, a player who faces a new threat or falls, a
    reminder, a decided fight, and after a whole round.
    """
    require_someone(fight)
    if not fight.system.has_autopilot:
        yield from perform(fight, "end")
        return
    until = fight.state.seconds + fight.system.round_seconds(fight.rules)
    if waiting := waiting_player(fight):
        if fight.active is None:
            raise Refusal(f"{waiting.name} must decide first")
        yield from perform(fight, "end")
    elif fight.decided:
        yield from auto(fight)
    watched = _watch(fight)
    for _ in range(MOST_COMMANDS_EACH**2 * len(fight.fighters)):
        if fight.decided or fight.state.seconds >= until or waiting_player(fight):
            return
        if fight.was_reminded and not fight.quiet:
            return
        if not (yield from take_suggestion(fight)) or _alarmed(fight, watched):
            return
    raise RuntimeError("The autopilot never ended the round")


def _watch(fight: AnyFight) -> dict[str, list[str]]:
    """The threats to each player who is standing."""
    players = [each for each in fight.fighters if each.player and each.takes_turns]
    return {player.id: fight.system.threats(fight, player) for player in players}


def _alarmed(fight: AnyFight, watched: dict[str, list[str]]) -> bool:
    for player_id, known in watched.items():
        player = fight.find(player_id)
        if player is None or not player.takes_turns:
            return True
        # Those without orders are about to be asked anyway, and waiting to strike expects a foe.
        if player.orders is None or player.orders.kind == "ambush":
            continue
        expected = [*known, player.orders.target]
        threats = [fight.find(foe) for foe in fight.system.threats(fight, player)]
        if new := [foe.name for foe in threats if foe and foe.id not in expected]:
            fight.log(f"{player.name} is now threatened by {listing(new)}")
            return True
    return False


@COMMANDS.declare(
    "order",
    required("fighters", FIGHTERS, "NAME"),
    required("kind", one_of("order", lambda fight: [*fight.system.order_kinds, "none"]), "ORDER"),
    optional("goal", POINT, "X,Y"),
    optional("target", FIGHTER),
    aside=True,
    open_to="fighters",
)
def order(
    fight: AnyFight,
    fighters: list[Combatant],
    kind: OrderKind | str,
    goal: Point | None = None,
    target: Combatant | None = None,
) -> None:
    """A lasting order: `walk X,Y`, `attack TARGET`, `hold`, `ambush` (wait to strike), `none`."""
    require_autopilot(fight)
    if (kind == "walk") != (goal is not None):
        raise Refusal("A position goes with walk, as in: order NAME walk 3,4", "syntax")
    if (kind == "attack") != (target is not None):
        raise Refusal("A target goes with attack, as in: order NAME attack TARGET", "syntax")
    if target in fighters:
        raise Refusal("Nobody can be ordered to attack themselves")
    for fighter in fighters:
        given = {"kind": kind, "goal": goal, "target": target.id if target else None}
        fight.give_orders(fighter, None if kind == "none" else LastingOrder.model_validate(given))
        fight.log(f"{fighter.name}: {describe_orders(fight, fighter) or 'no lasting orders'}")
    if kind in ERRANDS:
        fight.wake(dormant_among(fighters))


def describe_orders(fight: AnyFight, fighter: Combatant) -> str:
    if (orders := fighter.orders) is None:
        return ""
    target = fight.find(orders.target)
    return {
        "walk": f"keep walking to {orders.goal}",
        "attack": f"keep attacking {target.name if target else 'nobody'}",
        "hold": "hold this spot",
        "ambush": "wait for a chance to strike",
    }[orders.kind]
