"""Exact odds, against icepool playing out the rulebook's rolls."""

import pytest
from icepool import Again, Die, d100

# Four follow-ups leave out less than a ten-thousandth.
FOLLOW_UP = Die([face + Again if face >= 80 else face for face in range(1, 101)], again_depth=4)
OPEN = d100.map(
    lambda face: face + FOLLOW_UP if face >= 80 else face - FOLLOW_UP if face <= 21 else face
)

DUEL = """
    rule encumbrance off
    add Ada side=blue strength=100 motor=110 auto_lactate=0 auto_pcr=0 at=0,0
    add Bran side=red strength=100 motor=100 auto_lactate=0 auto_pcr=0 at=0.6,0
    set bran.willpower 150
    set bran.endurance 60
    start
"""


def at_least(need):
    return float(OPEN.probability(">=", need))


def fates(hits_on, bonus, dead_from, knocks_out_from, least_check, fatal_fall=0):
    """The chance of each end to a strike on Bran, by the rows' own words."""
    totals = dict.fromkeys(("dead", "unconscious", "broken", "fights_on"), 0.0)
    for roll, chance in zip(OPEN.outcomes(), OPEN.probabilities(), strict=True):
        hardness, chance = bonus + roll, float(chance) * at_least(hits_on)
        if hardness >= dead_from:
            totals["dead"] += chance
            continue
        awake = at_least(hardness - (knocks_out_from - 1) - 60)
        awake = awake if hardness >= knocks_out_from else 1
        steady = at_least(max(least_check, hardness - 299) - 150)
        totals["dead"] += chance * (1 - awake) * fatal_fall
        totals["unconscious"] += chance * (1 - awake) * (1 - fatal_fall)
        totals["broken"] += chance * awake * (1 - steady)
        totals["fights_on"] += chance * awake * steady
    return totals | {"hit": at_least(hits_on), "miss": 1 - at_least(hits_on)}


@pytest.mark.parametrize(
    ("setup", "attack", "row"),
    [
        ("set ada.strength 330", "punch head", (40, 480, 1160, 500, 25)),
        ("set ada.motor 350", "kick head", (100, 250, 860, 200, 25)),
        ("set ada.motor 350\nterrain hard 0,0 1,1", "kick head", (100, 250, 860, 200, 25, 0.75)),
        ("set ada.wields knife\nset ada.strength 300", "stab belly", (40, 650, 800, 500, 50)),
        ("set ada.wields knife\nset bran.footwork off", "stab heart", (73, 450, 600, 9999, 50)),
    ],
)
def test_every_outcome_of_a_strike(gm, setup, attack, row):
    odds = gm.do(f"{DUEL}{setup}\nodds bran {attack}").value
    for name, chance in fates(*row).items():
        assert odds[name] == pytest.approx(chance, abs=2e-4), name


def test_the_chance_of_each_harm(gm):
    odds = gm.do(f"{DUEL}set ada.wields knife\nset ada.strength 250\nodds bran stab leg").value
    assert odds["leg_useless"] == pytest.approx(0.61 * at_least(500 - 600), abs=2e-4)
    assert odds["leg_pinned"] == pytest.approx(0.61 * at_least(700 - 600), abs=2e-4)


@pytest.mark.parametrize(
    ("wields", "at", "attack", "hits_on"),
    [
        ("none", 0.6, "punch head", 50),
        ("sword", 1.5, "stab belly", 60),
        ("none", 0.6, "kick head", 350),
    ],
)
def test_between_equals(gm, wields, at, attack, hits_on):
    """51% with fists, 41% with swords and 0.2% with a kick to the head."""
    gm.do(f"add Ada wields={wields} at=0,0\nadd Bran side=red wields={wields} at={at},0")
    odds = gm.do(f"dice 90 10\nstart\nodds bran {attack}").value
    assert odds["hit"] == pytest.approx(at_least(hits_on), abs=1e-4)


def test_the_log_records_the_odds_that_were_shown(gm):
    shown = gm.do(f"{DUEL}set ada.wields knife\nodds bran").value["hit"]
    log = gm.do("attack bran\nend\nend").log
    assert [entry.event.chance for entry in log if "stab" in entry.text] == [shown]
