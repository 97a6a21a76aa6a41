"""The autopilot's next command, which for a player character never names an unseen foe."""

from random import Random

from tracker.engine.actions.perform import perform
from tracker.engine.actions.runner import run_unattended
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant
from tracker.engine.views.choices import Suggestion
from tracker.engine.views.known_fight import copy_without

END = Suggestion("end", "end the turn")


def next_suggestion(fight: AnyFight) -> Suggestion | None:
    """A simulation has no GM to reveal anyone, so there the hidden are fought like the rest."""
    suggestion = fight.system.suggest(fight)
    if suggestion is None or fight.quiet or not (decider := fight.decider) or not decider.player:
        return suggestion
    unseen = {each.id for each in fight.fighters if each.unseen and each.side != decider.side}
    is_named = unseen and not unseen.isdisjoint(fight.named_in(suggestion.label))
    if not (is_named or _is_taken_unawares(fight, decider)):
        return suggestion
    other = fight.system.suggest(copy_without(fight, unseen))
    if other and (other.command == suggestion.command or _is_legal(fight, other.command)):
        return other
    return END


def _is_taken_unawares(fight: AnyFight, player: Combatant) -> bool:
    """In fog, to brace for foes of whom none has been met would give them away."""
    if not fight.state.fog.on or player.status != "active":
        return False
    foes = fight.foes_of(player)
    return bool(foes) and all(each.sight == "unmet" for each in foes)


def _is_legal(fight: AnyFight, command: str) -> bool:
    """Someone hidden may be in the way, or have hold of the fighter."""
    trial = copy_without(fight, ())
    trial.quiet = True
    try:
        run_unattended(perform(trial, command), Random(0))
    except Refusal:
        return False
    return True
