"""A simulation recalls its plans, and must never recall a wrong one."""

import pytest

from tracker.systems.gezo.autopilot.plan_cache import PlanCache


@pytest.mark.parametrize(
    ("change", "verb"),
    [("set al.at 9,0", "move"), ("set al.reflex 90", "feint"), ("rule sword.reach 0", "move")],
)
def test_a_change_to_the_fight_or_its_rules_is_planned_afresh(gm, change, verb):
    gm.do("""
        system gezo
        add Bo side=red speed=20 strength=40 attack_speed=60 weapon_tier=3 at=0,0
        add Al side=blue at=2,0
        rule sword.reach 2
        start
    """)
    cache = PlanCache()
    plan = cache.suggest(gm.fight, gm.fight.active)
    assert plan.command.startswith("attack")
    assert cache.suggest(gm.fight, gm.fight.active) is plan
    gm.do(change)
    assert cache.suggest(gm.fight, gm.fight.active).command.startswith(verb)
