"""Mending an earlier step. The later ones are applied again, on a new branch, while they fit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.history import History, Step
from tracker.engine.language.arguments import many, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, whole
from tracker.engine.language.words import Word, join_words, split_line
from tracker.engine.numbers import figure
from tracker.engine.questions import choose
from tracker.engine.runner import AUTO, Response
from tracker.engine.state import Combatant
from tracker.engine.text import counted

COMMANDS = Commands()

STEP = required("depth", whole(1), "N")
WHICH = required("which", whole(1), "K")
MOST_LINES_COMPARED = 12

Retelling: TypeAlias = tuple[Step, Step | None]  # A step, and the one that took its place.


def dice_of(step: Step) -> list[int]:
    """The places of a step's rolls among its responses, whoever threw them."""
    return [
        index
        for index, each in enumerate(step.responses)
        if each.key.startswith("roll ") and each.text != AUTO
    ]


def answers_of(step: Step) -> list[int]:
    """The places of a step's decisions among its responses."""
    return [
        index
        for index, each in enumerate(step.responses)
        if each.source == "answer" and not each.key.startswith("roll ")
    ]


def subject_of(response: Response, fight: AnyFight) -> str:
    """What was rolled or asked, and by whom: 'Ada, attack'."""
    fighter = fight.find(response.who)
    return f"{fighter.name if fighter else 'GM'}, {response.key.removeprefix('roll ')}"


@COMMANDS.declare("amend show", STEP, looks=True)
def show(encounter: Encounter, depth: int) -> Outcome:
    """Show step N's command, with its dice and answers as `amend` numbers them."""
    step = _step_at(encounter.history, depth)
    fight = _fight_after(encounter, step.parent)
    lines = [f"Step {depth}: {encounter.discreet(step.command)}"]
    for word, places in (("die", dice_of(step)), ("answer", answers_of(step))):
        for number, place in enumerate(places, 1):
            response = step.responses[place]
            lines.append(f"{word} {number}: {response.text} ({subject_of(response, fight)})")
    return Outcome(lines=lines)


@COMMANDS.declare("amend", STEP, many("words", shown="COMMAND"))
def amend(encounter: Encounter, depth: int, words: list[Word]) -> Outcome:
    """Replace step N's command, and apply the later steps again on a new branch."""
    step = _step_at(encounter.history, depth)
    command = _fight_after(encounter, step.parent).system.vocabulary.require(words)
    if command.looks:
        raise Refusal(f"{command.name} changes nothing; amend drop {depth} leaves a step out")
    return _mend(encounter, step, join_words(words), [], step.responses)


@COMMANDS.declare("amend die", STEP, WHICH, many("faces", TEXT, "FACE..."))
def amend_die(encounter: Encounter, depth: int, which: int, faces: list[str]) -> Outcome:
    """Change the faces of step N's Kth roll, and apply the later steps again on a new branch."""
    step = _step_at(encounter.history, depth)
    place = _place(dice_of(step), which, depth, "roll")
    text = " ".join(" ".join(faces).replace(",", " ").split())
    if not text:
        raise Refusal("Give the faces, as in: amend die 12 1 4 5", "value")
    amended = step.responses[place].model_copy(update={"text": text})
    settled = [*step.responses[:place], amended]
    return _mend(encounter, step, step.command, settled, step.responses[place + 1 :])


@COMMANDS.declare("amend answer", STEP, WHICH, many("words", TEXT, "OPTION"))
def amend_answer(encounter: Encounter, depth: int, which: int, words: list[str]) -> Outcome:
    """Change step N's Kth answer, and apply the later steps again on a new branch."""
    step = _step_at(encounter.history, depth)
    place = _place(answers_of(step), which, depth, "answer")
    before = encounter.memento()
    encounter.history.move_to(step.parent)
    encounter.act(step.command, step.responses[:place])
    question = encounter.question
    encounter.restore(before)
    if question is None or question.key != step.responses[place].key:
        raise Refusal("The rules no longer ask that question; amend the command instead")
    word = choose(question.options, " ".join(words)).word
    settled = [*step.responses[:place], step.responses[place].model_copy(update={"text": word})]
    return _mend(encounter, step, step.command, settled, step.responses[place + 1 :])


@COMMANDS.declare("amend drop", STEP)
def amend_drop(encounter: Encounter, depth: int) -> Outcome:
    """Leave step N out, and apply the later steps again on a new branch."""
    return _mend(encounter, _step_at(encounter.history, depth), None, [], [])


@COMMANDS.declare("amend resume", required("branch", whole(1), "BRANCH"), STEP)
def resume(encounter: Encounter, branch: int, depth: int) -> Outcome:
    """Apply a numbered branch's steps here, from its step N on: go on where `amend` stopped."""
    encounter.require_no_question()
    history = encounter.history
    if branch > len(history.place.branches):
        raise Refusal(f"There is no branch {branch}; branch lists them", "value")
    line = history.line(branch - 1)
    if depth >= len(line):
        raise Refusal(f"Branch {branch} has no step {depth}", "value")
    with _no_queued_dice(encounter):
        return _apply_again(encounter, branch, line[depth - 1], line[depth:], [])


def _step_at(history: History, depth: int) -> Step:
    line = history.line()
    if depth >= len(line):
        raise Refusal(f"This line of play has {counted(len(line) - 1, 'step')}", "value")
    return history.step(line[depth])


def _place(places: list[int], which: int, depth: int, what: str) -> int:
    if which > len(places):
        raise Refusal(f"Step {depth} has {counted(len(places), what)}", "value")
    return places[which - 1]


def _fight_after(encounter: Encounter, step_id: int) -> AnyFight:
    history = encounter.history
    state = history.state_at(step_id, history.place.head, history.state)
    return encounter.snapshots.fight_from(state)


@contextmanager
def _no_queued_dice(encounter: Encounter) -> Iterator[None]:
    """Queued faces are meant for what is played next, and would displace the recorded ones."""
    queued, encounter.dice = encounter.dice, ()
    yield
    encounter.dice = queued


def _mend(
    encounter: Encounter,
    step: Step,
    command: str | None,
    settled: Sequence[Response],
    recorded: Sequence[Response],
) -> Outcome:
    """Play a command in a step's place, and then the steps that led from it to the head."""
    encounter.require_no_question()
    history = encounter.history
    line, branch = history.line(), history.place.branch + 1
    old_id, later = line[step.depth], line[step.depth + 1 : history.depth + 1]
    history.move_to(step.parent)
    with _no_queued_dice(encounter):
        if command is None:
            return _apply_again(encounter, branch, old_id, later, [(step, None)])
        _play(encounter, command, settled, recorded)
        if action := encounter.unfinished:
            lines = [f"Step {step.depth} now needs an answer"]
            if later:
                lines.append(f"Then amend resume {branch} {step.depth + 1} applies the later steps")
            return Outcome({"applied": 0, "left": len(later)}, action.log, lines)
        new = history.step(history.place.head)
        return _apply_again(encounter, branch, old_id, later, [(step, new)])


def _play(
    encounter: Encounter, command: str, settled: Sequence[Response], recorded: Sequence[Response]
) -> None:
    """Run a command, giving it each recorded die and answer wherever it asks for that one."""
    given = [each for each in recorded if each.source != "dice"]
    encounter.act(command, settled, [each for each in recorded if each.source == "dice"])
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


def _apply_again(
    encounter: Encounter, branch: int, old_id: int, later: list[int], mended: list[Retelling]
) -> Outcome:
    """Apply the steps that followed `old_id` on a branch, and say what comes out differently."""
    history = encounter.history
    pairs, stopped, applied = list(mended), [], 0
    old_state = history.state_at(old_id, history.place.head, history.state)
    for step_id in later:
        old, before = history.step(step_id), encounter.memento()
        try:
            _repeat(encounter, old, old_state.get("state", {}).get("turn"))
        except Refusal as misfit:
            encounter.restore(before)
            command = encounter.discreet(old.command)
            stopped.append(f"Stopped at step {old.depth} ({command}): {misfit.message}")
            if step_id != later[-1]:
                stopped.append(f"To go on without it: amend resume {branch} {old.depth + 1}")
            break
        pairs.append((old, history.step(history.place.head)))
        old_id, old_state = step_id, history.state_at(step_id, old_id, old_state)
        applied += 1
    name = history.place.branches[history.place.branch].name
    lines = [f"On {name}: {applied} of {counted(len(later), 'later step')} applied again", *stopped]
    changes = [
        *_changed_fighters(encounter.snapshots.fight_from(old_state), encounter.fight),
        *_changed_entries(pairs),
    ]
    value = {"applied": applied, "left": len(later) - applied}
    return Outcome(value, lines=lines + (changes or ["Nothing else came out differently"]))


def _repeat(encounter: Encounter, old: Step, turn: str | None) -> None:
    """Play a step again, or refuse if that would put words or dice in someone's hands."""
    fight = encounter.fight
    command = fight.system.vocabulary.require(split_line(old.command))
    acts_for_the_turn = command.name == "force" or (command.in_fight and not command.aside)
    if acts_for_the_turn and fight.state.turn != turn:
        raise Refusal(f"it is now {fight.active.name if fight.active else 'nobody'}'s turn")
    _play(encounter, old.command, [], old.responses)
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


def _changed_fighters(was: AnyFight, now: AnyFight) -> list[str]:
    lines = [f"{each.name} is no longer here" for each in was.fighters if not now.find(each.id)]
    for fighter in now.fighters:
        if (former := was.find(fighter.id)) is None:
            lines.append(f"{fighter.name} is now here")
            continue
        old, new = _readings(was, former), _readings(now, fighter)
        changed = [f"{key} {old.get(key)} → {new[key]}" for key in new if old.get(key) != new[key]]
        if changed:
            lines.append(f"{fighter.name}: {', '.join(changed)}")
    return lines


def _readings(fight: AnyFight, fighter: Combatant) -> dict[str, str]:
    views = fight.system.views
    gauges = zip(views.columns, views.gauges(fight, fighter), strict=True)
    return {
        "status": fighter.status,
        **{column.label: gauge.text or "none" for column, gauge in gauges},
        "wounded": "; ".join(views.wounds(fight, fighter)) or "no",
        "at": f"{figure(fighter.x)},{figure(fighter.y)}",
    }


def _changed_entries(pairs: list[Retelling]) -> list[str]:
    lines = []
    for old, new in pairs:
        was, now = [each.text for each in old.log], [each.text for each in new.log] if new else []
        lines += [f"Step {old.depth} was: {text}" for text in was if text not in now]
        lines += [f"Step {old.depth} now: {text}" for text in now if text not in was]
    if (more := len(lines) - MOST_LINES_COMPARED) > 1:
        return [*lines[:MOST_LINES_COMPARED], f"{more} more lines of the log differ"]
    return lines
