"""A target picker gives the same chance of putting the foe out as `odds` does."""

import pytest

from tests.support.gm import GameMaster
from tracker.engine.numbers import percent
from tracker.table import Table

FATES = ["dead", "unconscious", "broken"]
DUELS = {
    "wojac": ("set ada.wields sword\nset ada.motor 100\nset bran.x 1.4", FATES),
    "wojac-countdown": ("set ada.wields sword\nset ada.motor 100\nset bran.x 1.4", FATES),
    "janus": ("set bran.wounds 13", ["fells"]),
    "mud-open": ("set bran.hp 9", ["down"]),
    "wem3": ("set ada.hand 3", ["kills"]),
}


@pytest.mark.parametrize("system", DUELS)
def test_the_first_attack_on_offer(home, system):
    weakening, ways_out = DUELS[system]
    table = Table(home, seed=1)
    gm = GameMaster(table)
    gm.do(
        f"system {system}\nadd Ada side=blue at=0,0\nadd Bran side=red at=1,0\n{weakening}\nstart"
    )
    if table.fight.decider.name != "Ada":
        gm.do("end")
    first = table.fight.system.choices(table.fight)[0].does.choices()[0]
    odds = table.run("odds bran").value
    out = sum(odds[way] for way in ways_out)
    assert 0 < out < odds["hit"]
    assert f"{percent(out)} out" in first.odds
