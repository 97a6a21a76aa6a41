"""What else a turn can hold: setting the defence, weighing the odds, and recovering."""

from tracker.engine.errors import Refusal
from tracker.engine.geometry import TOLERANCE
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import named, one_of
from tracker.engine.numbers import figure, percent
from tracker.engine.questions import Rule
from tracker.engine.walking import metres
from tracker.systems.mud_d100.body import free_arms, is_lame
from tracker.systems.mud_d100.exchange import ATTACK_WORDS, attacker_of, why_not_attack
from tracker.systems.mud_d100.model import D100Fight, Dropped, Fighter
from tracker.systems.mud_d100.odds import odds_of
from tracker.systems.mud_d100.skills import attack_skill, bout_of, defence_skill
from tracker.systems.mud_d100.weapons import droppable, let_fall
from tracker.systems.mud_d100.words import DEFENCES, AimZone, Defence

COMMANDS = Commands()


@COMMANDS.declare("odds", *ATTACK_WORDS, in_fight=True, looks=True)
def odds(fight: D100Fight, target: Fighter, zone: AimZone = "middle") -> Result:
    """Show the exact chances of an attack, and the skills behind them."""
    bout = bout_of(fight, attacker_of(fight, target), target, zone)
    chances = odds_of(fight, bout)
    dice = ", ".join(f"{pool} {percent(chance)}" for pool, chance in chances.dice.items())
    lines = [
        f"{bout.attacker.name} strikes {target.name}: {percent(chances.hit)} ({dice})",
        f"Wounds {percent(chances.wound)} · seriously {percent(chances.serious)} · "
        f"kills {percent(chances.kill)} · mean injury {figure(chances.injury, 1)}",
        f"Weapons meet {percent(chances.blocked)} · struck back {percent(chances.countered)}",
        *attack_skill(fight, bout).lines(),
    ]
    if bout.defence != "ignore":
        lines += defence_skill(fight, bout).lines()
    if reason := why_not_attack(fight, bout.attacker, target):
        lines.append(f"Not now: {reason}")
    return Result(chances._asdict(), lines)


@COMMANDS.declare(
    "defend", required("defence", one_of("defence", DEFENCES), "|".join(DEFENCES)), in_fight=True
)
def defend(fight: D100Fight, defence: Defence) -> None:
    """Change the standing defence. It costs nothing."""
    fighter = fight.actor()
    fighter.defence = defence
    fight.log(f"{fighter.name}'s defence is now {defence}", public=fighter.player)


def why_not_stand(fight: D100Fight, fighter: Fighter) -> str | None:
    if not fighter.has("prone"):
        return f"{fighter.name} is not prone"
    return f"{fighter.name} has a useless leg" if is_lame(fight.rules, fighter) else None


@COMMANDS.declare("stand", in_fight=True)
def stand(fight: D100Fight) -> Rule[None]:
    """Spend the turn getting up from prone."""
    fighter = fight.actor()
    if not fighter.has("prone"):
        raise Refusal(f"{fighter.name} is not prone")
    fight.forbid(why_not_stand(fight, fighter))
    fighter.lose("prone")
    fighter.deeds[fight.state.round] = "stand"
    fight.log(f"{fighter.name} gets up", public=True)
    yield from fight.system.end_turn(fight)


def why_not_pick_up(fight: D100Fight, fighter: Fighter, dropped: Dropped) -> str | None:
    if not free_arms(fight.rules, fighter):
        return f"{fighter.name} has no arm to pick it up with"
    distance = fighter.at.distance_to(dropped.at)
    if distance > fighter.reach + TOLERANCE:
        return f"The {dropped.weapon} lies {metres(distance)} away, out of reach"
    return None


def _dropped_names(fight: D100Fight) -> list[str]:
    dropped = fight.active.dropped if fight.active else []
    return list(dict.fromkeys(each.weapon for each in dropped))


def _carried_names(fight: D100Fight) -> list[str]:
    return droppable(fight.rules, fight.active) if fight.active else []


@COMMANDS.declare(
    "pickup", optional("weapon", named("dropped weapon", _dropped_names)), in_fight=True
)
def pickup(fight: D100Fight, weapon: str | None = None) -> Rule[None]:
    """Spend the turn picking up a weapon that one dropped: the nearest, unless one is named."""
    fighter = fight.actor()
    lying = [dropped for dropped in fighter.dropped if weapon in (None, dropped.weapon)]
    if not lying:
        raise Refusal(f"{fighter.name} has dropped nothing")
    nearest = min(lying, key=lambda dropped: fighter.at.distance_to(dropped.at))
    fight.forbid(why_not_pick_up(fight, fighter, nearest))
    fighter.dropped.remove(nearest)
    fighter.deeds[fight.state.round] = "pickup"
    fight.log(f"{fighter.name} picks up the {nearest.weapon}", public=True)
    yield from fight.system.end_turn(fight)


@COMMANDS.declare(
    "drop", required("weapon", named("carried weapon", _carried_names)), in_fight=True
)
def drop(fight: D100Fight, weapon: str) -> None:
    """Let a weapon fall, so that the next in class is used. It costs nothing."""
    let_fall(fight, fight.actor(), weapon)
