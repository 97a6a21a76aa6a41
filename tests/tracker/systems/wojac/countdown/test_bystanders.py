"""Passing over bystanders changes nothing: the oracle is the clock that looks at everyone."""

import pytest

from tests.support.gm import GameMaster
from tracker.systems.wojac.countdown import bystanders
from tracker.table import Table


def battle(home, seed):
    gm = GameMaster(Table(home, seed=seed))
    gm.do("system wojac-countdown")
    kinds = list(gm.table.library.sheets("wojac-countdown"))
    for number in range(14):
        side, kind = number % 2, kinds[(number + seed) % len(kinds)]
        place = f"{side * (2 + number % 5)},{number // 2 * 4}"
        gm.do(f'add F{number} from="{kind}" player=off side=s{side} at={place}')
    gm.do("set *.opportunity always\nset *.wary never\nset *.broken flee\nstart")
    log = []
    for _ in range(2):
        log += gm.do(f"answer {gm.question.default}" if gm.question else "onward").log
    return [entry.text for entry in log], gm.fight.state


@pytest.mark.parametrize("seed", range(2))
def test_a_battle_goes_as_if_everyone_were_looked_at(home, seed, monkeypatch):
    passing_over = battle(home, seed)
    monkeypatch.setattr(bystanders, "SMALL_FIGHT", 1000)
    assert passing_over == battle(home, seed)
    assert len(passing_over[0]) > 50
