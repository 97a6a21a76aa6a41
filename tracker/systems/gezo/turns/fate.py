"""Fate Rejections (lines 297-305). The reroll is offered with the dice."""

from typing import NamedTuple

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import one_of
from tracker.engine.log.entries import Boosted
from tracker.systems.gezo.mobility.facing import turn_toward
from tracker.systems.gezo.mobility.tiles import around, is_free
from tracker.systems.gezo.offence.coming_blows import put_off, unanswered
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import ComingBlow, GezoFight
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
    wording="spend a Fate Rejection on {use}[ with {rival}]",
)
def fate(fight: GezoFight, fighter: Fighter, use: str, rival: Fighter | None = None) -> Rule[None]:
    """Spend a Fate Rejection: `timing` (join and act now), `escape`, `duel TARGET`, `strength`
    (a turn without costs), `power` (then give the new technique or perk) or `other`."""
    if (use == "duel") != (rival is not None) or rival is fighter:
        raise Refusal("A rival goes with duel, as in: fate NAME duel TARGET", "syntax")
    if fighter.status in ("dead", "escaped") or (use == "timing" and not fighter.takes_turns):
        raise Refusal(f"{fighter.name} is out of the fight")
    fight.forbid(why_not_reject(fight, fighter, use))
    _spend(fight, fighter, use, f", against {rival.name}" if rival else "")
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


def _spend(fight: GezoFight, fighter: Fighter, use: str, how: str) -> None:
    fighter.fate = max(0, fighter.fate - 1)
    text = f"{fighter.name} rejects fate: {USES[use].title}{how}"
    fight.log(text, public=True, event=Boosted(who=fighter.id))


def interceptable(fight: GezoFight, target: Fighter) -> list[ComingBlow]:
    """Nobody can stand in the way of a whole area, or of a crush."""
    return [
        each
        for each in unanswered(fight)
        if each.target == target.id and each.centre is None and each.style != "crush"
    ]


def why_not_intercept(fight: GezoFight, hero: Fighter, target: Fighter) -> str | None:
    if not (blows := interceptable(fight, target)):
        return f"No blow that could be intercepted is coming at {target.name}"
    if not hero.takes_turns:
        return f"{hero.name} is out of the fight"
    if hero is target or hero is fight.active or any(each.attacker == hero.id for each in blows):
        return f"{hero.name} is already part of this exchange"
    if waiting := fight.find(fight.state.cutting_in):
        return f"{waiting.name} is already stepping in"
    return None


@COMMANDS.declare(
    "intercept",
    required("hero", FIGHTER, "NAME"),
    required("target", FIGHTER),
    in_fight=True,
    aside=True,
    open_to="hero",
    wording="intercept the blows at {target}",
)
def intercept(fight: GezoFight, hero: Fighter, target: Fighter) -> None:
    """Spend a Fate Rejection on Heroic Timing: join at once, answer the blows that are coming at
    someone in their place, and take a turn."""
    if reason := why_not_intercept(fight, hero, target):
        raise Refusal(reason)
    blows = interceptable(fight, target)
    fight.forbid(why_not_reject(fight, hero, "timing"))
    _spend(fight, hero, "timing", f", to shield {target.name}")
    if fight.state.incoming and fight.state.incoming.blow is blows[0]:
        put_off(fight)
    hero.joins_in, fight.state.cutting_in = 0, hero.id
    attacker = fight.state.combatants[blows[0].attacker]
    spots = [spot for spot in around(target.at, 1) if is_free(fight, spot, hero)]
    hero.place(min(spots, key=attacker.at.distance_to, default=hero.at))
    turn_toward(hero, attacker.at)
    for blow in blows:
        # A Riposte, a fine aim and the GM's ruling were all meant for the other.
        blow.target, blow.riposte, blow.precise, blow.ruled_band = hero.id, 0, False, None
