"""Damage over time, such as a poison or a burn. The rulebook leaves it to each technique."""

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.numbers import figure
from tracker.systems.gezo.damage.harm import Impact, harm_of
from tracker.systems.gezo.damage.wounds import suffer
from tracker.systems.gezo.sheet import Affliction, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import potency
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.words import Region


def afflict(
    fight: GezoFight, user: Fighter, technique: Technique, target: Fighter, region: Region
) -> None:
    """Another hit by the same technique begins it afresh."""
    affliction = Affliction(
        name=technique.name,
        damage=max(0.0, potency(fight, user, technique.per_turn or technique.power)),
        region="mind" if technique.against == "mental_resistance" else region,
        against=technique.against,
        cap=technique.cap,
        turns=technique.turns or None,
    )
    others = [each for each in target.afflictions if each.name != affliction.name]
    target.afflictions = [*others, affliction]
    text = f"{technique.name} takes hold of {target.name}'s {affliction.region}"
    fight.log(f"{text} ({figure(affliction.damage)} a turn)", public=text)


def suffer_afflictions(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    """As a turn starts. Each is already past the armour, and its wounds stack on one spot."""
    for affliction in list(fighter.afflictions):
        if not fighter.present:
            return
        fight.log(f"{affliction.name} hurts {fighter.name}", public=True)
        damage = Sum.of("Damage", Term(affliction.name, affliction.damage, HOUSE))
        impact = Impact(damage, affliction.region, affliction.cap, affliction.against, inside=True)
        yield from suffer(fight, fighter, harm_of(fight, fighter, impact), same_spot=True)
        if affliction.turns and affliction in fighter.afflictions:
            affliction.turns -= 1
            if not affliction.turns:
                end_affliction(fight, fighter, affliction)


def end_affliction(fight: GezoFight, fighter: Fighter, affliction: Affliction) -> None:
    fighter.afflictions.remove(affliction)
    fight.log(f"{affliction.name} ends for {fighter.name}", public=True)
