"""What a sensible fighter does next."""

from collections import Counter

from tracker.facade import Suggestion, percent, quote
from tracker.systems.janus.character import skill_bonus
from tracker.systems.janus.combat import attack_bonus, hit_chance
from tracker.systems.janus.state import DISARMED, Fighter, JanusFight


def ranked_foes(fight: JanusFight, fighter: Fighter) -> list[Fighter]:
    """The likeliest target first: keep to one foe, hit back, pair off, finish the wounded."""
    ordered = fighter.orders.target if fighter.orders else None
    crowd = Counter(
        ally.facing for ally in fight.fighters if ally.side == fighter.side and ally.takes_turns
    )
    return sorted(
        fight.foes_of(fighter),
        key=lambda foe: (
            foe.id != ordered,
            foe.hidden,
            foe.id != fighter.facing,
            foe.facing != fighter.id,
            crowd[foe.id],
            -foe.wounds,
        ),
    )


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
