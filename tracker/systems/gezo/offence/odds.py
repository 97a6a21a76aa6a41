"""The exact chances of a blow, supposing that its target makes the best defence."""

from typing import NamedTuple

from tracker.engine.numbers import percent
from tracker.engine.views.game_views import as_if
from tracker.systems.gezo.damage.hit_effects import connect
from tracker.systems.gezo.damage.wounds import is_finishing
from tracker.systems.gezo.defence.defences import Defence
from tracker.systems.gezo.defence.exchange import connects, expected_defence
from tracker.systems.gezo.defence.previews import clash_result, result_of, traded
from tracker.systems.gezo.offence.blows import Blow, read
from tracker.systems.gezo.offence.clashes import weigh_clash
from tracker.systems.gezo.offence.marksmanship import accuracy_check, astray, jam_check
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.turns.actions import pay
from tracker.systems.gezo.words import title


class BlowOutcome(NamedTuple):
    """One way in which it can go: a jam, a miss, or a blow and its defence."""

    chance: float
    outcome: str
    blow: Blow
    defence: Defence | None = None


def forecast(fight: GezoFight, blow: Blow) -> list[BlowOutcome]:
    """The likeliest branch comes first."""
    jam, accuracy = jam_check(fight, blow.attacker, blow.means), accuracy_check(fight, blow)
    fires = jam.chance if jam else 1.0
    true = fires * (accuracy.chance if accuracy else 1.0)
    branches = [_defended(fight, blow, true)]
    if accuracy and blow.means.ranged:
        branches.append(BlowOutcome(fires - true, "miss", blow))
    elif accuracy:
        branches.append(_defended(fight, astray(fight, blow), fires - true))
    if jam:
        branches.append(BlowOutcome(1 - fires, "jam", blow))
    return sorted(branches, key=lambda branch: -branch.chance)


def _defended(fight: GezoFight, blow: Blow, chance: float) -> BlowOutcome:
    defence = expected_defence(fight, blow)
    return BlowOutcome(chance, defence.kind, blow, defence)


def hit_chance(fight: GezoFight, branches: list[BlowOutcome]) -> float:
    return sum(
        branch.chance
        for branch in branches
        if branch.defence and connects(fight, branch.blow, branch.defence)
    )


def out_chance(fight: GezoFight, branches: list[BlowOutcome]) -> float:
    """The chance that it ends its target's fight, if the GM rules as suggested."""
    return sum(
        branch.chance
        for branch in branches
        if branch.defence and _puts_out(fight, branch.blow, branch.defence)
    )


def _puts_out(fight: GezoFight, blow: Blow, defence: Defence) -> bool:
    """Its hits are dealt to a copy of the target, so that wounds stack and armour wears."""
    attacker, target = blow.attacker.model_copy(deep=True), blow.target.model_copy(deep=True)
    copies = {attacker.id: attacker, target.id: target}
    holds = [hold.model_copy() for hold in fight.state.holds]
    trial = as_if(fight, combatants=fight.state.combatants | copies, holds=holds)
    trial.quiet = True
    blow = blow._replace(attacker=attacker, target=target)
    for number in range(blow.means.technique.hits if blow.means.technique else 1):
        if number:
            defence = expected_defence(trial, blow._replace(hits_made=number))
        harm = defence.harm
        if defence.kind == "clash" and defence.counter:
            clash = weigh_clash(trial, blow, defence.counter)
            harm = clash.harm if clash.winner is blow else None
        if defence.safeguard:
            pay(target, defence.safeguard)
        if harm and (wound := connect(trial, blow, harm)) and is_finishing(trial, target, wound):
            return True
        if defence.counter or defence.is_perfect_parry:
            break
    return False


def describe(fight: GezoFight, branch: BlowOutcome) -> str:
    """'graze: deals 5 Minor'."""
    if branch.defence is None:
        return branch.outcome
    return f"{_named(branch.defence)}: {_for_the_attacker(fight, branch.blow, branch.defence)}"


def summary(fight: GezoFight, blow: Blow) -> str:
    """For a picker: 'Narrow, graze: deals 5 Minor', after any chance of hitting or of an out."""
    branches = forecast(fight, blow)
    chance, defence = next(
        (branch.chance, branch.defence)
        for branch in branches
        if branch.defence and branch.blow.precise == blow.precise
    )
    met = "" if defence.kind == "take" else f", {_named(defence)}"
    text = f"{title(read(fight, blow).band)}{met}: {_for_the_attacker(fight, blow, defence)}"
    chances = [percent(chance)] if chance < 1 else []
    may_put_out = blow.target.takes_turns and blow.means.style != "grab"
    if may_put_out and (out := out_chance(fight, branches)):
        chances.append(f"{percent(out)} out")
    return " · ".join([*chances, text])


def _named(defence: Defence) -> str:
    return f"committed {defence.kind}" if defence.commits else defence.kind


def _for_the_attacker(fight: GezoFight, blow: Blow, defence: Defence) -> str:
    dealt = (
        f"holds the {defence.held_by}"
        if defence.held_by
        else result_of(fight, blow, defence, "deals")
    )
    if defence.parry and defence.parry.result == "perfect":
        return "Perfect, ends the attacks"
    if defence.counter is None:
        return dealt
    if defence.kind == "trade":
        return f"{dealt}, takes {traded(fight, defence.counter).points}"
    clash = weigh_clash(fight, blow, defence.counter)
    return clash_result(fight, clash, blow)
