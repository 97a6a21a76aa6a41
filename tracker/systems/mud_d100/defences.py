"""Weighing one standing defence against another."""

from tracker.engine import walking
from tracker.systems.mud_d100.odds import outcomes
from tracker.systems.mud_d100.skills import Bout, bout_of
from tracker.systems.mud_d100.state import D100Fight, Fighter
from tracker.systems.mud_d100.weapons import Arms
from tracker.systems.mud_d100.words import Defence

WORTH_WEIGHING: tuple[Defence, ...] = ("block", "dodge", "counter")
MEAN_D6 = 3.5
CLEARLY_BETTER = 0.25  # Points of injury in each exchange.


def best_defence(fight: D100Fight, fighter: Fighter) -> Defence:
    """Against the foes in reach. The present one stays unless another is clearly better."""
    foes = walking.targets(fight, fighter)

    def loss(defence: Defence) -> float:
        total = sum(_loss(fight, bout_of(fight, foe, fighter, setting=defence)) for foe in foes)
        return total if defence == fighter.defence else total + CLEARLY_BETTER

    return min(WORTH_WEIGHING, key=loss) if foes else fighter.defence


def _loss(fight: D100Fight, bout: Bout) -> float:
    """Roughly the injury that the defender takes, less that which a counterstrike deals."""
    return sum(
        chance
        * (
            _injury(outcome.strike, bout.weapon, bout.defender)
            - _injury(outcome.counterstrike, bout.guard, bout.attacker)
        )
        for outcome, chance in outcomes(fight, bout)
    )


def _injury(dice: int, arms: Arms, victim: Fighter) -> float:
    return max(0, dice * MEAN_D6 + arms.impact - victim.armour) if dice else 0
