"""What both editions say of an attack on offer, and when one is worth going deeper into debt."""

from tracker.engine.numbers import percent
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.odds import chance_to_put_out
from tracker.systems.wojac.common.sheet import Body, BodyFight
from tracker.systems.wojac.common.strikes import striking_distance

# For each attack's points that are already owed, another must be this much likelier to end a foe.
PRICE_OF_DEBT = 0.25
LEAST_SHOWN = 0.001


def hit_and_out(fight: BodyFight, attacker: Body, target: Body, strike: Strike, hit: float) -> str:
    """'41% · 18% out': the chance of a hit, and of hitting and ending the target's fight."""
    both_abilities = abilities_of(fight.rules, attacker), abilities_of(fight.rules, target)
    distance = striking_distance(strike.means, attacker.distance_to(target))
    is_worth_saying = target.takes_turns and hit >= LEAST_SHOWN
    out = chance_to_put_out(*both_abilities, strike, distance) if is_worth_saying else None
    return percent(hit) if out is None else f"{percent(hit)} · {percent(hit * out)} out"


def repays_debt(worth: float, attacks_owed: float) -> bool:
    return worth >= PRICE_OF_DEBT * attacks_owed
