"""What gear costs in movement points: to strike with, and to hand over."""

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.gear.giving import Gift, Giving
from tracker.systems.wojac.common import equipment
from tracker.systems.wojac.common.abilities import Abilities
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.countdown.other_actions import begin_chore, cost_of, why_barred
from tracker.systems.wojac.countdown.prices import attack_cost
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Task
from tracker.systems.wojac.countdown.tables import CountdownRules


def _attack_price(rules: CountdownRules, abilities: Abilities, means: Means) -> str:
    return f"{attack_cost(rules, abilities, Strike(means, None), means.span.far).total:g} MP"


def _task(gift: Gift) -> Task:
    return Task(deed="give", item=gift.item, taker=gift.taker.id)


def _giving_price(fight: CountdownFight, giver: Fighter) -> str:
    return f"{cost_of(fight, giver, Task(deed='give')).total:g} MP"


def _why_barred(fight: CountdownFight, gift: Gift) -> str | None:
    return why_barred(fight, gift.giver, _task(gift))


def _hand_over(fight: CountdownFight, gift: Gift) -> Rule[None]:
    begin_chore(fight, gift.giver, _task(gift))
    yield from nothing()


EQUIPMENT = equipment.equipment_with(_attack_price)
GIVING = Giving(
    equipment.to_give, _giving_price, equipment.why_not_part_with, _why_barred, _hand_over
)
