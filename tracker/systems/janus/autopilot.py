"""What a sensible fighter does next."""

from collections import Counter
from operator import attrgetter

from tracker.facade import Suggestion, percent, quote
from tracker.systems.janus.character import skill_bonus
from tracker.systems.janus.combat import attack_bonus, hit_chance
from tracker.systems.janus.state import DISARMED, Fighter, JanusFight


def ranked_foes(fight: JanusFight, fighter: Fighter) -> list[Fighter]:
    """The likeliest target first: keep to one foe, hit back, pair off, finish the wounded."""
    ordered = fighter.orders.target if fighter.orders else None
    side, own_id = fighter.side, fighter.id
    engaged = [each for each in fight.fighters if each.last_attack and each.takes_turns]
    crowd = Counter([ally.facing for ally in engaged if ally.side == side])
    attackers = {foe.id for foe in engaged if foe.side != side and foe.facing == own_id}
    # The sorts are stable, so each reason outweighs those before it.
    foes = sorted(fight.foes_of(fighter), key=attrgetter("wounds"), reverse=True)
    foes.sort(key=lambda foe: crowd.get(foe.id, 0))
    if attackers:
        foes.sort(key=lambda foe: foe.id not in attackers)
    if facing := fighter.facing:
        foes.sort(key=lambda foe: foe.id != facing)
    foes.sort(key=attrgetter("hidden"))
    if ordered:
        foes.sort(key=lambda foe: foe.id != ordered)
    return foes


def suggest(fight: JanusFight) -> Suggestion | None:
    if (fighter := fight.active) is None:
        return None
    if fighter.status == "fleeing":
        return Suggestion("flee", "flee")
    foes = ranked_foes(fight, fighter)
    if fighter.orders and fighter.orders.kind == "hold":
        foes = [foe for foe in foes if foe.facing == fighter.id]
    if not foes:
        return Suggestion("end", "wait")
    if fighter.has(DISARMED) and _weapon_helps(fight, fighter):
        return Suggestion("pickup", f"pick up the {fighter.weapon}")
    target = foes[0]
    chance = hit_chance(fight.rules, fighter, target, attack_bonus(fight.rules, fighter))
    return Suggestion(f"attack {quote(target.name)}", f"attack {target.name}", percent(chance))


def _weapon_helps(fight: JanusFight, fighter: Fighter) -> bool:
    rules = fight.rules
    armed = skill_bonus(rules, fighter, fighter.weapon) + fighter.weapon_bonus
    return armed > skill_bonus(rules, fighter, rules.combat.unarmed_skill)
