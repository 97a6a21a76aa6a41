"""Load and fatigue (lines 55 and 136-138)."""

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.numbers import figure, quantise
from tracker.systems.mud_d100.rules import D100Rules
from tracker.systems.mud_d100.state import D100Fight, Fighter

COMMANDS = Commands()


def load_of(rules: D100Rules, fighter: Fighter) -> int:
    """In grams: the sheet's load, and the things that are carried besides."""
    return fighter.load + sum(round(rules.items[name].weight * 1000) for name in fighter.carries)


def fatigue_rate(rules: D100Rules, fighter: Fighter) -> float:
    return load_of(rules, fighter) / rules.fatigue.grams / fighter.endurance


def can_lift(rules: D100Rules, fighter: Fighter) -> int:
    return rules.fatigue.lift * fighter.strength


def can_carry(rules: D100Rules, fighter: Fighter) -> int:
    return rules.fatigue.carry * fighter.endurance


def kilograms(grams: int) -> str:
    return f"{figure(grams / 1000, 1)} kg"


def fatigue_limit(rules: D100Rules, fighter: Fighter) -> int:
    return rules.fatigue.limit * fighter.endurance


def is_spent(rules: D100Rules, fighter: Fighter) -> bool:
    return fighter.fatigue >= fatigue_limit(rules, fighter)


def tire(fight: D100Fight, fighter: Fighter) -> None:
    """At the end of a round, for those who attacked or defended in it."""
    if not fighter.fought:
        return
    fighter.fought = False
    fighter.rounds_fought += 1
    if fighter.rounds_fought < fight.rules.fatigue.rounds:
        return
    fighter.rounds_fought = 0
    if (rate := fatigue_rate(fight.rules, fighter)) and fighter.takes_turns:
        fighter.fatigue = quantise(fighter.fatigue + rate)
        text = f"{fighter.name} tires: fatigue {figure(fighter.fatigue)}"
        fight.log(text, public=fighter.numbers_or())


def recover(rules: D100Rules, fighter: Fighter, turns: float) -> None:
    fighter.fatigue = quantise(max(0, fighter.fatigue - rules.fatigue.breather * turns))


def why_not_breathe(fighter: Fighter) -> str | None:
    if not fighter.fatigue:
        return f"{fighter.name} is not tired"
    return f"{fighter.name} has moved this turn, which is no rest" if fighter.walked else None


@COMMANDS.declare("breathe", in_fight=True, open_to=ACTOR, wording="rest for the turn")
def breathe(fight: D100Fight) -> Rule[None]:
    """Spend the whole turn resting, to take off some fatigue."""
    fighter = fight.actor()
    if not fighter.fatigue:
        raise Refusal(f"{fighter.name} is not tired")
    fight.forbid(why_not_breathe(fighter))
    recover(fight.rules, fighter, 1)
    fighter.deeds[fight.state.round] = "breathe"
    told = f"{fighter.name} takes a breather"
    fight.log(f"{told}: fatigue {figure(fighter.fatigue)}", public=fighter.numbers_or(told))
    yield from fight.system.end_turn(fight)
