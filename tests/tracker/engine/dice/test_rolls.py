"""Exact chances, against icepool."""

import icepool
import pytest

from tracker.engine.dice.rolls import OpenDie, Pool
from tracker.engine.numbers import compact, percent, round_half_up


def oracle(die, depth=10):
    d100 = icepool.d100
    follow_ups = d100.explode(range(die.high, 101), depth=depth)
    return d100.map(
        lambda first: (
            first + follow_ups
            if first >= die.high
            else first - follow_ups
            if first <= die.low
            else first
        )
    )


@pytest.mark.parametrize("die", [OpenDie(100, low=21, high=80), OpenDie(100, low=5, high=96)])
def test_an_open_die_has_the_chances_that_icepool_gives(die):
    expected = oracle(die)
    for need in (-400, -79, -1, 0, 1, 21, 22, 40, 79, 80, 81, 96, 97, 180, 340, 700):
        chance = float(expected.probability(">=", need))
        assert die.at_least(need) == pytest.approx(chance, abs=1e-12)
    assert sum(die.chances().values()) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("count", [1, 2, 8])
def test_a_pool_has_the_chances_that_icepool_gives(count):
    expected = count @ icepool.d6
    for need in range(6 * count + 2):
        chance = float(expected.probability(">=", need))
        assert Pool(6, count).at_least(need) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("faces", "total"),
    [([50], 50), ([80, 40], 120), ([21, 30], -9), ([10, 90, 5], -85), ([85, 10], 95)],
)
def test_an_open_roll_ends_on_a_follow_up_below_the_high_mark(faces, total):
    die = OpenDie(100, low=21, high=80)
    assert all(die.faces_wanted(faces[:known]) for known in range(len(faces)))
    assert (die.faces_wanted(faces), die.total(faces)) == (0, total)


def test_numbers_read_truthfully():
    assert [round_half_up(each) for each in (12.5, 13.4, 0.1 + 0.2 + 0.2, -0.5)] == [13, 13, 1, 0]
    assert [percent(each) for each in (0, 1e-9, 0.002, 0.61, 0.9999, 1)] == [
        "0%",
        "<0.1%",
        "0.2%",
        "61%",
        ">99.9%",
        "100%",
    ]
    assert [compact(each) for each in (980, 24_998, 250_000)] == ["980", "24.9k", "250k"]
