"""What a sensible fighter does next."""

from operator import attrgetter

from tracker.facade import Suggestion, percent, quote
from tracker.systems.janus.character import skill_bonus
from tracker.systems.janus.combat import attack_bonus, hit_chance
from tracker.systems.janus.state import DISARMED, Fighter, JanusFight


def ranked_foes(fight: JanusFight, fighter: Fighter, only_likely: bool = False) -> list[Fighter]:
    """The likeliest target first: keep to one foe, hit back, pair off, finish the wounded.

    With `only_likely` it may leave out those who could not come first, which is quicker in a crowd.
    """
    ordered = fighter.orders.target if fighter.orders else None
    side, own_id = fighter.side, fighter.id
    crowd: dict[str, int] = {}
    attackers: dict[str, Fighter] = {}
    for each in fight.fighters:
        if (attack := each.last_attack) is None:
            continue
        if each.side == side and each.takes_turns:
            crowd[attack.target] = crowd.get(attack.target, 0) + 1
        elif attack.target == own_id and each.takes_turns:
            attackers[each.id] = each
    hits_back = not (ordered or fighter.facing) and any(not e.hidden for e in attackers.values())
    foes = list(attackers.values()) if only_likely and hits_back else fight.foes_of(fighter)
    # The sorts are stable, so each reason outweighs those before it.
    foes.sort(key=attrgetter("wounds"), reverse=True)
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
    foes = ranked_foes(fight, fighter, only_likely=True)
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
