"""The exact chances of a blow, supposing that its target makes the best defence."""

from typing import NamedTuple

from tracker.engine.numbers import percent
from tracker.systems.gezo.blows import Blow, read
from tracker.systems.gezo.defences import Defence
from tracker.systems.gezo.exchange import connects, expected_defence
from tracker.systems.gezo.marksmanship import accuracy_check, astray, jam_check
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.weighing import preview
from tracker.systems.gezo.words import title


class Branch(NamedTuple):
    """One way in which it can go: a jam, a miss, or a blow and its defence."""

    chance: float
    outcome: str
    blow: Blow
    defence: Defence | None = None


def forecast(fight: GezoFight, blow: Blow) -> list[Branch]:
    """The likeliest branch comes first."""
    jam, accuracy = jam_check(fight, blow), accuracy_check(fight, blow)
    fires = jam.chance if jam else 1.0
    true = fires * (accuracy.chance if accuracy else 1.0)
    branches = [_defended(fight, blow, true)]
    if accuracy and blow.means.ranged:
        branches.append(Branch(fires - true, "miss", blow))
    elif accuracy:
        branches.append(_defended(fight, astray(fight, blow), fires - true))
    if jam:
        branches.append(Branch(1 - fires, "jam", blow))
    return sorted(branches, key=lambda branch: -branch.chance)


def _defended(fight: GezoFight, blow: Blow, chance: float) -> Branch:
    defence = expected_defence(fight, blow)
    return Branch(chance, defence.kind, blow, defence)


def hit_chance(fight: GezoFight, branches: list[Branch]) -> float:
    return sum(
        branch.chance
        for branch in branches
        if branch.defence and connects(fight, branch.blow, branch.defence)
    )


def describe(fight: GezoFight, branch: Branch) -> str:
    if branch.defence is None:
        return branch.outcome
    committed = "committed " if branch.defence.commits else ""
    return f"{committed}{branch.outcome}: {preview(fight, branch.blow, branch.defence)}"


def summary(fight: GezoFight, blow: Blow) -> str:
    """For a picker: 'Narrow · graze: 5 Minor', after the chance of that if dice come into it."""
    branch = next(
        each for each in forecast(fight, blow) if each.defence and each.blow.precise == blow.precise
    )
    chance = [percent(branch.chance)] if branch.chance < 1 else []
    return " · ".join([*chance, title(read(fight, blow).band), describe(fight, branch)])
