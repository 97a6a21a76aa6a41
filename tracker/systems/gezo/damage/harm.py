"""From the force of a blow to the severity of a wound (lines 183-220 and 258-265)."""

from typing import NamedTuple

from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.numbers import round_half_up, round_up
from tracker.systems.gezo.damage.armour import armour_on
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import not_below_zero, stat
from tracker.systems.gezo.words import SEVERITIES, Cap, Region, Resistance, Severity, gravity, title


class Impact(NamedTuple):
    """Damage on its way to a body."""

    power: Sum
    region: Region
    cap: Cap
    against: Resistance = "durability"
    inside: bool = False  # Whether it is already past the armour.
    wounds: bool = True  # False for a technique that only binds or afflicts.


class Cover(NamedTuple):
    """What a defence puts in its way."""

    share: float = 1
    label: str = ""
    shield: bool = False
    barrier: Term | None = None


UNCOVERED = Cover()


class Harm(NamedTuple):
    """What an impact would do. With no severity, it leaves no wound."""

    region: Region
    damage: Sum
    severity: Severity | None
    armour_loss: int = 0
    shield_loss: int = 0
    beyond: bool = False

    @property
    def points(self) -> int:
        return int(self.damage.total)

    def __str__(self) -> str:
        return f"{self.points} {title(self.severity)}" if self.severity else "no harm"


def scaled(fighter: Fighter, points: float) -> int:
    return round_up(points * fighter.current_vitality / 100)


def least_of(fight: GezoFight, fighter: Fighter, severity: Severity) -> int:
    """The damage at which a severity begins, on this fighter's Vitality."""
    return 1 if severity == "minor" else scaled(fighter, fight.rules.damage.least[severity])


def most_of(fight: GezoFight, fighter: Fighter, severity: Severity) -> int:
    """The most that a wound is recorded as: 9, 29 and 49, and 50 for Lethal (line 228)."""
    if severity == "lethal":
        return least_of(fight, fighter, severity)
    return max(1, least_of(fight, fighter, SEVERITIES[gravity(severity) + 1]) - 1)


def severity_of(fight: GezoFight, fighter: Fighter, points: int, cap: Cap = "lethal") -> Severity:
    for severity in SEVERITIES[gravity(cap) : 0 : -1]:
        if points >= least_of(fight, fighter, severity):
            return severity
    return "minor"


def against_object(fight: GezoFight, damage: float, cap: Cap) -> int:
    """What armour, a shield or a structure loses to the damage that beat its Durability."""
    points = max(0, round_half_up(damage))
    return min(points, fight.rules.damage.object_caps.get(cap, points))


def harm_of(fight: GezoFight, target: Fighter, impact: Impact, cover: Cover = UNCOVERED) -> Harm:
    damage, region, cap, against, inside, wounds = impact
    if not wounds:
        return Harm(region, damage.becomes(0, "it does not wound"), None)
    if cover.barrier and (damage := damage.plus(cover.barrier)).total <= 0:
        return Harm(region, not_below_zero(damage), None)
    shield_loss = armour_loss = 0
    if cover.shield:
        damage = damage.plus(Term("shield", -target.shield_durability, HOUSE))
        shield_loss = min(target.shield_hp, against_object(fight, damage.total, cap))
    if not inside and (armour := armour_on(fight, target, region)):
        damage = damage.plus(Term("armour", -armour.durability))
        armour_loss = min(armour.hp, against_object(fight, damage.total, cap))
    damage = _resisted(fight, target, damage, impact)
    if cover.share != 1:
        damage = damage.becomes(damage.total * cover.share, cover.label)
    if not float(damage.total).is_integer():
        damage = damage.becomes(round_half_up(damage.total), "rounded")
    negates = target.durability_tier >= fight.rules.damage.negating_tier
    if damage.total == 0 and against == "durability" and not negates:
        damage = damage.becomes(1, "always at least 1")
    if damage.total == 0:
        return Harm(region, damage, None, armour_loss, shield_loss)
    severity = severity_of(fight, target, int(damage.total), cap)
    beyond = severity == "lethal" and (
        cap == "beyond" or damage.total >= scaled(target, fight.rules.damage.beyond)
    )
    if damage.total > (most := most_of(fight, target, severity)):
        damage = damage.becomes(most, f"the most for {title(severity)}")
    return Harm(region, damage, severity, armour_loss, shield_loss, beyond)


def _resisted(fight: GezoFight, target: Fighter, damage: Sum, impact: Impact) -> Sum:
    soft = fight.rules.part(impact.region).within != "none"
    resistance = stat(fight, target, impact.against)
    ignored = soft and impact.against == "durability"
    excess = max(0, target.regeneration - fight.rules.damage.regeneration_shield)
    return not_below_zero(
        damage.plus(
            Term(resistance.label, 0 if ignored else -resistance.total),
            Term("regeneration", -excess),
        )
    )
