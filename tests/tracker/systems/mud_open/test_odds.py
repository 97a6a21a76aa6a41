"""The odds of the open roll, against icepool."""

import icepool
import pytest

from tracker.engine.log.entries import Attacked

CHAIN = icepool.d100.explode(range(96, 101), depth=8)
OPEN_ROLL = icepool.d100.map(
    lambda face: face + CHAIN if face >= 96 else face - CHAIN if face <= 5 else face
)


def duel(gm, ob, db, damage=6, armour=2, hp=30):
    gm.do(f"""
        system mud-open
        add Ada side=blue ob={ob} damage={damage} at=0,0
        add Bran side=red db={db} armour={armour} hp={hp} at=1,0
        start
    """)
    return gm.do("odds bran").value


@pytest.mark.parametrize(
    ("ob", "db", "damage", "armour", "hp"),
    [(40, 85, 6, 2, 30), (60, 60, 6, 12, 3), (0, 250, 9, 0, 10), (200, 20, 0, 0, 25)],
)
def test_every_figure_matches_icepool(gm, ob, db, damage, armour, hp):
    margin = OPEN_ROLL + ob - db
    dealt = margin.map(lambda by: max(0, damage + by // 10 - armour) if by > 0 else 0)
    expected = {
        "hit": margin.probability(">", 0),
        "miss": margin.probability("<=", 0),
        "harm": dealt.probability(">", 0),
        "down": dealt.probability(">=", hp),
        "damage": dealt.mean(),
    }
    expected = {name: float(value) for name, value in expected.items()}
    assert duel(gm, ob, db, damage, armour, hp) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("lead", "chance"), [(0, 0.95), (25, 0.75), (50, 0.5), (75, 0.25)])
def test_a_lead_in_defence_gives_the_chances_that_the_default_was_chosen_for(gm, lead, chance):
    assert duel(gm, 40, 40 + lead)["hit"] == pytest.approx(chance, abs=0.002)


def test_an_attack_records_the_chance_that_was_offered(gm):
    offered = duel(gm, 40, 85)["hit"]
    events = [entry.event for entry in gm.do("attack bran").log]
    assert [event.chance for event in events if isinstance(event, Attacked)] == [offered]
