"""Parries, their wear, and the Riposte that a perfect one earns (lines 164-176)."""

from typing import Literal, NamedTuple

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_half_up
from tracker.engine.rule_numbers.terms import source_of
from tracker.systems.gezo.offence.blows import BandReading, Blow
from tracker.systems.gezo.offence.pressure import assault_on, relieve
from tracker.systems.gezo.sheet import Fighter, Riposte
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import stat


class Parry(NamedTuple):
    own: Sum
    theirs: Sum
    result: Literal["perfect", "works", "fails"]
    riposte: int

    @property
    def scores(self) -> str:
        return f"{self.own.total:.0f} to {self.theirs.total:.0f}"


def parry_score(
    fight: GezoFight, fighter: Fighter, reflex: Sum | None = None, speed: Sum | None = None
) -> Sum:
    reflex = reflex or stat(fight, fighter, "reflex")
    speed = speed or stat(fight, fighter, "attack_speed")
    score = Sum.of(
        f"{fighter.name}'s parry score",
        Term("half of Reflex", reflex.total / 2),
        Term("half of Attack Speed", speed.total / 2),
        Term("Physical Skill", stat(fight, fighter, "physical_skill").total),
        Term("wear", -fighter.parry_wear),
    )
    return _rounded(score)


def _rounded(score: Sum) -> Sum:
    return score.becomes(round_half_up(score.total), "rounded")


def weigh_parry(fight: GezoFight, blow: Blow, reading: BandReading) -> Parry:
    rules = fight.rules.parry
    own = parry_score(fight, blow.target, reflex=reading.reflex)
    if blow.means.ranged:
        score, source = reading.speed.total * rules.projectile, source_of(rules, "projectile")
        flight = Term(f"speed × {rules.projectile:g}", score, source)
        theirs = _rounded(Sum.of("The projectile's score", flight))
    else:
        theirs = parry_score(fight, blow.attacker, speed=reading.speed)
    lead = int(own.total - theirs.total)
    if lead > 0:
        return Parry(own, theirs, "perfect", min(lead, rules.riposte[blow.target.rank]))
    return Parry(own, theirs, "works" if -lead <= rules.leeway else "fails", 0)


def make_parry(fight: GezoFight, blow: Blow, parry: Parry) -> None:
    """What follows from trying it. A failure leaves the blow to land."""
    attacker, defender = blow.attacker, blow.target
    defender.parry_wear += fight.rules.parry.wear
    defender.turn.parried = True
    if parry.result != "fails":
        assault_on(fight, attacker, defender).caught = False
    if parry.result == "perfect":
        relieve(fight, attacker, defender)
        defender.turn.riposte = Riposte(target=attacker.id, penalty=parry.riposte)
        if fight.state.turn == attacker.id:
            attacker.turn.no_offence = "was stopped by a Perfect Parry"


def recover_parry(fight: GezoFight, fighter: Fighter) -> None:
    """As a turn ends, if there has been no parry since the last one did."""
    if fighter.parry_wear and not fighter.turn.parried:
        fighter.parry_wear = max(0, fighter.parry_wear - fight.rules.parry.wear)
