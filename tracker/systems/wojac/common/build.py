"""The part of a sheet that decides what a body can do."""

import math
from operator import attrgetter, itemgetter
from typing import NamedTuple

from tracker.systems.wojac.common.anatomy import Anatomy
from tracker.systems.wojac.common.sheet import SKILLS, Body
from tracker.systems.wojac.common.tables import BodyRules, Harm, Part

SCORES = ("strength", "motor", "endurance", "willpower", *SKILLS)
_scores_of = attrgetter(*SCORES)
_burden_of = attrgetter("kilograms", "dragged")
_harm_of = attrgetter("part", "limb", "harm")
# All that `build_of` reads, from a body's fields. What it reads of a wound, a boost, a condition
# or a burden is frozen, so equal values mean the same build.
values_of = itemgetter(
    *SCORES,
    *("effort", "good_fat", "bad_fat", "fat_debt", "guard", "holding", "burden", "status"),
    *("size", "shape", "hide", "natural", "wields", "armour", "carries"),
    *("boosts", "wounds", "conditions"),
)


class Build(NamedTuple):
    """Everything that abilities depend on, as plain values that can key a cache."""

    scores: tuple[int, ...]
    anatomy: Anatomy
    effort: str
    lactate: int
    pcr: int
    good_fat_kg: float
    bad_fat_kg: float
    starved: int  # What having no fat to burn has taken off each attribute (647).
    wields: tuple[str, ...]
    worn: tuple[str, ...]
    carried: tuple[str, ...]
    guard: float
    harms: tuple[tuple[Part, int, Harm], ...]
    conditions: tuple[str, ...]
    holding: bool
    burden: tuple[float, bool] | None  # Its kilograms, and whether it is dragged.
    fighting: bool


def build_of(rules: BodyRules, body: Body) -> Build:
    """Bodies that differ in nothing that matters, such as a few points of fat, have one build."""
    return Build(
        scores=_scores_of(body),
        anatomy=body.anatomy,
        effort=body.effort,
        lactate=body.lactate_in_force,
        pcr=body.pcr_in_force,
        good_fat_kg=_to_the_gram(rules, body.good_fat),
        bad_fat_kg=_to_the_gram(rules, body.bad_fat),
        starved=body.fat_debt // rules.fat.starving if rules.encumbrance else 0,
        wields=tuple(body.wields),
        worn=tuple(body.armour),
        carried=tuple(body.carries),
        guard=body.guard,
        harms=tuple(map(_harm_of, body.wounds)),
        conditions=tuple(condition.label for condition in body.conditions),
        holding=body.holding is not None,
        burden=_burden_of(body.burden) if body.burden else None,
        fighting=body.takes_turns,
    )


def _to_the_gram(rules: BodyRules, fat: int) -> float:
    return math.ceil(fat * 1000 / rules.fat.points_per_kg) / 1000
