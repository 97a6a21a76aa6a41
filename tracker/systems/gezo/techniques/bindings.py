"""Binding techniques. The rulebook gives their strength (line 24), and the contest is ours."""

from tracker.engine.numbers import figure, round_half_up
from tracker.systems.gezo.sheet import BOUND, Binding, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import potency, stat
from tracker.systems.gezo.techniques.definition import Technique


def bind(fight: GezoFight, user: Fighter, technique: Technique, target: Fighter) -> None:
    """A weaker binding does not replace a stronger, nor one that the GM has ruled."""
    strength = potency(fight, user, technique.binding_formula)
    if target.has(BOUND) and (target.binding is None or target.binding.strength > strength):
        return
    target.gain(BOUND)
    target.binding = Binding(
        name=technique.name,
        strength=strength,
        broken_by=technique.broken_by,
        turns=technique.turns or None,
    )
    text = f"{target.name} is bound by {technique.name}"
    fight.log(f"{text} (strength {figure(strength)})", public=text)


def strain(fight: GezoFight, fighter: Fighter) -> None:
    """As a turn starts. A binding that holds is the weaker for it."""
    if (binding := fighter.binding) is None:
        return
    pull = stat(fight, fighter, binding.broken_by)
    contest = f"{pull.label} {figure(pull.total)} against {figure(binding.strength)}"
    if round_half_up(pull.total - binding.strength) > 0:
        _unbind(fighter)
        text = f"{fighter.name} breaks free of {binding.name}"
    else:
        binding.strength -= fight.rules.grabs.binding_decay
        text = f"{fighter.name} cannot break free of {binding.name}"
    fight.log(f"{text} ({contest})", public=text, sums=[pull])


def run_down(fight: GezoFight, fighter: Fighter) -> None:
    """As a turn ends."""
    if (binding := fighter.binding) and binding.turns:
        binding.turns -= 1
        if not binding.turns:
            end_binding(fight, fighter, binding)


def end_binding(fight: GezoFight, fighter: Fighter, binding: Binding) -> None:
    _unbind(fighter)
    fight.log(f"{binding.name} ends for {fighter.name}", public=True)


def _unbind(fighter: Fighter) -> None:
    fighter.lose(BOUND)
    fighter.binding = None
