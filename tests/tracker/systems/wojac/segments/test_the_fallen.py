"""Whatever depended on someone ends as they fall, wherever in a turn that is."""

import pytest

from tests.support.gm import GameMaster
from tracker.table import Table


@pytest.fixture
def gm(home):
    gm = GameMaster(Table(home, seed=1))
    gm.do("""
        system wojac
        add Cole side=b at=2,1 motor=80 wields=spear melee=900 broken=surrender
        add Bran side=b at=4.5,0 motor=70 opportunity=never
        add Ada side=a at=0,0 motor=60 broken=surrender
        start
        end
    """)
    return gm


def test_a_follower_felled_on_the_way_in_a_segments_last_turn_is_marked_in_that_segment(gm):
    gm.do("end\ndice 79 50 50 50\nfollow bran")
    ada = gm.fight.fighters[2]
    assert not ada.takes_turns
    assert (gm.get("segment"), ada.deeds) == (2, "† ")


def test_the_gms_ruling_just_after_a_turn_has_ended_ends_a_following(gm):
    gm.do("set cole.opportunity never\nend\nfollow bran")
    assert gm.get("ada.now.following") == "Bran"
    gm.do("set bran.status dead")
    assert gm.get("ada.now.following") is None
