"""Checking that what an encounter's file holds hangs together. Each fault is a Refusal."""

from tracker import plugins, systems
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS, Snapshot, apply, revert
from tracker.engine.history.steps import ORIGIN, History
from tracker.engine.text import printable, shorten
from tracker.store.games.game_files import is_a_game


def require_system(name: str, state: Snapshot | None) -> None:
    """A fight whose plug-in is missing or broken is not damaged, and must be left as it is.

    `name` is from the header. If the state names another system, that is damage.
    """
    if is_a_game(name):  # The fight holds its own copy.
        return
    if name in systems.built_in() or (state is not None and state.get("system") != name):
        return
    if name not in plugins.declared():
        missing = f'This fight needs the system "{shorten(name)}", which is not installed'
        raise Refusal(printable(f"{missing}; install its package beside Lunge"), "name")
    systems.load(name)


def check_place(history: History) -> None:
    head, branch, branches, forks = history.place
    ids = [head, *(each.tip for each in branches), *(step for step, _ in forks)]
    in_range = all(0 <= each <= len(history.encoded) for each in ids)
    forks_lead_back = all(0 <= parent < step for step, parent in forks)
    if not (in_range and forks_lead_back and 0 <= branch < len(branches)):
        raise Refusal("it refers to steps that it does not hold")
    if history.line()[history.depth :][:1] != [head]:
        raise Refusal("its current step is not on its current branch")


def check_steps(history: History) -> None:
    """Play every step forward and back. This is slow, so a good checksum stands in for it."""
    forks = dict(history.place.forks)
    states: dict[int, Snapshot] = {ORIGIN: {}}
    for step_id in range(1, len(history.encoded) + 1):
        step = history.step(step_id)
        parent = forks.get(step_id, step_id - 1)
        try:
            states[step_id] = apply(states[parent], step.diff)
            fits = revert(states[step_id], step.diff) == states[parent]
            if step.checkpoint is not None:
                fits &= apply(states[1], step.checkpoint) == states[step_id]
        except MISFITS:
            fits = False
        if not fits or (step.parent, step.depth) != (parent, history.depth_of(parent) + 1):
            raise Refusal(f"step {step_id} does not follow from the one before it")


def check_fight(encounter: Encounter) -> None:
    if not (encounter.history.state or encounter.unfinished):
        return
    try:
        fight = encounter.fight
    except MISFITS:
        raise Refusal("its current state is incomplete") from None
    if any(fighter.id != key for key, fighter in fight.state.combatants.items()):
        raise Refusal("a combatant is filed under another's id")
    kinds = {patch.kind for patch in fight.state.terrain if patch.name != "secret opening"}
    if not kinds.issubset(fight.system.terrain):
        raise Refusal(f"its map has terrain that {fight.system.title} lacks")
