from itertools import product

import pytest

from tests.support.gm import GameMaster
from tracker.systems.wojac.common.reach import means_of
from tracker.systems.wojac.common.weapon_contact import longest_guard
from tracker.table import Table


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
def test_no_grip_or_guard_reaches_beyond_the_search_for_foes(home, system):
    gm = GameMaster(Table(home))
    gm.do(f"system {system}\nadd Ada")
    fight = gm.fight
    rules, ada = fight.rules, fight.fighters[0]
    for weapon, other in product(rules.weapons, [[], ["knife"], ["shield"]]):
        ada.wields = [weapon, *other]
        for hands, guard in product([0, 1, 2], [0, 0.5, 1.5, 50]):
            ways = means_of(rules, ada.wields, (), hands, guard)
            assert max(way.guarded.far for way in ways) <= longest_guard(fight)
