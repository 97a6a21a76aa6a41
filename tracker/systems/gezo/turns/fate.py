"""Fate Rejections (lines 297-305). The reroll is offered with the dice."""

from typing import NamedTuple

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import one_of
from tracker.engine.log.entries import Boosted
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.turns.phases import cut_in

COMMANDS = Commands()


class Use(NamedTuple):
    title: str
    about: str


USES = {
    "timing": Use("Heroic Timing", "join and act now"),
    "strength": Use("With Every Ounce of Strength!", "a turn without costs"),
    "duel": Use("Can't Escape Crossing Fate", "a fated duel"),
    "escape": Use("Fight Another Day", "a sure escape"),
    "power": Use("Behold, My Hidden Power!", "then give the new power"),
    "other": Use("A twist of fate", "as the GM tells it"),
}


def why_not_reject(fight: GezoFight, fighter: Fighter, use: str) -> str | None:
    if not fighter.fate:
        return f"{fighter.name} has no Fate Rejections"
    if use == "timing" and not fighter.joins_in:
        return f"{fighter.name} is not waiting to join"
    rivals = [fight.state.combatants[id_] for id_ in fighter.fated_foes]
    if use == "escape" and any(rival.takes_turns for rival in rivals):
        return f"{fighter.name} is in a fated duel"
    if use == "strength" and fighter.turn.cost_free:
        return f"{fighter.name}'s turn is already free of costs"
    return None


@COMMANDS.declare(
    "fate",
    required("fighter", FIGHTER, "NAME"),
    required("use", one_of("use of Fate", USES)),
    optional("rival", FIGHTER, "TARGET"),
    in_fight=True,
    open_to="fighter",
)
def fate(fight: GezoFight, fighter: Fighter, use: str, rival: Fighter | None = None) -> Rule[None]:
    """Spend a Fate Rejection: `timing` (join and act now), `escape`, `duel TARGET`, `strength`
    (a turn without costs), `power` (then give the new technique or perk) or `other`."""
    if (use == "duel") != (rival is not None) or rival is fighter:
        raise Refusal("A rival goes with duel, as in: fate NAME duel TARGET", "syntax")
    if fighter.status in ("dead", "escaped") or (use == "timing" and not fighter.takes_turns):
        raise Refusal(f"{fighter.name} is out of the fight")
    fight.forbid(why_not_reject(fight, fighter, use))
    fighter.fate = max(0, fighter.fate - 1)
    against = f", against {rival.name}" if rival else ""
    text = f"{fighter.name} rejects fate: {USES[use].title}{against}"
    fight.log(text, public=True, event=Boosted(who=fighter.id))
    if rival:
        fighter.fated_foes.append(rival.id)
        rival.fated_foes.append(fighter.id)
    elif use == "escape":
        fight.set_status(fighter, "escaped")
    elif use == "strength":
        fighter.turn.cost_free = True
    elif use == "timing" and fighter is not fight.active:
        fighter.joins_in = 0
        yield from cut_in(fight, fighter)
