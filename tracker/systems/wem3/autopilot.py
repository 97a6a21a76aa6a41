"""What a sensible fighter declares, knowing only the sheets and the last reveal."""

from bisect import bisect_left
from math import prod
from operator import attrgetter

from tracker.facade import Suggestion, quote
from tracker.systems.wem3.avert_and_escape import why_not_avert
from tracker.systems.wem3.chances import win_chance
from tracker.systems.wem3.contests import skill_rolled
from tracker.systems.wem3.odds import (
    best_attack,
    best_defence,
    hit_chance,
    leaving_chance,
    reply_to,
    wound_chances,
)
from tracker.systems.wem3.reveal import next_to_declare
from tracker.systems.wem3.rules import Wem3Rules
from tracker.systems.wem3.skills import ATTACKS, AVERT, ESCAPE, PASS
from tracker.systems.wem3.state import Declaration, Fighter, Wem3Fight

WORTH = {"significant": 1, "critical": 4, "fatal": 6}
OUTMATCHED = 0.25  # Someone less likely than this to win looks for a way out.
HOPELESS = 0.05  # A failed Escape costs nothing, so a worse chance would only stall the fight.
WARY_AFTER = 2  # Rounds of defence that mark a foe as waiting for free shots. Round 1 alone does.
PATIENCE = 5  # Rounds in which everyone only defends, after which the fight is a stand-off.


def ranked_foes(fight: Wem3Fight, fighter: Fighter) -> list[Fighter]:
    """The likeliest target first. An attacker who is not attacked back has nothing to fear."""
    if not (foes := fight.foes_of(fighter)):
        return []
    # With nothing else to go on, each side pairs off down its ranks. The hidden come last in
    # them, or the pairs would give them away.
    side, hidden = fighter.side, attrgetter("hidden")
    allies = sorted([ally for ally in fight.fighters if ally.side == side], key=hidden)
    rank = [ally.id for ally in allies].index(fighter.id)
    foes.sort(key=hidden)
    in_sight = bisect_left(foes, True, key=hidden)
    foes.insert(0, foes.pop(rank % (in_sight or len(foes))))
    # The sorts are stable, so each reason outweighs those before it.
    if fighter.revealed and (last := fighter.revealed.target):
        foes.sort(key=lambda foe: foe.id != last)
    if attackers := {foe.id for foe in foes if foe.revealed and foe.struck_at(fighter)}:
        foes.sort(key=lambda foe: foe.id not in attackers)
    foes.sort(key=hidden)
    if fighter.orders and (ordered := fighter.orders.target):
        foes.sort(key=lambda foe: foe.id != ordered)
    return foes


def ranked_attacks(rules: Wem3Rules, fighter: Fighter, target: Fighter) -> list[str]:
    """The usable attacks, by the harm that each should do, less the risk of losing."""

    def worth(attack: str) -> float:
        reply = reply_to(rules, target, attack)
        wounds = wound_chances(rules, fighter, attack, target, reply)
        harm = sum(WORTH[grade] * chance for grade, chance in wounds.items())
        return harm - WORTH["critical"] * win_chance(target.dice_in(reply), fighter.dice_in(attack))

    return sorted((each for each in ATTACKS if fighter.dice_in(each)), key=worth, reverse=True)


def escape_chance(fight: Wem3Fight, fighter: Fighter) -> float:
    """If last round's attackers all attack again; or, with none, the likeliest foe."""
    foes = ranked_foes(fight, fighter)
    attackers = [foe for foe in foes if foe.struck_at(fighter)] or foes[:1]
    return prod(leaving_chance(fight.rules, fighter, ESCAPE, foe) for foe in attackers)


def guard(fight: Wem3Fight, fighter: Fighter) -> Declaration:
    """The best defence against the likeliest foe."""
    foes = ranked_foes(fight, fighter)
    threat = best_attack(foes[0]) if foes else PASS
    return Declaration(skill=best_defence(fight.rules, fighter, threat))


def plan(fight: Wem3Fight, fighter: Fighter) -> Declaration:
    rules, foes = fight.rules, ranked_foes(fight, fighter)
    if fighter.player and not fight.quiet:
        foes = [foe for foe in foes if not foe.hidden]
    if not foes or (fighter.orders and fighter.orders.kind == "hold"):
        return guard(fight, fighter)
    open_foe = _open_foe(fight, fighter, foes)
    foe = open_foe or foes[0]
    attack = next(iter(ranked_attacks(rules, fighter, foe)), PASS)
    strike = Declaration(skill=attack, target=foe.id) if attack != PASS else None
    if strike and fighter.orders:
        return strike
    hit = hit_chance(rules, fighter, attack, foe) if strike else 0.0
    if way_out := _way_out(fight, fighter, foe, hit):
        return way_out
    if strike is None or open_foe is None or _free_shot_chance(rules, fighter, foe) > hit:
        return guard(fight, fighter)
    return strike


def _open_foe(fight: Wem3Fight, fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    """The first who is worth attacking."""
    if fighter.orders or not _invites_attack(fight, fighter, foes[0]):
        return foes[0]
    if _outnumbers(fight, fighter):
        return foes[0]
    return next((foe for foe in foes if not _invites_attack(fight, fighter, foe)), None)


def _invites_attack(fight: Wem3Fight, fighter: Fighter, foe: Fighter) -> bool:
    """Whether a foe keeps up a defence that is likelier to earn a free shot than to be beaten."""
    rounds_gone = max(1, fight.state.round - 1)
    if foe.revealed is None or foe.rounds_defended < min(WARY_AFTER, rounds_gone):
        return False
    rules, attack = fight.rules, next(iter(ranked_attacks(fight.rules, fighter, foe)), PASS)
    if PASS in (attack, best_attack(foe)):
        return False
    dice = fighter.dice_in(attack)
    defence = foe.dice_in(skill_rolled(rules, foe.revealed.skill, attack))
    return win_chance(defence, dice, rules.free_shots.one_margin) > win_chance(dice, defence)


def _outnumbers(fight: Wem3Fight, fighter: Fighter) -> bool:
    """Then losses can be borne, and a wound weakens the defence against everyone."""
    in_sight = [each for each in fight.fighters if each.takes_turns and not each.hidden]
    return 2 * sum(each.side == fighter.side for each in in_sight) > len(in_sight)


def is_stand_off(fight: Wem3Fight) -> bool:
    """Whoever attacks first is the likelier to lose, and the rules have no end for that."""
    standing = (each for each in fight.fighters if each.takes_turns)
    # Someone who has locked in may have chosen to attack.
    if any(each.locked_in or each.rounds_defended < PATIENCE for each in standing):
        return False
    has_choice = any(each.takes_turns and not each.orders for each in fight.fighters)
    return has_choice and not fight.decided


def _way_out(fight: Wem3Fight, fighter: Fighter, foe: Fighter, hit: float) -> Declaration | None:
    if hit >= OUTMATCHED and fighter.status != "fleeing":
        return None
    avert, escape = leaving_chance(fight.rules, fighter, AVERT, foe), escape_chance(fight, fighter)
    if avert > max(hit, escape, OUTMATCHED) and not why_not_avert(fight, fighter, foe):
        return Declaration(skill=AVERT, target=foe.id)
    if escape > HOPELESS and (escape > hit or fighter.status == "fleeing"):
        return Declaration(skill=ESCAPE)
    return None


def _free_shot_chance(rules: Wem3Rules, fighter: Fighter, foe: Fighter) -> float:
    """Only against someone who has just attacked, or two could wait for each other for ever."""
    if not foe.struck_at(fighter):
        return 0.0
    threat = best_attack(foe)
    defence = skill_rolled(rules, best_defence(rules, fighter, threat), threat)
    return win_chance(fighter.dice_in(defence), foe.dice_in(threat), rules.free_shots.one_margin)


def _is_beaten(fight: Wem3Fight, fighter: Fighter) -> bool:
    """With no attack and no way out, there is nothing left to win."""
    if best_attack(fighter) != PASS or fighter.orders:
        return False
    foes = ranked_foes(fight, fighter)
    return bool(foes) and _way_out(fight, fighter, foes[0], 0.0) is None


def suggest(fight: Wem3Fight) -> Suggestion | None:
    """Neither the label nor the command says what will be declared: `declare` works that out."""
    if fight.state.phase != "fighting" or not fight.anyone_left:
        return None
    if (fighter := next_to_declare(fight)) is None:
        return Suggestion("reveal", "reveal and roll")
    if (fight.quiet or fighter.orders or not fighter.player) and is_stand_off(fight):
        return Suggestion("finish", "call off a fight in which nobody will attack")
    if _is_beaten(fight, fighter):
        return Suggestion(f"yield {quote(fighter.name)}", f"{fighter.name} yields")
    label = f"let Lunge choose for {fighter.name}, in secret"
    return Suggestion(f"declare {quote(fighter.name)}", label)
