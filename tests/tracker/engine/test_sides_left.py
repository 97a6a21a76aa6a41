from itertools import product

from tests.support.gm import GameMaster
from tracker.table import Table


def test_a_fight_is_decided_once_at_most_one_side_stands_wherever_its_fighters_are_listed(home):
    gm = GameMaster(Table(home))
    gm.do("system janus\nadd Ada side=a\nadd Bran side=b\nadd Cole side=a\nadd Dara side=c\nstart")
    fight = gm.fight
    for statuses in product(["active", "fleeing", "dead"], repeat=4):
        for fighter, status in zip(fight.fighters, statuses, strict=True):
            fighter.status = status
        standing = {side for side, status in zip("abac", statuses, strict=True) if status != "dead"}
        assert (fight.anyone_left, fight.decided) == (len(standing) > 0, len(standing) < 2)
