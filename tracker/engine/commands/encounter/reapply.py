"""Playing recorded steps again from another state, for as long as their dice and answers fit."""

from collections import Counter
from collections.abc import Sequence

from tracker.engine.actions.responses import Response, dice_in, files_in
from tracker.engine.amend_remarks import Remark
from tracker.engine.commands.encounter.amend_summary import (
    Retelling,
    changed_entries,
    changed_fighters,
)
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.history.steps import Step
from tracker.engine.language.calls import fight_call
from tracker.engine.progress import counting
from tracker.engine.text import counted


def play_recorded(
    encounter: Encounter, command: str, settled: Sequence[Response], recorded: Sequence[Response]
) -> None:
    """Run a command, giving it each recorded die and answer wherever it asks for that one."""
    given = [each for each in recorded if each.source != "dice"]
    encounter.act(command, settled, [*dice_in(recorded), *files_in(recorded)])
    while action := encounter.unfinished:
        asked, spare = (action.key, action.question.who_id), list(action.spare)
        fitting = [
            each
            for each in given + spare
            if each.source == "aside" or (each.key, each.who) == asked
        ]
        if not fitting:
            return
        (spare if fitting[0].source == "dice" else given).remove(fitting[0])
        encounter.act(command, [*action.responses, fitting[0]], spare)
        if encounter.unfinished and encounter.unfinished.responses == action.responses:
            return  # That answer is no longer allowed.


def apply_again(
    encounter: Encounter, branch: int, old_id: int, later: list[int], amended: list[Retelling]
) -> Outcome:
    """Apply the steps that followed `old_id` on a branch, and say what comes out differently."""
    history = encounter.history
    pairs, stopped, applied = list(amended), [], 0
    old_state = history.state_at(old_id, history.place.head, history.state)
    for step_id in counting(later, "step"):
        old, before = history.step(step_id), encounter.memento()
        try:
            _repeat(encounter, old, old_state.get("state", {}).get("turn"))
        except Refusal as misfit:
            encounter.restore(before)
            command = encounter.discreet(old.command)
            reason = f"Stopped at step {old.depth} ({command}): {misfit.message}"
            stopped.append(Remark("stopped", reason))
            if step_id != later[-1]:
                way_on = f"To go on without it: amend resume {branch} {old.depth + 1}"
                stopped.append(Remark("advice", way_on))
            break
        pairs.append((old, history.step(history.place.head)))
        old_id, old_state = step_id, history.state_at(step_id, old_id, old_state)
        applied += 1
    name = history.place.branches[history.place.branch].name
    summary = f"On {name}: {applied} of {counted(len(later), 'later step')} applied again"
    fighters = changed_fighters(encounter.snapshots.fight_from(old_state), encounter.fight)
    changes = [Remark("plain", text) for text in fighters] + changed_entries(pairs)
    remarks = [Remark("plain", summary), *stopped]
    remarks += changes or [Remark("plain", "Nothing else came out differently")]
    value = {"applied": applied, "left": len(later) - applied}
    return Outcome(value, lines=[each.line for each in remarks], remarks=remarks)


def _repeat(encounter: Encounter, old: Step, turn: str | None) -> None:
    """Play a step again, or refuse if that would put words or dice in someone's hands."""
    fight = encounter.fight
    call = fight_call(old.command, fight.system.vocabulary)
    acts_for_the_turn = call.forced or (call.command.in_fight and not call.command.aside)
    if acts_for_the_turn and fight.state.turn != turn:
        raise Refusal(f"it is now {fight.active.name if fight.active else 'nobody'}'s turn")
    play_recorded(encounter, old.command, [], old.responses)
    if question := encounter.question:
        raise Refusal(f"it now asks something new: {question.text}")
    new = encounter.history.step(encounter.history.place.head)
    was, now = _tally(old), _tally(new)
    if unrecorded := [key for _, key, _, _ in now - was]:
        raise Refusal(f"it needs a {unrecorded[0].removeprefix('roll ')} roll that was never made")
    if unplaced := [text for source, _, _, text in was - now if source == "aside"]:
        raise Refusal(f'"{unplaced[0]}" was given during a question that is no longer asked')


def _tally(step: Step) -> Counter[tuple[str, str, str | None, str]]:
    return Counter((each.source, each.key, each.who, each.text) for each in step.responses)
