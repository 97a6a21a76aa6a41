"""A combat turn: the attack, the defence, and what comes of them (lines 55-115)."""

from typing import NamedTuple

from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import one_of
from tracker.engine.log.entries import Attacked
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.engine.walking import why_not_strike
from tracker.systems.mud_d100 import optional_rules
from tracker.systems.mud_d100.body import armour_at, injury_at
from tracker.systems.mud_d100.checks import make_due_rolls
from tracker.systems.mud_d100.comparison import Outcome, block_hurts, compare, unopposed
from tracker.systems.mud_d100.fatigue import is_spent
from tracker.systems.mud_d100.impact import LOCATION_DIE, region_struck
from tracker.systems.mud_d100.injuries import suffer
from tracker.systems.mud_d100.levels import D100, Level, grade
from tracker.systems.mud_d100.odds import hit_chance
from tracker.systems.mud_d100.skills import Bout, attack_skill, bout_of, defence_skill
from tracker.systems.mud_d100.state import D100Fight, Due, Exchange, Fighter, Throw
from tracker.systems.mud_d100.weapons import Arms
from tracker.systems.mud_d100.words import ARMS, ZONES, AimZone, Check, Region

COMMANDS = Commands()

ATTACK_WORDS = (required("target", FIGHTER), optional("zone", one_of("aim", ZONES), "high|low"))
DEFENDS = {"block": "tries to block", "dodge": "tries to dodge", "counter": "counterstrikes"}


class Strike(NamedTuple):
    """A blow that is rolled, and has yet to land."""

    striker: Fighter
    victim: Fighter
    arms: Arms
    region: Region
    impact: Sum


def why_not_attack(fight: D100Fight, attacker: Fighter, target: Fighter) -> str | None:
    if is_spent(fight.rules, attacker):
        return f"{attacker.name} is too tired to attack"
    return why_not_strike(fight, attacker, target)


@COMMANDS.declare(
    "attack",
    *ATTACK_WORDS,
    in_fight=True,
    open_to=ACTOR,
    wording="attack {target}[, aiming {zone}]",
)
def attack(fight: D100Fight, target: Fighter, zone: AimZone = "middle") -> Rule[None]:
    """Attack someone in reach, who answers with their standing defence. It ends the turn."""
    attacker = fight.attacker_of(target)
    fight.forbid(why_not_attack(fight, attacker, target))
    record = Exchange(attacker=attacker.id, defender=target.id, defence=target.defence)
    fight.state.exchange = record

    bout, level, chance = yield from _roll_attack(fight, record, attacker, target, zone)
    if bout.defence == "ignore":
        answer, outcome = None, unopposed(fight.rules.comparison, level)
    else:
        answer = yield from _roll_defence(fight, record, bout)
        outcome = compare(fight.rules.comparison, bout.defence, level, answer)
    _announce(fight, record, bout, level, outcome, chance)
    _pass_advantage(fight, bout, level, answer)
    if outcome.both_failed:
        _queue_mishaps(fight, bout, level, answer)
    if outcome.weapons_meet:
        yield from _meet(fight, record, bout, level)
    yield from _trade_blows(fight, record, bout, outcome)

    record.stage = "rolls"
    yield from make_due_rolls(fight)
    record.stage = "over"
    yield from fight.system.end_turn(fight)


def _roll_attack(
    fight: D100Fight, record: Exchange, attacker: Fighter, target: Fighter, zone: AimZone
) -> Rule[tuple[Bout, Level, float]]:
    """The bout as it stands once the die is down, the level, and the prior chance of a strike."""
    rolled = yield from roll(
        "attack",
        attacker,
        D100,
        f"to attack {target.name}",
        lambda: f"{attack_skill(fight, bout_of(fight, attacker, target, zone)).total:g} or less",
    )
    bout = bout_of(fight, attacker, target, zone)
    skill = attack_skill(fight, bout)
    aiming = "" if zone == "middle" else f" {zone}"
    told = f"{attacker.name} attacks {target.name}{aiming} ({bout.weapon.name})"
    record.defence = bout.defence
    record.attack_throw = _graded(fight, attacker, told, rolled.total, skill)
    chance = 0.0 if fight.quiet else hit_chance(fight, bout)
    return bout, Level[record.attack_throw.level], chance


def _roll_defence(fight: D100Fight, record: Exchange, bout: Bout) -> Rule[Level]:
    record.stage = "defence"
    rolled = yield from roll(
        "defence",
        bout.defender,
        D100,
        f"to {bout.defence}",
        lambda: f"{defence_skill(fight, bout).total:g} or less",
    )
    told = f"{bout.defender.name} {DEFENDS[bout.defence]}"
    skill = defence_skill(fight, bout)
    record.defence_throw = _graded(fight, bout.defender, told, rolled.total, skill)
    return Level[record.defence_throw.level]


def _graded(fight: D100Fight, fighter: Fighter, told: str, rolled: int, skill: Sum) -> Throw:
    level = grade(fight.rules, rolled, skill.total)
    fighter.fought = True
    fight.log(
        f"{told}: {rolled} against {skill.total:g}, {level.spoken}", public=told, sums=[skill]
    )
    return Throw(roll=rolled, target=int(skill.total), level=level.name)


def _announce(
    fight: D100Fight, record: Exchange, bout: Bout, level: Level, outcome: Outcome, chance: float
) -> None:
    attacker, defender = bout.attacker.name, bout.defender.name
    dice = outcome.strike or outcome.counterstrike
    if outcome.strike and outcome.counterstrike:
        text = f"{attacker} and {defender} strike each other with {dice}d6"
    elif outcome.strike:
        text = f"{attacker} strikes {defender} with {dice}d6"
    elif outcome.counterstrike:
        text = f"{defender} strikes {attacker} first, with {dice}d6"
    elif outcome.weapons_meet and outcome.both_failed:
        text = f"Both fail, and {attacker}'s wild blow glances off {defender}'s guard"
    elif outcome.weapons_meet:
        text = f"{defender} blocks {attacker}'s blow"
    elif level.succeeded:
        verb = "dodges" if bout.defence == "dodge" else "turns aside"
        text = f"{defender} {verb} {attacker}'s blow"
    else:
        text = f"{attacker} misses {defender}"
    hit = outcome.strike > 0
    event = Attacked(who=bout.attacker.id, target=bout.defender.id, chance=chance, hit=hit)
    fight.log(text, public=True, event=event, as_felt=text)
    bout.attacker.deeds[fight.state.round] = "strike" if hit else "miss"
    if not dice:
        record.results.append(text)


def _pass_advantage(fight: D100Fight, bout: Bout, level: Level, answer: Level | None) -> None:
    """A roll uses up an advantage, and a critical failure hands one to the opponent."""
    sides = ((bout.attacker, level, bout.defender), (bout.defender, answer, bout.attacker))
    for fighter, rolled, foe in sides:
        if rolled is not None and foe.id in fighter.advantage:
            fighter.advantage.remove(foe.id)
    for fighter, rolled, foe in sides:
        if rolled is Level.CF and foe.takes_turns and fighter.id not in foe.advantage:
            foe.advantage.append(fighter.id)
            fight.log(f"{foe.name} gains tactical advantage over {fighter.name}", public=True)


def _queue_mishaps(fight: D100Fight, bout: Bout, level: Level, answer: Level | None) -> None:
    check: Check = "stumble" if bout.defence == "dodge" else "fumble"
    for fighter, rolled in ((bout.attacker, level), (bout.defender, answer)):
        if rolled is Level.CF:
            fight.state.due.append(Due(who=fighter.id, check=check))


def _meet(fight: D100Fight, record: Exchange, bout: Bout, level: Level) -> Rule[None]:
    """Both rolled this level, and the defender stopped the blow."""
    table = fight.rules.comparison
    if block_hurts(table, bout, level):
        arm = min(ARMS, key=lambda arm: injury_at(bout.defender, arm))
        impact = Sum.of("Injury", added("bare-handed block", table, "bare_block_impact"))
        yield from _land(
            fight, record, Strike(bout.attacker, bout.defender, bout.weapon, arm, impact)
        )
    yield from optional_rules.when_weapons_meet(fight, bout)


def _trade_blows(fight: D100Fight, record: Exchange, bout: Bout, outcome: Outcome) -> Rule[None]:
    """Both strikes are rolled before either lands, so that both fighters can fall."""
    strikes = []
    if outcome.strike:
        strikes.append((yield from _roll_strike(fight, record, bout, outcome.strike)))
    if outcome.counterstrike:
        back = Bout(bout.defender, bout.attacker, "middle", bout.guard, "ignore", bout.weapon)
        strikes.append((yield from _roll_strike(fight, record, back, outcome.counterstrike)))
    for strike in strikes:
        yield from _land(fight, record, strike)


def _roll_strike(fight: D100Fight, record: Exchange, bout: Bout, dice: int) -> Rule[Strike]:
    striker, victim, arms = bout.attacker, bout.defender, bout.weapon
    record.stage = "location"
    where = yield from roll("location", striker, LOCATION_DIE, f"for where {victim.name} is struck")
    region = region_struck(fight.rules, where.total, bout.zone)
    record.stage = "impact"
    pool = Pool(6, dice)
    rolled = yield from roll("impact", striker, pool, f"for impact on {victim.name}'s {region}")
    weapon = Term(arms.name, arms.impact, source_of(fight.rules, "weapons.impact"))
    impact = Sum.of("Injury", Term(str(pool), rolled.total), weapon)
    return Strike(striker, victim, arms, region, impact)


def _land(fight: D100Fight, record: Exchange, strike: Strike) -> Rule[None]:
    striker, victim, arms, region, impact = strike
    armoured = armour_at(victim, region) > 0
    wound = suffer(fight, victim, region, impact, arms.family)
    harm = f"{wound.points} {wound.aspect}" if wound else "unharmed"
    record.results.append(f"{victim.name}'s {region} {harm}")
    optional_rules.whip_disarms(fight, arms, victim, region)
    if wound:
        yield from optional_rules.point_sticks(fight, striker, wound, armoured)
