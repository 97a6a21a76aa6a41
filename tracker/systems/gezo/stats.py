"""Statistics as they stand: buffs, loads, water and injuries. Nothing is rounded here."""

from functools import lru_cache

from tracker.engine.dice.sums import BOOK, HOUSE, Sum, Term
from tracker.engine.rule_numbers.terms import added
from tracker.systems.gezo.free_text import as_perk
from tracker.systems.gezo.sheet import UNDERWATER, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques.formulas import parts_of
from tracker.systems.gezo.words import (
    MOST,
    STATS_AND_VITALITY,
    Region,
    StatOrVitality,
    title,
)

_TITLES = {name: title(name) for name in STATS_AND_VITALITY}
_SLOWED_BY_LOAD = ("speed", "attack_speed", "physical_skill")


def stat(fight: GezoFight, fighter: Fighter, name: StatOrVitality) -> Sum:
    total = _on_the_sheet(name, getattr(fighter, name))
    if fighter.buffs:
        buffs = [Term(buff.name, buff.amount) for buff in fighter.buffs if buff.stat == name]
        total = not_below_zero(total.plus(*buffs)) if buffs else total
    hampered = fighter.wounds and fight.rules.pain.injury_penalty
    penalties = _injuries(fight, fighter, name) if hampered else []
    if name in _SLOWED_BY_LOAD:
        penalties += load_penalties(fight, fighter)
    if name == "speed" and fighter.lost:
        legs = [limb for limb in fighter.lost if limb.endswith("leg")]
        penalties += [added(f"no {leg}", fight.rules.mobility, "lost_leg") for leg in legs]
    if name == "attack_speed":
        penalties += water_penalties(fight, fighter)
    if name == "reflex" and fight.rules.mobility.dulled_senses and swims(fight, fighter):
        penalties.append(added("dulled senses", fight.rules.mobility, "dulled_senses"))
    return penalised(total, penalties) if penalties else total


@lru_cache(maxsize=4096)
def _on_the_sheet(name: StatOrVitality, value: float) -> Sum:
    """Cached, since a simulated fight reads thousands of stats and few of them differ."""
    return Sum(_TITLES[name], (Term(_TITLES[name], value),), value)


def penalised(total: Sum, shares: list[Term]) -> Sum:
    """Each share is taken from the same whole, so two of 10% come to 20%."""
    if not shares:
        return total
    losses = [share._replace(value=-share.value * total.total) for share in shares]
    return not_below_zero(total.plus(*losses))


def not_below_zero(total: Sum) -> Sum:
    return total if total.total >= 0 else total.becomes(0, "no less than 0", HOUSE)


def load_penalties(fight: GezoFight, fighter: Fighter) -> list[Term]:
    rules, shares = fight.rules.equipment, []
    worn = len(fighter.weapons) - len(fighter.hurled)
    if worn > rules.most_weapons and "armoury" not in fighter.perks:
        shares.append(added("too many weapons", rules, "penalty"))
    if "heavy" in fighter.armour and "heavy-armour" not in fighter.perks:
        shares.append(added("untrained in heavy armour", rules, "penalty"))
    return shares


def swims(fight: GezoFight, fighter: Fighter) -> bool:
    """Whether they are underwater and the worse for it."""
    if "fish-lycanus" in fighter.perks or (
        fighter.race and as_perk(fighter.race) == "fish-lycanus"
    ):
        return False
    if fighter.conditions and fighter.has(UNDERWATER):
        return True
    water = fight.state.terrain.only("water")
    return bool(water and not fighter.altitude and water.at(fighter.at))


def water_penalties(fight: GezoFight, fighter: Fighter) -> list[Term]:
    if not swims(fight, fighter):
        return []
    return [added("underwater", fight.rules.mobility, "water_penalty")]


def _injuries(fight: GezoFight, fighter: Fighter, name: StatOrVitality) -> list[Term]:
    regions: list[Region] = []
    for wound in fighter.wounds:
        felt = wound.severity == "lethal" or (
            wound.severity == "major" and wound.region not in fighter.turn.endured
        )
        if felt and fight.rules.part(wound.region).hampers == name and wound.region not in regions:
            regions.append(wound.region)
    return [added(f"injured {region}", fight.rules.pain, "injury_penalty") for region in regions]


def movement(fight: GezoFight, fighter: Fighter) -> Sum:
    """Movement speed, which is also the tiles covered in a turn (lines 234 and 246)."""
    speed = stat(fight, fighter, "speed")
    if not swims(fight, fighter):
        return speed
    strength = stat(fight, fighter, "strength")
    return speed.becomes((speed.total + strength.total) / 2, "swimming: mean with Strength")


def worked_out(fight: GezoFight, fighter: Fighter, label: str, formula: str) -> Sum:
    """A technique's formula, on its user's stats."""
    terms = [
        Term(_TITLES[name], times * stat(fight, fighter, name).total, BOOK)
        if name
        else Term("the technique's own", times, HOUSE)
        for times, name in parts_of(formula)
    ]
    return Sum.of(label, *terms)


def potency(fight: GezoFight, user: Fighter, formula: str) -> float:
    return max(-MOST, min(MOST, worked_out(fight, user, "", formula).total))


def working_rings(fight: GezoFight, fighter: Fighter) -> list[str]:
    different = {ring.casefold(): ring for ring in fighter.rings}
    return list(different.values())[: fight.rules.equipment.most_rings]
