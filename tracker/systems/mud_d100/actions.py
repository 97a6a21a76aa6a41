"""What else a turn can hold: setting the defence, weighing the odds, and getting up."""

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import optional
from tracker.engine.language.commands import ACTOR, Commands, Result
from tracker.engine.language.kinds import one_of
from tracker.engine.numbers import figure, percent
from tracker.engine.walking import PRONE
from tracker.systems.mud_d100.body import is_lame
from tracker.systems.mud_d100.defences import best_defence
from tracker.systems.mud_d100.exchange import ATTACK_WORDS, why_not_attack
from tracker.systems.mud_d100.odds import odds_of
from tracker.systems.mud_d100.skills import attack_skill, bout_of, defence_skill
from tracker.systems.mud_d100.state import D100Fight, Fighter
from tracker.systems.mud_d100.words import DEFENCES, AimZone, Defence

COMMANDS = Commands()


@COMMANDS.declare("odds", *ATTACK_WORDS, in_fight=True, looks=True)
def odds(fight: D100Fight, target: Fighter, zone: AimZone = "middle") -> Result:
    """Show the exact chances of an attack, and the skills behind them."""
    bout = bout_of(fight, fight.attacker_of(target), target, zone)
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
    "defend",
    optional("defence", one_of("defence", DEFENCES), "|".join(DEFENCES)),
    in_fight=True,
    open_to=ACTOR,
    wording="change the standing defence[ to {defence}]",
)
def defend(fight: D100Fight, defence: Defence | None = None) -> None:
    """Change the standing defence. It costs nothing. With none named, the autopilot chooses."""
    fighter = fight.actor()
    fighter.defence = defence or best_defence(fight, fighter)
    fighter.picks_defence = defence is None
    fight.log(f"{fighter.name}'s defence is now {fighter.defence}", public=fighter.numbers_or())


def why_not_stand(fight: D100Fight, fighter: Fighter) -> str | None:
    if not fighter.has(PRONE):
        return f"{fighter.name} is not prone"
    return f"{fighter.name} has a useless leg" if is_lame(fight.rules, fighter) else None


@COMMANDS.declare("stand", in_fight=True, open_to=ACTOR, wording="stand up")
def stand(fight: D100Fight) -> Rule[None]:
    """Spend the turn getting up from prone."""
    fighter = fight.actor()
    if not fighter.has(PRONE):
        raise Refusal(f"{fighter.name} is not prone")
    fight.forbid(why_not_stand(fight, fighter))
    fighter.lose(PRONE)
    fighter.deeds[fight.state.round] = "stand"
    fight.log(f"{fighter.name} gets up", public=True)
    yield from fight.system.end_turn(fight)
