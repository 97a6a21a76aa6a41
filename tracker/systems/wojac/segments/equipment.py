"""What gear costs in action points: to strike with, and to hand over."""

from tracker.engine.actions.questions import Rule
from tracker.engine.gear.giving import Gift, Giving, tell_of
from tracker.engine.numbers import figure
from tracker.systems.wojac.common import equipment
from tracker.systems.wojac.common.abilities import Abilities
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.segments.commands.movement import act, why_not_act
from tracker.systems.wojac.segments.points import attack_cost
from tracker.systems.wojac.segments.state import Fighter, WojacFight, WojacRules


def _attack_price(rules: WojacRules, abilities: Abilities, means: Means) -> str:
    return f"{figure(attack_cost(rules, abilities, means, means.span.far))} AP"


def _giving_price(fight: WojacFight, _: Fighter) -> str:
    return f"{figure(fight.rules.costs.draw)} AP"


def _why_barred(fight: WojacFight, gift: Gift) -> str | None:
    return equipment.why_out_of_touch(fight, gift) or why_not_act(
        fight, gift.giver, fight.rules.costs.draw
    )


def _hand_over(fight: WojacFight, gift: Gift) -> Rule[None]:
    has_acted = yield from act(fight, fight.rules.costs.draw)
    if has_acted and not equipment.why_not_part_with(fight, gift):
        equipment.change_hands(fight, gift)
        tell_of(fight, gift)


EQUIPMENT = equipment.equipment_with(_attack_price)
GIVING = Giving(
    equipment.to_give, _giving_price, equipment.why_not_part_with, _why_barred, _hand_over
)
