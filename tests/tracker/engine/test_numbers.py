"""Quantising, against Python's own rounding to decimal places."""

import math
from random import Random

from tracker.engine.numbers import quantise


def test_quantising_is_rounding_to_six_places_at_any_size_and_beside_a_half():
    random = Random(1)
    for size in (1e-6, 1e-3, 1, 1e3, 1e6, 1e9, 1e12):
        for _ in range(500):
            value = random.uniform(-size, size)
            half = round(value, 6) + 5e-7
            for each in (value, half, math.nextafter(half, 0), half - 1.1e-8, half + 1.1e-8):
                assert quantise(each) == round(each, 6)


def test_a_tiny_negative_number_becomes_a_zero_without_a_sign():
    assert [str(quantise(each)) for each in (-0.0, -1e-9, -4.99e-7)] == ["0.0"] * 3
